"""The shape of every table, and the one list of the games."""

from importlib import import_module
from pathlib import Path
from typing import Any

from config.engine.schema.table import Table
from config.migrations import MIGRATIONS
from config.schemas.defense.register import DefenseTables
from config.schemas.dice.register import DiceHolding, DiceMode, DiceTables
from config.schemas.run.holdings import KitRow, LadderRow, RelicRow
from config.schemas.run.modes import ModeRow
from config.schemas.run.tables import RunTables
from config.schemas.sweep.register import SweepTables

GAMES = ("defense", "sweep", "dice")
"""The names of the games. Each has a folder of its name in every layer."""


def registered(layer: str) -> dict[str, Any]:
    """What each game brings to a layer, which is the `ENTRY` of its `register` module there."""
    return {game: import_module(f"{layer}.{game}.register").ENTRY for game in GAMES}


class Mode(DiceMode, ModeRow):
    """The kinds of run."""


class Relic(DiceHolding, RelicRow):
    """Relics, which change a rule for the rest of a run. None is held twice."""


class Kit(DiceHolding, KitRow):
    """What a run can set out with, such as a hero. A mode lists its `kits`."""


class LadderStep(DiceHolding, LadderRow):
    """Hardships. A mode lists them as its `ladder`, and `--ladder N` holds the first N."""


class Config(DiceTables, SweepTables, DefenseTables, RunTables):
    """The tables of all the games. They are listed from the last base class to the first."""

    modes: Table[Mode]  # type: ignore[assignment]
    relic: Table[Relic]  # type: ignore[assignment]
    kit: Table[Kit]  # type: ignore[assignment]
    ladder: Table[LadderStep]  # type: ignore[assignment]

    folder = Path(__file__).parents[1]
    migrations = MIGRATIONS
