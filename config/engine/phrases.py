"""Turns of phrase for messages: users' values made safe to show, and guesses at what they meant."""

import json
import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from itertools import islice

MOST_GUESSES = 25
"""How many misspelt names in one file get a guess. Each guess reads every known name."""

_LONGEST_SHOWN = 60
_MOST_CHOICES = 64
"""The most choices that a message lists. No table has more fields than this."""
_CONTROL_CODE = re.compile(r"[\0-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def shown(value: object) -> str:
    """A value much as TOML spells it, cut short, with control codes escaped."""
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, str):
        return printable(json.dumps(_cut(value), ensure_ascii=False))
    try:
        return _cut(str(value).lower() if isinstance(value, bool) else str(value))
    except ValueError:  # a hexadecimal integer can be too long for Python to print
        return "a huge number"


def printable(text: str) -> str:
    """Lines with their control codes spelt out, so that a terminal obeys none of them."""
    return _CONTROL_CODE.sub(lambda code: ascii(code[0])[1:-1], text)


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def byte_size(size: int) -> str:
    """A limit that is a whole number of KiB or of MiB."""
    return f"{size >> 20} MiB" if size >> 20 else f"{size >> 10} KiB"


def either(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def nearest(word: str, known: Iterable[str]) -> str | None:
    """What a misspelt word was probably meant to be."""
    spellings = {each.lower(): each for each in known}
    matches = get_close_matches(word[:_LONGEST_SHOWN].lower(), spellings, n=1)
    return spellings[matches[0]] if matches else None


def way_out(word: str, known: Collection[str]) -> str:
    """Advice for an unknown word: the nearest known one if any is close, or else a list of them."""
    return suggestion(nearest(word, known), known)


def suggestion(guess: str | None, known: Collection[str]) -> str:
    if guess:
        return f"did you mean {shown(guess)}?"
    choices = ", ".join(islice(known, _MOST_CHOICES))
    others = len(known) - _MOST_CHOICES
    return f"use one of {choices}" + f", or of the {counted(others, 'other')}" * (others > 0)


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "..."
