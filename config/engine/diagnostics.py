"""What is wrong with a folder of tables, in terms that lead a designer to the line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any, NamedTuple, Self

KeyPath = tuple[str | int, ...]
"""The keys and indexes that lead to a value in a file."""

MOST_MISTAKES = 1000
"""The most mistakes that are listed for one file. Its check stops there."""

_JSON_KEYS = ("severity", "category", "file", "line", "column", "row", "field", "value", "message")
_CONTEXT = 60
_FAULT = re.compile(r'(?:"(?:[^"\\]|\\.)*"|[^;]|;(?! ))*+')


class Severity(StrEnum):
    ERROR = auto()
    WARNING = auto()


class Category(StrEnum):
    MISSING_FILE = auto()
    UNKNOWN_FILE = auto()
    SYNTAX = auto()
    ENCODING = auto()
    TOO_LARGE = auto()
    VERSION = auto()
    UNKNOWN_FIELD = auto()
    MISSING_FIELD = auto()
    WRONG_TYPE = auto()
    OUT_OF_RANGE = auto()
    EMPTY_TABLE = auto()
    MISSING_ANCHOR = auto()
    DUPLICATE_KEY = auto()
    DANGLING_REFERENCE = auto()
    WEIGHT_SUM = auto()
    CROSS_FIELD = auto()
    MOD_CLASH = auto()
    CLASH = auto()

    MIN_SAFE_FEASIBLE = auto()
    FOG_DOMAIN_OK = auto()
    COST_FEASIBLE = auto()
    VARIATION_MASK_CONSTRAINT = auto()
    TARGET_VIOLATION = auto()
    NO_DAMAGE_ROW = auto()
    FLOOR_SUPPLY_MISSING = auto()
    POOLMAP_DANGLING = auto()
    PPERFECT_OOB = auto()
    SEGORDER_VIOLATION = auto()

    UNWINNABLE = auto()
    UNREACHABLE = auto()
    UNUSED = auto()
    IGNORED = auto()

    OUT_OF_DOMAIN = auto()
    INEXACT_ROW = auto()
    WEAK_BOARD = auto()


@dataclass(frozen=True, slots=True)
class Problem:
    """A fault as a check finds it. Its path starts from whatever was being checked."""

    category: Category
    path: KeyPath
    message: str
    """The fault, then "; " and advice on how to fix it."""
    severity: Severity = Severity.ERROR

    @property
    def field(self) -> str | None:
        """The last name in its path."""
        return next((step for step in reversed(self.path) if isinstance(step, str)), None)

    @property
    def is_about_a_key(self) -> bool:
        """Whether a message should point at the key, and not at its value."""
        return self.category in (Category.UNKNOWN_FIELD, Category.POOLMAP_DANGLING)

    def under(self, path: KeyPath) -> Self:
        return replace(self, path=(*path, *self.path))


class Excerpt(NamedTuple):
    """One line of a file, in three parts."""

    before: str
    marked: str
    after: str

    @classmethod
    def of(cls, text: str, start: int, end: int) -> Self:
        """The line around a span of a text, cut short so that a very long line costs no more."""
        before = text[max(start - _CONTEXT, 0) : start].rpartition("\n")[2]
        rest = text[start : start + 2 * _CONTEXT].partition("\n")[0]
        length = min(end - start, _CONTEXT)
        cut_before, cut_after = len(before) == _CONTEXT, len(rest) == 2 * _CONTEXT
        return cls("..." * cut_before + before, rest[:length], rest[length:] + "..." * cut_after)


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """A fault as a designer sees it: by file, line and row."""

    category: Category
    file: str
    message: str
    severity: Severity = Severity.ERROR
    folder: str = ""
    line: int | None = None
    column: int | None = None
    row: str | None = None
    field: str | None = None
    value: str | None = None
    """What was found, much as TOML spells it."""
    about: str | None = None
    """What the field is for."""
    excerpt: Excerpt | None = None
    path: KeyPath = ()
    """The path to the value within its table."""
    cell: str | None = None
    """For a workbook, in place of a line: a sheet, or a cell such as `sheet!B7`."""

    @property
    def fault(self) -> str:
        """The part of the message that says what is wrong."""
        match = _FAULT.match(self.message)
        return match[0] if match else self.message

    @property
    def way_out(self) -> str:
        """The part of the message that says how to fix it."""
        return self.message[len(self.fault) :].removeprefix("; ")

    @property
    def place(self) -> str:
        return ":".join(
            str(part) for part in (self.file, self.cell, self.line, self.column) if part
        )

    def to_json(self) -> dict[str, Any]:
        keys = (*_JSON_KEYS, "cell") if self.cell else _JSON_KEYS
        return {key: getattr(self, key) for key in keys}

    def __str__(self) -> str:
        row = "" if self.row is None else f"row {self.row}: "
        return f"{self.place}: {row}{self.message} [{self.category}]"


class ConfigError(ValueError):
    """The tables cannot be played. It lists any warnings beside the errors."""

    subject = "the tables have"
    """What a message says before the count of errors."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def has_errors(found: Iterable[Problem | Diagnostic]) -> bool:
    return any(each.severity is Severity.ERROR for each in found)
