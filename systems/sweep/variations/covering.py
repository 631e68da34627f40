"""Lays fog, lava or ice on a board that is being played, where it will be in the way."""

from components.amounts import Cell
from components.sweep.board import NO_NUMBER, Buried, Cells, Mark
from config.schemas import Config
from config.schemas.sweep.board import Ground
from config.schemas.sweep.variation import VariationRow
from ecs.rng import Draws
from systems.sweep.board.opening import true_number
from systems.sweep.board.sheet import SAFE, inside
from systems.sweep.board.sight import (
    DIGGABLE,
    Mask,
    cells_where,
    counting_any,
    fog_hides_numbers,
    has_mark,
    sheet_of,
)
from systems.sweep.board.solver import read_sheet
from systems.sweep.variations.grounds import TILES

MOST_PROOFS = 128
"""The most times that the solver is run for one fall of fog."""


def cover(
    cells: Cells, buried: Buried, config: Config, variation: VariationRow, most: int, draws: Draws
) -> list[Cell]:
    """Returns the cells covered. A board that has this ground already keeps its own row of it."""
    ground = variation.ground
    cells.regions.setdefault(ground, variation.variant_id)
    if ground is Ground.FOG:
        return _fog(cells, buried, most, draws) if fog_hides_numbers(cells, config) else []
    bare = has_mark(cells, *DIGGABLE) & (cells.tiles == 0) & (cells.fog == 0)
    edge = bare & counting_any(cells, has_mark(cells, Mark.OPEN))
    covered = (_as_a_patch(edge, draws) + _as_a_patch(bare & ~edge, draws))[:most]
    for x, y in covered:
        cells.tiles[y, x] = TILES[ground]
    return covered


def _fog(cells: Cells, buried: Buried, most: int, draws: Draws) -> list[Cell]:
    """Hide open numbers that count a closed cell, each only if just as much can still be proved."""
    squares, covered = inside(sheet := sheet_of(cells)), list[Cell]()
    for x, y in cells_where(buried.mines == 0):  # a number is read once its cell is proved safe
        squares["number"][y, x] = true_number(cells, buried, (x, y))
    squares["hidden"] &= cells.fog

    def provable() -> int:
        read_sheet(sheet)
        return int((squares["known"] == SAFE).sum())

    wanted, is_open = provable(), has_mark(cells, Mark.OPEN)
    in_use = is_open & (cells.numbers > 0) & counting_any(cells, has_mark(cells, Mark.CLOSED))
    for x, y in _as_a_patch(in_use, draws)[:MOST_PROOFS]:
        squares["hidden"][y, x] = 1
        if provable() < wanted:
            squares["hidden"][y, x] = 0
            continue
        cells.fog[y, x], cells.numbers[y, x] = 1, NO_NUMBER
        covered.append((x, y))
        if len(covered) == most:
            break
    return covered


def _as_a_patch(mask: Mask, draws: Draws) -> list[Cell]:
    """The cells of a mask, in order of distance from a random one of them."""
    if not (places := cells_where(mask)):
        return []
    x, y = draws.choice(places)
    return sorted(places, key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2)
