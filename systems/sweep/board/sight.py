"""What follows from the open numbers. It reads `Cells` alone, and trusts no unjudged flag."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from components.amounts import Cell
from components.sweep.board import NO_NUMBER, Cells, Mark
from config.schemas import Config
from ecs.arrays import IntGrid
from systems.sweep.board.sheet import MARGIN, MINE, NOWHERE, SAFE, Sheet, cell_of, inside, new_sheet
from systems.sweep.board.solver import read_sheet
from systems.sweep.events import Deduction

Mask = NDArray[np.bool_]

DIGGABLE = (Mark.CLOSED, Mark.SAFE)

_MARKS = sorted(Mark)
_GIVEN = np.zeros(len(Mark), np.int64)
_GIVEN[[Mark.OPEN, Mark.SAFE]], _GIVEN[[Mark.LOCKED, Mark.EXPOSED]] = SAFE, MINE


def sheet_of(cells: Cells) -> Sheet:
    height, width = cells.marks.shape
    squares = inside(sheet := new_sheet(width, height, cells.steps))
    squares["given"], squares["number"] = _GIVEN[cells.marks], cells.numbers
    squares["hidden"] = cells.numbers == NO_NUMBER
    return sheet


def deductions(cells: Cells) -> Iterator[Deduction]:
    """All that can be proved, each from those before it. Cells that are marked safe come last."""
    given, learnt = read_sheet(sheet := sheet_of(cells))
    places = sheet.stacks["learnt"][given:learnt]
    columns = (sheet.squares[name][places].tolist() for name in ("known", "clue", "other_clue"))
    for place, known, *sources in zip(places.tolist(), *columns, strict=True):
        clues = tuple(cell_of(sheet, clue) for clue in sources if clue != NOWHERE)
        yield Deduction(cell_of(sheet, place), known == MINE, clues)
    for cell in marked(cells, Mark.SAFE):
        yield Deduction(cell, False, ())


def forced_moves(cells: Cells) -> Iterator[Deduction]:
    """The deductions that the player has not acted on."""
    return (d for d in deductions(cells) if not (d.is_mine and mark_at(cells, d.cell) is Mark.FLAG))


def mark_at(cells: Cells, cell: Cell) -> Mark | None:
    """A cell's mark, or None if it is off the board."""
    (height, width), (x, y) = cells.marks.shape, cell
    return Mark(cells.marks[y, x]) if 0 <= x < width and 0 <= y < height else None


def marked(cells: Cells, *marks: Mark) -> list[Cell]:
    return cells_where(has_mark(cells, *marks))


def has_mark(cells: Cells, *marks: Mark) -> Mask:
    wanted: Mask = np.array([mark in marks for mark in _MARKS])
    return wanted[cells.marks]


def cells_where(mask: Mask) -> list[Cell]:
    lines, columns = mask.nonzero()
    return list(zip(columns.tolist(), lines.tolist(), strict=True))


def within_reach(mask: Mask, radius: int = 1) -> Mask:
    """The cells of a mask, and all those around them."""
    for _ in range(radius):
        mask = mask.copy()
        for lines in (mask, mask.T):
            lines[1:] |= lines[:-1]
            lines[:-1] |= lines[1:]
    return mask


def around(cells: Cells, cell: Cell, radius: int = 1) -> list[Cell]:
    """The cells of the board within a square of that radius, the cell itself included."""
    (height, width), (x, y) = cells.marks.shape, cell
    lines = range(max(y - radius, 0), min(y + radius + 1, height))
    return [(a, b) for b in lines for a in range(max(x - radius, 0), min(x + radius + 1, width))]


def counted(cells: Cells, cell: Cell) -> list[Cell]:
    """The cells of the board that a cell's number counts. Each of them counts that cell too."""
    (height, width), (x, y) = cells.marks.shape, cell
    return [(x + a, y + b) for a, b in cells.steps if 0 <= x + a < width and 0 <= y + b < height]


def count_in(cells: Cells, mask: Mask) -> IntGrid:
    """For each cell, how many of those that it counts are in a mask."""
    height, width = mask.shape
    padded = np.zeros((height + 2 * MARGIN, width + 2 * MARGIN), np.int64)
    padded[MARGIN:-MARGIN, MARGIN:-MARGIN], total = mask, np.zeros(mask.shape, np.int64)
    for x, y in cells.steps:
        total += padded[MARGIN + y : MARGIN + y + height, MARGIN + x : MARGIN + x + width]
    return total


def counting_any(cells: Cells, mask: Mask) -> Mask:
    return count_in(cells, mask) > 0


def mines_left(cells: Cells) -> int:
    """How many mines are still to be found, if every flag is right."""
    return cells.mines - int(has_mark(cells, Mark.FLAG, Mark.LOCKED, Mark.EXPOSED).sum())


def safe_cells_left(cells: Cells) -> int:
    return int(np.count_nonzero(cells.marks != Mark.OPEN.value)) - cells.mines


def fog_hides_numbers(cells: Cells, config: Config) -> bool:
    name = cells.variant
    return name is not None and config.variation[name].hides_numbers
