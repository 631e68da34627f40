"""From version 1 of the tables to version 2, in which behaviour is rows of abilities.

Each TOML file here is a table that version 1 lacked, as older data gets it. It is never edited.
"""

from pathlib import Path

from config.engine.versions import TableChanges
from config.migrations.tables_2 import battle, boards

TABLES_2 = TableChanges(
    version=2,
    new_tables={path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))},
    edits=battle.EDITS | boards.EDITS,
)
