"""From a row of the table and a seed to a board that needs no guess."""

import math
from typing import Any, NamedTuple

from config.schemas.sweep.board import BoardGenRow, VariationRow
from ecs.rng import MAX_SEED
from ecs.splitmix import GOLDEN_GAMMA
from systems.sweep.board.generator import lay_mines, open_board
from systems.sweep.board.sheet import Sheet, cell_of, copy_of, inside, new_sheet
from systems.sweep.variations.fog import spread_fog


class Layout(NamedTuple):
    start: tuple[int, int]
    squares: Any
    """`Square` records, by y and x."""
    passed: bool
    """Whether it met its row's targets, or is only the best of the attempts."""


def make_board(row: BoardGenRow, fog: VariationRow | None, seed: int) -> Layout:
    safe, closed = row.board_width * row.board_height - row.mines, row.min_safe_count
    goal = math.ceil(safe * row.inferability_target)
    best: tuple[tuple[int, int], Sheet, int] | None = None
    for attempt in range(row.max_gen_attempts):
        sheet = new_sheet(row.board_width, row.board_height)
        start, reached, left = lay_mines(sheet, _seed_of(seed, attempt), safe, goal, closed)
        score = min(reached, goal), min(left, closed)
        if best is None or score > best[0]:
            best = score, sheet, start
        if score == (goal, closed):
            break
    assert best
    score, sheet, start = best
    open_board(sheet, seed, start, safe, closed)
    if fog and row.fog_region_count:
        sheet = _fogged(sheet, row, fog, seed, safe)
    return Layout(cell_of(sheet, start), inside(sheet), score == (goal, closed))


def _fogged(clear: Sheet, row: BoardGenRow, fog: VariationRow, seed: int, safe: int) -> Sheet:
    """A region can be hemmed in, so this too takes the best of its attempts."""
    terms = row.fog_region_count, round(safe * row.fog_target_ratio), fog.hides_numbers, fog.is_safe
    best, most = clear, 0
    for attempt in range(row.max_gen_attempts):
        sheet = copy_of(clear)
        if (covered := spread_fog(sheet, _seed_of(seed, attempt), safe, *terms)) > most:
            best, most = sheet, covered
        if covered >= terms[1]:
            break
    return best


def _seed_of(seed: int, attempt: int) -> int:
    return seed ^ attempt * GOLDEN_GAMMA & MAX_SEED
