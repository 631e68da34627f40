"""`tessera sim`, `compare` and `tune`. Each imports what it needs when it runs."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from config.engine.tools.flags import SHIPPED, TableFlags
from headless.engine.lab.flags import USUAL, LabFlags

Settings = Annotated[tuple[str, ...], Parameter(json_list=False)]


def sim(*, flags: LabFlags = USUAL, tables: TableFlags = SHIPPED) -> int:
    """Let a bot play many runs, and sum them up. With --out, write a CSV and an HTML report."""
    from headless.engine.lab.experiments import simulate

    return simulate(flags, tables)


def compare(
    before: Path,
    after: Path,
    /,
    *,
    flags: LabFlags = USUAL,
    settings: Annotated[Settings, Parameter(name="--set")] = (),
    set_after: Settings = (),
) -> int:
    """Play two folders of tables on the same seeds, and say what changed.

    Args:
        before: A folder of tables.
        after: The same with your edits.
        settings: table.field=value or table.row.field=value, for both. May be repeated.
        set_after: The same, for the second alone.
    """
    from headless.engine.lab.experiments import compare

    old = TableFlags(data_root=before, settings=list(settings))
    return compare(flags, old, TableFlags(data_root=after, settings=[*settings, *set_after]))


def tune(*, vary: str, target: str, flags: LabFlags = USUAL, tables: TableFlags = SHIPPED) -> int:
    """Find the value of a field that gives a figure, and write the tables with it.

    Args:
        vary: The field and its range, as in hero.max_hp=20..80 or table.row.field=0.5..2.
        target: The figure and its value, as in win_rate=0.6.
    """
    from headless.engine.lab.experiments import tune

    return tune(flags, tables, vary, target)
