"""What is wrong with a folder of tables, in terms that lead a designer to the line."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum, auto

KeyPath = tuple[str | int, ...]
"""The keys and indexes that lead to a value in a file."""

_LONGEST_SHOWN = 60
_CONTROL_CODE = re.compile(r"[\0-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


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
    CROSS_FIELD = auto()


@dataclass(frozen=True, slots=True)
class Problem:
    """A fault as a check finds it: by path, relative to what was checked."""

    category: Category
    path: KeyPath
    message: str

    def under(self, path: KeyPath) -> "Problem":
        return Problem(self.category, (*path, *self.path), self.message)


@dataclass(frozen=True, slots=True, kw_only=True)
class Diagnostic:
    """A fault as a designer sees it: by file, line and row."""

    severity: str = "error"
    category: Category
    file: str
    line: int | None = None
    row: str | None = None
    field: str | None = None
    message: str

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        row = "" if self.row is None else f"row {self.row}: "
        return f"{place}: {row}{self.message} [{self.category}]"


class ConfigError(ValueError):
    """The tables cannot be played."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def shown(value: object) -> str:
    """A value much as TOML spells it, cut short, with control codes escaped."""
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else _spelt(value)
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "..."


def printable(text: str) -> str:
    """Lines with their control codes spelt out, so that a terminal obeys none of them."""
    return _CONTROL_CODE.sub(lambda code: ascii(code[0])[1:-1], text)


def nearest(word: str, known: Iterable[str]) -> str | None:
    """What a misspelt word was probably meant to be."""
    return next(iter(get_close_matches(word[:_LONGEST_SHOWN].lower(), list(known), n=1)), None)


def way_out(word: str, known: Iterable[str]) -> str:
    """A suggestion if there is one, and otherwise the first of the choices."""
    choices = list(known)
    if guess := nearest(word, choices):
        return f"did you mean {shown(guess)}?"
    return f"use one of {', '.join(choices[:16])}{', ...' * (len(choices) > 16)}"


def _spelt(value: object) -> str:
    try:
        return str(value)
    except ValueError:  # a hexadecimal integer can be too long for Python to print
        return "a huge number"
