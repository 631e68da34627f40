"""From a row of the table, some variations and a seed to a board that needs no guess."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from components.sweep.board import NO_NUMBER, Cells, Mark, Tile
from config.schemas.sweep.board import MOST_REGIONS, BoardGenRow, Ground
from config.schemas.sweep.variation import ALL_AROUND, Steps, VariationRow
from ecs.rng import MAX_SEED
from ecs.splitmix import GOLDEN_GAMMA
from systems.sweep.board.generator import harden, lay_mines, open_board
from systems.sweep.board.sheet import Sheet, cell_of, copy_of, inside, new_sheet
from systems.sweep.board.solver import read_sheet
from systems.sweep.variations.regions import Spread, spread_regions

_NUMBERED_AFTER = {ground: place * MOST_REGIONS for place, ground in enumerate(Ground)}


class Layout(NamedTuple):
    """A board as the generator leaves it, before rewards are buried in it."""

    start: tuple[int, int]
    squares: Any
    """`Square` records, by y and x."""
    passed: bool
    """Whether it met its row's targets. If not, it is the best of the attempts."""
    variations: Sequence[VariationRow]

    def regions(self, ground: Ground) -> Any:
        """For each cell, the number of the region of that ground, counted from 1, or 0 for none."""
        numbers = self.squares["region"] - _NUMBERED_AFTER[ground]
        return np.where((numbers > 0) & (numbers <= MOST_REGIONS), numbers, 0)


def make_board(row: BoardGenRow, variations: Sequence[VariationRow], seed: int) -> Layout:
    """The variations must be of different kinds, and in the order of `Ground`."""
    safe = row.board_width * row.board_height - row.mines
    sheet, start, passed = _mined(row, _steps_under(variations), seed, safe)
    for variation in variations:
        if variation.kind and variation.fits(row):
            sheet = _covered(sheet, row, variation, seed, (safe, row.min_subset_steps * passed))
    return Layout(cell_of(sheet, start), inside(sheet), passed, variations)


def subset_steps(layout: Layout) -> int:
    """How many times the proof needs the subset rule, starting from what is open at the start."""
    height, width = layout.squares.shape
    sheet = new_sheet(width, height, _steps_under(layout.variations))
    inside(sheet)[:] = layout.squares
    read_sheet(sheet)
    return int(sheet.tally[0]["subset_steps"])  # type: ignore[index]


def cells_of(layout: Layout, biome: str | None = None) -> Cells:
    """What the player sees of a new board."""
    squares, rows = layout.squares, {each.kind: each for each in layout.variations}
    opened, foggy = squares["opened"] == 1, layout.regions(Ground.FOG) > 0
    is_safe = Ground.FOG in rows and rows[Ground.FOG].is_safe
    unopened = np.where(foggy & is_safe, Mark.SAFE, Mark.CLOSED)
    covers = [layout.regions(Ground.LAVA) > 0, layout.regions(Ground.ICE) > 0]
    return Cells(
        marks=np.where(opened, Mark.OPEN, unopened).astype(np.int64),
        numbers=np.where(opened, squares["number"], NO_NUMBER),
        fog=foggy.astype(np.int64),
        tiles=np.select(covers, [Tile.LAVA, Tile.ICE], Tile.PLAIN).astype(np.int64),
        mines=int(squares["mine"].sum()),
        regions={kind: row.variant_id for kind, row in rows.items() if kind},
        counting=rows[None].variant_id if None in rows else None,
        steps=_steps_under(layout.variations),
        biome=biome,
    )


def _steps_under(variations: Sequence[VariationRow]) -> Steps:
    for variation in variations:
        if variation.counts:
            return variation.steps
    return ALL_AROUND


def _mined(row: BoardGenRow, steps: Steps, seed: int, safe: int) -> tuple[Sheet, int, bool]:
    """The best of the attempts with its start opened, that start, and whether it passed."""
    closed, hard = row.min_safe_count, row.min_subset_steps
    goal = safe if hard else math.ceil(safe * row.inferability_target)
    best: tuple[tuple[int, int, int], Sheet, int] | None = None
    for attempt in range(row.max_gen_attempts):
        sheet = new_sheet(row.board_width, row.board_height, steps)
        its_seed = _seed_of(seed, attempt)
        (start, reached, left), taken = lay_mines(sheet, its_seed, safe, goal, closed), 0
        if hard:
            reached, left, taken = harden(sheet, its_seed, start, safe, closed, hard)
        if reached == safe and left >= closed and taken >= hard:
            return sheet, start, True
        score = min(reached, goal), min(left, closed), min(taken, hard)
        if best is None or score > best[0]:
            best = score, sheet, start
        if score == (goal, closed, hard):
            break
    assert best
    score, sheet, start = best
    open_board(sheet, seed, start, safe, closed)
    return sheet, start, score == (goal, closed, hard)


def _covered(
    bare: Sheet, row: BoardGenRow, variation: VariationRow, seed: int, proof: tuple[int, int]
) -> Sheet:
    """The sheet with a variation's ground on it. A region can be hemmed in, so it takes the best
    try.

    `proof` is the safe squares that the solver must still reach, and the fewest subset steps that
    it must take.
    """
    ground = variation.ground
    amounts = _NUMBERED_AFTER[ground], row.regions_of(ground), row.cells_under(ground)
    spread, best, most = Spread(*amounts, variation.hides_numbers, variation.is_safe), bare, 0
    for attempt in range(row.max_gen_attempts):
        sheet = copy_of(bare)
        covered = spread_regions(sheet, _seed_of(seed, attempt), spread, *proof)
        if covered > most:
            best, most = sheet, covered
        if covered >= spread.target:
            break
    return best


def _seed_of(seed: int, attempt: int) -> int:
    return seed ^ attempt * GOLDEN_GAMMA & MAX_SEED
