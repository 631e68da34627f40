"""What every table is built from: frozen sections, their fields and rules, and keyed rows."""

from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from config.engine.diagnostics import Category, Problem, Severity
from config.engine.phrases import shown

Rule = Callable[[Any, Any], Iterator[Problem]]
F = TypeVar("F", bound=Rule)


class Section(BaseModel):
    """A single-row table, a row, or a table inside a row."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    retired: ClassVar[Mapping[str, str]] = {}
    """Advice for each field that an older version had. A `{blank}` in it names another field."""

    @classmethod
    def words_for(cls, field: str) -> "Mapping[str, type[Section]]":
        """The words that a field may hold, by name. Empty unless the field holds a `Word`."""
        return {}

    def changed(self, tables: Any, /, **fields: Any) -> Self:
        """A copy with other values, checked as a file's row is. Raises ValueError if it is bad."""
        copy = self.model_validate(dict(self) | fields)
        for check in rules_of(type(self), "section"):
            for problem in check(copy, tables):
                if problem.severity is Severity.ERROR:
                    raise ValueError(problem.message)
        return copy

    def needs_both(self, one: str, other: str) -> Iterator[Problem]:
        """A rule for two fields of which neither does anything alone."""
        for given, lacking in ((one, other), (other, one)):
            if getattr(self, given) and not getattr(self, lacking):
                message = f"{given} does nothing without {lacking}; set both or neither"
                yield Problem(Category.CROSS_FIELD, (given,), message)

    def once_each(self, field: str) -> Iterator[Problem]:
        """A rule for a list in which an entry may not repeat."""
        entries = getattr(self, field)
        for index, entry in enumerate(entries):
            if entry in entries[:index]:
                message = f"{field} already has {shown(entry)}; remove one of the two"
                yield Problem(Category.DUPLICATE_KEY, (field, index), message)


def about(description: str, default: Any = ...) -> Any:
    """A field with a description. With no default, it is required."""
    return Field(default, description=description)


def ranged(
    description: str,
    low: float,
    high: float,
    unit: str = "",
    default: Any = ...,
    *,
    ends: str = "[]",
) -> Any:
    """A number from `low` to `high`. A round bracket in `ends` leaves that end out."""
    lower = ("gt", "exclusiveMinimum") if ends[0] == "(" else ("ge", "minimum")
    upper = ("lt", "exclusiveMaximum") if ends[1] == ")" else ("le", "maximum")
    limits: dict[str, Any] = {lower[0]: low, upper[0]: high}
    facts: dict[str, Any] = {lower[1]: low, upper[1]: high, "unit": unit}
    return Field(default, description=description, json_schema_extra=facts, **limits)


def listed(description: str, fewest: int, most: int, default: Any = None) -> Any:
    """A list, which may be left out if it may be empty."""
    default = default or (... if fewest else ())
    return Field(default, description=description, min_length=fewest, max_length=most)


def frozen(description: str, value: int | str) -> Any:
    """A field that the game is built around.

    Designers see it, but it has only one allowed value.
    """

    def check(given: object) -> object:
        if given != value:
            raise ValueError("frozen")
        return given

    field: Any = Field(value, description=description, json_schema_extra={"const": value})
    field.metadata.append(AfterValidator(check))
    return field


def rule(method: F) -> F:
    """Mark a section's method that takes the config and yields problems.

    Its docstring goes in the table reference. Rules also run on tables with errors, where a bad
    field is absent and a name may lead to no row. A rule that raises an error on meeting one of
    those is skipped, so that one mistake gives one message.
    """
    vars(method)["checks"] = "section"
    return method


def table_rule(function: F) -> F:
    """As `rule`, for a row's static method that takes all the rows. Paths start with an index."""
    vars(function)["checks"] = "table"
    return function


@cache
def rules_of(schema: type[Section], checks: str) -> list[Rule]:
    members = (member for kind in reversed(schema.__mro__) for member in vars(kind).values())
    functions = (each.__func__ if isinstance(each, staticmethod) else each for each in members)
    return [each for each in functions if callable(each) and getattr(each, "checks", "") == checks]


class Row(Section):
    key_fields: ClassVar[tuple[str, ...]]
    may_be_empty: ClassVar[bool] = False
    """Whether its table may have no rows."""

    @property
    def key(self) -> Any:
        """What its table finds it by."""
        return getattr(self, self.key_fields[0])

    @property
    def address(self) -> str:
        """Its key as a designer writes it."""
        return str(self.key)


R = TypeVar("R", bound=Row)


class Table(Mapping[Any, R]):
    """Rows by key, in the file's order."""

    def __init__(self, rows: Iterable[R]) -> None:
        self._rows = {row.key: row for row in rows}
        self.lacks_rows = False
        """True during a check if some rows had bad keys, so that a failed search proves nothing."""

    def __getitem__(self, key: Any) -> R:
        return self._rows[key]

    def __contains__(self, key: object) -> bool:
        return key in self._rows

    def __iter__(self) -> Iterator[Any]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def values(self) -> ValuesView[R]:
        return self._rows.values()

    def items(self) -> ItemsView[Any, R]:
        return self._rows.items()

    def __eq__(self, other: object) -> bool:
        """The order of the rows counts, since compiled code knows a row by its index."""
        return isinstance(other, Table) and list(self.values()) == list(other.values())


def file_of(table: str) -> str:
    return f"{table}.toml"
