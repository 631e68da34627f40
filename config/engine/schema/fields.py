"""The kinds of field that tables are made of. Each takes the forms that people type."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any
from unicodedata import normalize

from pydantic import AfterValidator, BeforeValidator, Strict

from config.engine.diagnostics import Category, Problem
from config.engine.reading.names import is_name, normal_name

LONGEST_NAME = 40
LONGEST_PROSE = 200
_UNPRINTABLE = re.compile(r"[\0-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Spelt:
    """Marks a type of text with a description of what it may hold, for messages."""

    words: str
    advice: str = ""
    """How to fix a bad value. If empty, the advice is to shorten it."""


class Text(str):
    """A table's text that a player reads.

    Its `key`, such as `table.row.field`, finds translations.
    """

    key = ""


def _whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def tidy(value: Any) -> Any:
    """A text without capitals, surrounding spaces or full-width letters.

    Other values pass through.
    """
    return normalize("NFKC", value).strip().lower() if isinstance(value, str) else value


def _name(text: str) -> str:
    text = normal_name(text)
    if len(text) > LONGEST_NAME or not is_name(text):
        raise ValueError("not a name")
    return text


def _label(text: str, longest: int = LONGEST_NAME) -> str:
    text = normalize("NFC", text)
    if not text.strip() or len(text) > longest or _UNPRINTABLE.search(text):
        raise ValueError("not a label")
    return Text(text)


def _prose(text: str) -> str:
    """The window breaks its own lines, so those of the file are joined."""
    return _label(" ".join(text.split()), LONGEST_PROSE)


AnyCase = BeforeValidator(tidy)
"""For an enum: its value may be in any letter case, with spaces around it."""

Whole = Annotated[int, Strict(), BeforeValidator(_whole)]
Number = Annotated[float, Strict()]
Flag = Annotated[bool, Strict()]
Word = Annotated[str, Strict(), AnyCase]
_NAME_WORDS = f"a name of 1 to {LONGEST_NAME} letters, digits, _ or -"
Name = Annotated[str, Strict(), AfterValidator(_name), Spelt(_NAME_WORDS)]
"""An id, by which rows refer to each other."""
NameOrNone = Annotated[Name | None, BeforeValidator(lambda value: None if value == "" else value)]
Label = Annotated[
    str, Strict(), AfterValidator(_label), Spelt(f"a line of 1 to {LONGEST_NAME} characters")
]
"""A short line that a player reads."""
Prose = Annotated[
    str, Strict(), AfterValidator(_prose), Spelt(f"a text of 1 to {LONGEST_PROSE} characters")
]


@dataclass(frozen=True, slots=True)
class RefersTo:
    """Marks a field whose names must be rows of a table: a name, a list, or a mapping's keys."""

    table: str
    category: Category = Category.DANGLING_REFERENCE


class Checked:
    """Marks a list of names with a further check of the rows named. Use it beside a `RefersTo`."""

    def problems(self, rows: Sequence[Any], tables: Any) -> Iterator[Problem]:
        """The faults of the named rows. Each path begins with an index into the list."""
        raise NotImplementedError


class SizeLimit:
    """Marks a field whose maximum is there to keep the game fast, and is not a rule of the game."""
