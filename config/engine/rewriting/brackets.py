"""Refills a list in brackets or a table in braces. Each entry keeps its comments and its line."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from config.engine.reading.positions import Entry
from config.engine.rewriting.spelling import INDENT

_COMMA_OUTSIDE_COMMENTS = re.compile(r"(#.*)|,")


class Piece(NamedTuple):
    was: int | None
    """Its place among the old entries, unless it is new."""
    text: str


class _Gap(NamedTuple):
    """What stands between two entries, without the comma."""

    trail: str
    """The rest of the earlier entry's line, if that line ends in this gap."""
    lead: str


def refilled(text: str, around: Entry, entries: Sequence[Entry], pieces: Sequence[Piece]) -> str:
    """The value of `around`, with these pieces in place of its entries."""
    opening, closing = around.value_start or 0, around.end - 1
    starts = [opening + 1, *(each.end for each in entries)]
    ends = [*(each.start for each in entries), closing]
    between = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    if [each.was for each in pieces] == list(range(len(entries))):
        parts = [gap + piece.text for gap, piece in zip(between, pieces, strict=False)]
        return text[opening] + "".join(parts) + between[-1] + text[closing]
    return text[opening] + _rearranged(between, pieces) + text[closing]


def _rearranged(between: list[str], pieces: Sequence[Piece]) -> str:
    gaps = [_gap(each) for each in between]
    ends_with_comma = "," in re.sub("#.*", "", between[-1])
    first_lead, last_lead = gaps[0].lead, gaps[max(len(gaps) - 2, 0)].lead
    new_line = "\n" + (last_lead.rpartition("\n")[2] if "\n" in last_lead else INDENT)
    parts, trail = [], gaps[0].trail
    for index, (was, text) in enumerate(pieces):
        lead = gaps[was].lead if was is not None else new_line * ("\n" in last_lead)
        if "\n" not in lead:
            lead = " " if index else new_line if "\n" in first_lead else first_lead
        comma = "," * (ends_with_comma or index < len(pieces) - 1)
        parts += [_joined(trail, lead, new_line), text, comma]
        trail = "" if was is None else gaps[was + 1].trail
    return "".join([*parts, _joined(trail, gaps[-1].lead, "\n")])


def _gap(text: str) -> _Gap:
    bare = _COMMA_OUTSIDE_COMMENTS.sub(lambda found: found[1] or "", text)
    trail, line_end, rest = bare.partition("\n")
    return _Gap(trail, line_end + rest) if line_end else _Gap("", bare)


def _joined(trail: str, lead: str, new_line: str) -> str:
    """The text between two entries. A comment forces a new line, since nothing may follow it."""
    return trail + (new_line if "#" in trail and "\n" not in lead else lead)
