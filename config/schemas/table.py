"""What every table is built from: frozen sections, keyed rows and rules across fields."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict

from config.diagnostics import Category, Problem
from config.schemas.fields import Whole, ranged

Rule = Callable[[Any, Any], Iterator[Problem]]
F = TypeVar("F", bound=Rule)


class Section(BaseModel):
    """A single-row table, a row, or a table inside a row."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def needs_both(self, one: str, other: str) -> Iterator[Problem]:
        """A rule for two fields of which neither does anything alone."""
        for given, lacking in ((one, other), (other, one)):
            if getattr(self, given) and not getattr(self, lacking):
                message = f"{given} does nothing without {lacking}; set both or neither"
                yield Problem(Category.CROSS_FIELD, (given,), message)


def rule(method: F) -> F:
    """Mark a section's method that takes the config and yields problems.

    Rules also run on tables with errors, in which bad fields are absent and bad names dangle.
    A rule that meets one is dropped, so that one cause gives one message.
    """
    vars(method)["is_rule"] = True
    return method


class Row(Section):
    key_fields: ClassVar[tuple[str, ...]]

    @property
    def key(self) -> Any:
        values = tuple(getattr(self, name) for name in self.key_fields)
        return values if len(values) > 1 else values[0]


class ProgressRow(Row):
    """A row that applies from its place in a run until the next row does."""

    key_fields = ("level_index", "node_depth")

    level_index: Whole = ranged("The first level to which the row applies.", 1, 1000)
    node_depth: Whole = ranged("The first node to which it applies, from 0.", 0, 1000)


R = TypeVar("R", bound=Row)
P = TypeVar("P", bound=ProgressRow)


class Table(Mapping[Any, R]):
    """Rows by key, in the file's order."""

    def __init__(self, rows: Iterable[R]) -> None:
        self._rows = {row.key: row for row in rows}

    def __getitem__(self, key: Any) -> R:
        return self._rows[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def resolve(self: "Table[P]", level_index: int, node_depth: int) -> P:
        """The last row at or before this place: by level first, and by depth within it."""
        reached = [key for key in self._rows if key[0] <= level_index and key[1] <= node_depth]
        if not reached:
            raise LookupError(f"there is no level {level_index}, depth {node_depth}")
        return self._rows[max(reached)]
