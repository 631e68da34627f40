"""What all commands share: the flags that choose tables, whole numbers, and wrong usage."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Parameter, Token

if TYPE_CHECKING:
    from config.collector import Mirror
    from config.database import ConfigDB

BotName = Literal["expert", "casual", "random", "delver", "gambler", "soldier"]

DONE, BAD_DATA, WRONG_USAGE, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 130, 141


class UsageError(Exception):
    """The flags parse, but do not make sense."""


def _whole_number(kind: type, tokens: Sequence[Token]) -> int:
    """cyclopts would round 1.5."""
    if not re.fullmatch(r"[+-]?[0-9]{1,100}", tokens[0].value):
        raise ValueError("It must be a whole number.")
    return int(tokens[0].value)


WholeNumber = Annotated[int | None, Parameter(converter=_whole_number)]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class TableFlags:
    data_root: Path | None = None
    """A folder of tables to use in place of the shipped ones."""
    settings: Annotated[list[str], Parameter(name="--set", json_list=False)] = field(
        default_factory=list
    )
    """table.field=value or table.row.field=value, for this run only. May be repeated."""

    @property
    def given(self) -> bool:
        return bool(self.data_root or self.settings)

    @property
    def root(self) -> Path:
        from config.folder import SHIPPED_TABLES

        return self.data_root or SHIPPED_TABLES

    def database(self, mirror: "Mirror | None", debug: bool) -> "ConfigDB":
        """Not yet loaded."""
        if debug:
            from config.debug import DebugConfigDB

            return DebugConfigDB(mirror, self.settings)
        from config.database import ConfigDB

        return ConfigDB(mirror)


SHIPPED = TableFlags()
