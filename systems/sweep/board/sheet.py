"""The working copy of a board that the solver and the generator write on.

It has a margin of two squares, so that no kernel need ask whether a neighbour exists. The
neighbours of a square are those that its number counts, and itself. On a classic board they are
the 3 by 3 around it.
"""

from copy import copy
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from config.schemas.sweep.variation import FARTHEST_STEP, Steps
from ecs.kernel import routine
from ecs.records import Record, Records
from ecs.splitmix import chance

MARGIN = FARTHEST_STEP
NOWHERE = 0
"""The index of a square in the margin, which stands for no square at all."""

OUTSIDE, UNKNOWN, SAFE, MINE = range(4)

_BITS_PER_LINE = 4 * MARGIN + 1
"""A set of neighbours is a bit mask with lines this wide, so that it can be shifted over
another."""
_PENDING_PER_SQUARE = 4
"""A square is pushed when it is learnt, when each of its counts runs out, and after a repair."""


class Square(Record):
    known: int
    """What the solver knows of it: OUTSIDE, UNKNOWN, SAFE or MINE."""
    lacking: int
    spare: int
    """Of its neighbours that are not known, how many are mines and how many are safe."""
    is_doubtful: int
    """Whether it is on the stack of clues that decide nothing alone."""
    unknown_bits: int
    """Its unknown neighbours as a bit mask, for the subset rule."""
    number: int
    hidden: int
    """Its number cannot be seen, even once it is known to be safe."""
    mine: int
    given: int
    """SAFE or MINE if that is known before any reasoning."""
    clue: int
    other_clue: int
    """The one or two squares from which it was deduced."""
    neighbours: int
    """How many of its neighbours lie on the board. It is 0 in the margin."""
    paired_at: int
    """How many neighbours were unknown when the subset rule last tried it, or 0 to try it again."""
    opened: int
    """Whether it is open before the player's first move."""
    conceded: int
    """Whether it was opened for free, because the proof was stuck."""
    region: int
    """Its region of fog, lava or ice, from 1.

    Below 0, fog was tried here and would spoil the board.
    """


class Tally(Record):
    """The heights of the three stacks, and the solver's other counts."""

    pending: int
    doubtful: int
    learnt: int
    told: int
    """How many of the learnt squares have been counted by their neighbours."""
    safe: int
    waves: int
    """The length of the proof. Each wave learns all that follows at once from the wave before."""
    subset_steps: int
    draws: int


class Stacks(Record):
    """One slot in each of three stacks of squares, which share an array."""

    pending: int
    """Squares that may decide their neighbours."""
    doubtful: int
    """Clues that decide nothing alone."""
    learnt: int
    """Squares, in the order in which they became known."""


class Step(Record):
    """The offset from one square to another."""

    gap: int
    """The offset in the sheet's array."""
    shift: int
    """The same offset in a bit mask of neighbours."""


class Sheet(NamedTuple):
    stride: int
    steps: Records[Step]
    """The offsets to each neighbour."""
    pairs: Records[Step]
    """The offsets to each other square that shares a neighbour."""
    squares: Records[Square]
    tally: Records[Tally]
    """It has exactly one row."""
    stacks: Records[Stacks]


def new_sheet(width: int, height: int, steps: Steps) -> Sheet:
    """An empty sheet.

    It uses `frombuffer`, which is quicker than `zeros` for an array of records.
    """
    stride, near, pairs, blank = _blank(width, height, steps)
    squares: Any = np.frombuffer(bytearray(blank), Square.dtype)
    tally: Any = np.frombuffer(bytearray(Tally.dtype.itemsize), Tally.dtype)
    stacks: Any = np.empty(_PENDING_PER_SQUARE * len(squares), Stacks.dtype)
    return Sheet(stride, near, pairs, squares, tally, stacks)


@lru_cache(maxsize=32)
def _blank(width: int, height: int, steps: Steps) -> tuple[int, Any, Any, bytes]:
    """The parts that are the same on every sheet of one size."""
    stride = width + 2 * MARGIN
    near = {(y * stride + x, y * _BITS_PER_LINE + x) for x, y in (*steps, (0, 0))}
    pairs = {(gap + more, shift + further) for gap, shift in near for more, further in near}
    grid: Any = np.zeros((height + 2 * MARGIN, stride), Square.dtype)
    board, places = (each[MARGIN:-MARGIN, MARGIN:-MARGIN] for each in (grid, _places(grid)))
    board["known"] = UNKNOWN
    for gap, _ in near:
        board["neighbours"] += grid["known"].ravel()[places + gap] == UNKNOWN
    tables = (np.array(sorted(each), Step.dtype) for each in (near, pairs - {(0, 0)}))
    return stride, next(tables), next(tables), grid.tobytes()


def _places(grid: Any) -> Any:
    return np.arange(grid.size).reshape(grid.shape)


def copy_of(sheet: Sheet) -> Sheet:
    return sheet._replace(squares=copy(sheet.squares), tally=copy(sheet.tally))


def inside(sheet: Sheet) -> Any:
    """A view of the sheet's squares without the margin, indexed by y and x."""
    squares: Any = sheet.squares
    return squares.reshape(-1, sheet.stride)[MARGIN:-MARGIN, MARGIN:-MARGIN]


def cell_of(sheet: Sheet, square: int) -> tuple[int, int]:
    y, x = divmod(square, sheet.stride)
    return x - MARGIN, y - MARGIN


@routine
def size_of(sheet: Sheet) -> tuple[int, int]:
    return sheet.stride - 2 * MARGIN, len(sheet.squares) // sheet.stride - 2 * MARGIN


@routine
def square_at(sheet: Sheet, x: int, y: int) -> int:
    return (y + MARGIN) * sheet.stride + x + MARGIN


@routine
def bit_at(shift: int) -> int:
    """The bit that stands for a neighbour in a bit mask."""
    return 1 << MARGIN * _BITS_PER_LINE + MARGIN + shift


@routine
def roll(sheet: Sheet, seed: int, sides: int) -> int:
    """The sheet's next draw, from 0 to just under `sides`."""
    sheet.tally[0].draws += 1
    return int(chance(seed, sheet.tally[0].draws) * sides)
