"""What all commands share: the flags that choose tables, whole numbers, and wrong usage."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter, Token, validators

from config.engine.reading.names import normal_name
from ecs.product import Product

if TYPE_CHECKING:
    from config.engine.collector import Mirror
    from config.engine.debug import DebugConfigDB
    from config.engine.mods.installed import InstalledMods

DONE, BAD_DATA, WRONG_USAGE, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 130, 141
MOST_DIGITS, MOST_SETTINGS, MOST_MODS = 100, 1000, 100
MOST_TICKS = 10**12
"""The limit for --ticks, which is a thousand years of play."""


class UsageError(Exception):
    """The flags parse, but do not make sense."""


def check_repeats(arguments: Sequence[str]) -> None:
    """Refuse too many --set or --mod flags before parsing, which is quadratic in their number."""
    if (count := sum(word.startswith("--set") for word in arguments)) > MOST_SETTINGS:
        raise UsageError(
            f"there are {count:,} settings, and the limit is {MOST_SETTINGS:,}; "
            "write them in a copy of the tables"
        )
    flags = (word.partition("=")[0] for word in arguments)
    if (count := sum(flag in ("--mod", "--mod-after") for flag in flags)) > MOST_MODS:
        raise UsageError(f"there are {count:,} mods, and the limit is {MOST_MODS}; leave some out")


def _whole_number(kind: type, tokens: Sequence[Token]) -> int:
    """Parse a whole number strictly. cyclopts itself would round 1.5."""
    if not re.fullmatch(r"[+-]?[0-9]+", tokens[0].value):
        raise ValueError("It must be a whole number.")
    if len(tokens[0].value.lstrip("+-")) > MOST_DIGITS:
        raise ValueError(f"It is over the limit of {MOST_DIGITS} digits.")
    return int(tokens[0].value)


WholeNumber = Annotated[int | None, Parameter(converter=_whole_number)]
Count = Annotated[WholeNumber, Parameter(validator=validators.Number(gte=1))]
Ticks = Annotated[WholeNumber, Parameter(validator=validators.Number(gte=0, lte=MOST_TICKS))]
RowName = Annotated[str | None, Parameter(converter=lambda _, tokens: normal_name(tokens[0].value))]
"""The id of a row, such as a mode, spelt as the tables hold it."""
_GAME_HELP = "Another game: its folder, or its installed name."
Game = Annotated[
    Product, Parameter(parse=False, metavar="GAME", show=True, required=False, help=_GAME_HELP)
]
"""The type of a command's parameter `game`. It is found before the command line is parsed."""


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class TableFlags:
    data_root: Path | None = None
    """A folder of tables to use in place of the shipped ones."""
    mods: Annotated[list[Path], Parameter(name="--mod", json_list=False)] = field(
        default_factory=list
    )
    """The folder or the zip of a mod to apply. May be repeated."""
    installed_mods: bool = False
    """Apply the installed mods that are on, as the window does when you play."""
    settings: Annotated[list[str], Parameter(name="--set", json_list=False)] = field(
        default_factory=list
    )
    """table.field=value or table.row.field=value, for this run only. May be repeated."""

    @property
    def implies_debug(self) -> bool:
        return bool(self.data_root or self.settings)

    @property
    def given(self) -> bool:
        return bool(self.implies_debug or self.mods or self.installed_mods)

    def installed(self, game: Product, always: bool = False) -> "InstalledMods | None":
        if not (self.installed_mods or always):
            return None
        from config.engine.mods.installed import InstalledMods

        return InstalledMods.of(game)

    def root(self, game: Product) -> Path:
        shipped: Path = game.tables.shipped()
        return self.data_root or shipped

    def load(self, game: Product, mirror: "Mirror | None") -> "DebugConfigDB[Any]":
        """Load the tables for a command that gives a result, so a bad --set is an error."""
        from config.engine.debug import DebugConfigDB

        database = DebugConfigDB(
            game.tables,
            mirror,
            self.settings,
            mods=self.mods,
            installed=self.installed(game),
            says_all=self.implies_debug,
        )
        database.load_strictly(self.data_root)
        return database


SHIPPED = TableFlags()
