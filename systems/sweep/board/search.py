"""Finds a square of some sort on a sheet, starting from a random one."""

from enum import IntEnum, auto

from ecs.kernel import routine
from systems.sweep.board.sheet import MINE, NOWHERE, OUTSIDE, SAFE, UNKNOWN, Sheet, are_close, roll
from systems.sweep.board.solver import is_clue

_STEP = 7919  # a prime above any sheet's size, so its multiples visit every square, far apart


class Sought(IntEnum):
    ANY_MINE = auto()
    OPEN_ZERO = auto()
    CLUE = auto()
    UNKNOWN_SAFE = auto()
    UNKNOWN_MINE = auto()
    KNOWN_SAFE = auto()
    WALL = auto()
    """A known mine beside an unknown square."""


@routine
def find(sheet: Sheet, seed: int, sought: Sought, start: int, avoid: int) -> int:
    """NOWHERE if there is none. Only a clue may be close to `start` or `avoid`."""
    place = roll(sheet, seed, len(sheet.squares))
    for _ in range(len(sheet.squares)):
        place = scattered(sheet, place)
        if sheet.squares[place].known != OUTSIDE and _is(sheet, place, sought):
            close = are_close(sheet, place, start) or are_close(sheet, place, avoid)
            if sought == Sought.CLUE or not close:
                return place
    return NOWHERE


@routine
def scattered(sheet: Sheet, place: int) -> int:
    """The next square of a walk that visits each once."""
    return (place + _STEP) % len(sheet.squares)


@routine
def _is(sheet: Sheet, place: int, sought: Sought) -> bool:
    square = sheet.squares[place]
    if sought == Sought.ANY_MINE:
        return square.mine == 1
    if sought == Sought.OPEN_ZERO:
        return square.opened == 1 and square.number == 0
    if sought == Sought.CLUE:
        return is_clue(square)
    if sought == Sought.KNOWN_SAFE:
        return square.known == SAFE
    if sought == Sought.WALL:
        return square.known == MINE and square.unknowns > 0
    return square.known == UNKNOWN and square.mine == int(sought == Sought.UNKNOWN_MINE)
