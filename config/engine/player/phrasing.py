"""Text with optional phrases, such as `heals {who}[ for {seconds} s]`.

Brackets hold alternatives, separated by `|`. An alternative can be used if its first blank is set,
or if it has no blank. The first such one is used. If there is none, the brackets give no text.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

_PIECE = re.compile(r"\{[^{}]*\}|[\[|\]]|[^\[|\]{]+|\{")


class Blank(NamedTuple):
    """`{name}` or `{name:form}`."""

    name: str
    form: str


class Filled(NamedTuple):
    text: str
    is_set: bool = True


Phrase = list["str | Blank | Choice"]


class Choice(NamedTuple):
    alternatives: list[Phrase]


def fill(text: str, filler: Callable[[Blank], Filled]) -> str:
    """Choose the alternatives and fill the blanks. Filled-in text is never parsed again."""
    return _say(_parsed(text), filler)


def blanks_in(text: str) -> set[str]:
    return set(re.findall(r"\{(\w+)", text))


def pairs_up(text: str) -> bool:
    """Whether a text's brackets and braces are balanced."""
    try:
        _parsed(text)
    except ValueError:
        return False
    return True


def _say(phrase: Phrase, filler: Callable[[Blank], Filled]) -> str:
    said = []
    for piece in phrase:
        if isinstance(piece, Choice):
            usable = (each for each in piece.alternatives if _is_usable(each, filler))
            said.append(_say(next(usable, []), filler))
        else:
            said.append(filler(piece).text if isinstance(piece, Blank) else piece)
    return "".join(said)


def _is_usable(phrase: Phrase, filler: Callable[[Blank], Filled]) -> bool:
    first = next((piece for piece in phrase if isinstance(piece, Blank)), None)
    return first is None or filler(first).is_set


@cache
def _parsed(text: str) -> Phrase:
    """Raises ValueError if its brackets or braces do not pair up."""
    pieces = iter([*_PIECE.findall(text), "]"])
    whole = _read_choice(pieces)
    if next(pieces, None) or len(whole.alternatives) > 1:
        raise ValueError("it has a ] or a | outside brackets")
    return whole.alternatives[0]


def _read_choice(pieces: Iterator[str]) -> Choice:
    """Read alternatives up to the bracket that closes them."""
    alternatives: list[Phrase] = [[]]
    for piece in pieces:
        if piece == "]":
            return Choice(alternatives)
        if piece == "|":
            alternatives.append([])
        elif piece == "[":
            alternatives[-1].append(_read_choice(pieces))
        elif piece == "{":
            raise ValueError("a { is not closed")
        elif piece.startswith("{"):
            name, _, form = piece[1:-1].partition(":")
            alternatives[-1].append(Blank(name, form))
        else:
            alternatives[-1].append(piece)
    raise ValueError("a [ is not closed")
