"""The working copy of a board that the solver and the generator write on.

It has a margin of two squares, so that no kernel need ask whether a neighbour exists.
"""

from copy import copy
from typing import Any, NamedTuple

import numpy as np

from ecs.arrays import Ints
from ecs.kernel import routine
from ecs.records import Record, Records
from ecs.splitmix import chance

MARGIN = 2
NOWHERE = 0
"""A square of the margin."""

OUTSIDE, UNKNOWN, SAFE, MINE = range(4)


class Square(Record):
    """Counts are of the 3 by 3 around it, itself included."""

    known: int
    unknown_bits: int
    unknowns: int
    mines_known: int
    number: int
    hidden: int
    """Its number cannot be seen, even once it is known to be safe."""
    is_pending: int
    is_doubtful: int
    mine: int
    given: int
    """SAFE or MINE if that is known before any reasoning."""
    clue: int
    other_clue: int
    """The one or two squares from which it was deduced."""
    opened: int
    """Before the player's first move."""
    conceded: int
    fog: int
    """Its region, from 1. Below 0, fog has been tried there and would force a guess."""


class Tally(Record):
    pending: int
    doubtful: int
    learnt: int
    safe: int
    draws: int


class Sheet(NamedTuple):
    width: int
    height: int
    stride: int
    squares: Records[Square]
    tally: Records[Tally]
    """One row: the heights of the three stacks, and other counts."""
    pending: Ints
    """Clues that have changed."""
    doubtful: Ints
    """Clues that decide nothing alone."""
    learnt: Ints
    """Squares, in the order in which they became known."""


def new_sheet(width: int, height: int) -> Sheet:
    stride = width + 2 * MARGIN
    squares: Any = np.zeros(stride * (height + 2 * MARGIN), Square.dtype)
    tally: Any = np.zeros(1, Tally.dtype)
    stacks = np.empty((3, width * height), np.int64)
    return Sheet(width, height, stride, squares, tally, stacks[0], stacks[1], stacks[2])


def copy_of(sheet: Sheet) -> Sheet:
    return sheet._replace(squares=copy(sheet.squares), tally=copy(sheet.tally))


def inside(sheet: Sheet) -> Any:
    """Its squares without the margin, by y and x."""
    squares: Any = sheet.squares
    return squares.reshape(-1, sheet.stride)[MARGIN:-MARGIN, MARGIN:-MARGIN]


def cell_of(sheet: Sheet, square: int) -> tuple[int, int]:
    y, x = divmod(square, sheet.stride)
    return x - MARGIN, y - MARGIN


@routine
def square_at(sheet: Sheet, x: int, y: int) -> int:
    return (y + MARGIN) * sheet.stride + x + MARGIN


@routine
def roll(sheet: Sheet, seed: int, sides: int) -> int:
    """The sheet's next draw, from 0 to just under `sides`."""
    sheet.tally[0].draws += 1
    return int(chance(seed, sheet.tally[0].draws) * sides)
