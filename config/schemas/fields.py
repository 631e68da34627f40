"""The kinds of field that tables are made of. Each takes the forms that people type."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, Strict

_LONGEST_NAME = 40


def _whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _tidy(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _name(text: str) -> str:
    if not re.fullmatch(rf"[\w-]{{1,{_LONGEST_NAME}}}", text):
        raise ValueError(f"1 to {_LONGEST_NAME} letters, digits, underscores or hyphens")
    return text


def _label(text: str) -> str:
    if not text.strip() or len(text) > _LONGEST_NAME or re.search(r"[\0-\x1f\x7f-\x9f]", text):
        raise ValueError(f"one line of 1 to {_LONGEST_NAME} characters")
    return text


Whole = Annotated[int, Strict(), BeforeValidator(_whole)]
Number = Annotated[float, Strict()]
Flag = Annotated[bool, Strict()]
Name = Annotated[str, Strict(), AfterValidator(_name)]
"""What rows call each other by."""
Label = Annotated[str, Strict(), AfterValidator(_label)]
"""What a player reads."""

AnyCase = BeforeValidator(_tidy)
"""For an enum: its value may be in any letter case, with spaces around it."""


@dataclass(frozen=True, slots=True)
class RefersTo:
    """Marks a name, or a list of names, that must be keys of a table."""

    table: str


def about(description: str, default: Any = ...) -> Any:
    return Field(default, description=description)


def ranged(description: str, low: float, high: float, unit: str = "", default: Any = ...) -> Any:
    """A number from `low` to `high`, both included."""
    return Field(
        default, description=description, ge=low, le=high, json_schema_extra={"unit": unit}
    )


def listed(description: str, fewest: int, most: int) -> Any:
    """A list, which may be left out if it may be empty."""
    return Field(... if fewest else (), description=description, min_length=fewest, max_length=most)
