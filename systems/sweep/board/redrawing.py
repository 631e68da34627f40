"""Other mines for a fork, drawn from among the layouts that agree with all that has been seen.

What the solver can prove is fixed first. The other mines are scattered, and then swapped about
by the Metropolis rule, where each mine too many or too few around a clue has a cost. Every
layout that agrees costs nothing, so the walk favours none of them over another. It is looked at
after each round, and a clue that is still broken then costs more from there on. While many are
broken, or if it takes long, every clue costs more, so that a large board settles too.
"""

from typing import Any, NamedTuple

import numpy as np

from components.sweep.board import NO_NUMBER, Cells
from components.sweep.fight import Fight
from config.schemas import Config
from ecs.arrays import IntGrid, Ints
from ecs.errors import SessionError
from ecs.kernel import kernel, routine
from ecs.records import Record, Records
from ecs.rng import MAX_SEED, Draws
from ecs.splitmix import chance
from ecs.world import World
from systems.sweep.board.sheet import MINE, UNKNOWN, inside
from systems.sweep.board.sight import read_sheet, sheet_of, within_reach
from systems.sweep.board.supply import Supply

_SWAPS_PER_CELL = 256
"""In a round, for each undecided cell beside a clue."""
_WHOLE_ROUNDS = 24
"""After so many, only the cells near a broken clue are walked."""
_MOST_ROUNDS = 4096


class Spot(Record):
    """A cell, or one of a margin of one around the board."""

    mine: int
    around: int
    """The mines in the 3 by 3 around it."""
    least: int
    most: int
    cost: int
    """Of each mine under `least` or over `most`, in halvings of the odds. 0 if it is no clue."""
    on_edge: int


class Walk(NamedTuple):
    spots: Records[Spot]
    steps: Ints
    """From a spot to each of the 3 by 3 around it."""
    undecided: Ints
    edge: Ints
    """The undecided spots beside a clue that are being walked."""


def redraw_board(world: World, config: Config) -> None:
    cells, fight = world.single(Cells), world.single(Fight)
    fog_is_safe = cells.variant is not None and config.variation[cells.variant].is_safe
    with world.rng.open_stream("board_gen") as draws:
        mines = draw_mines(cells, fog_is_safe, draws)
    with world.rng.open_stream("reward_roll") as draws:
        buried = Supply(config, draws, cells, mines).bury(fight.boards - 1, fight.items_found)
    world.put(buried)


def draw_mines(cells: Cells, fog_is_safe: bool, draws: Draws) -> IntGrid:
    """Safe fog lies only on cells with a mine beside them, so it is a clue too."""
    read_sheet(sheet := sheet_of(cells))
    known, numbered = inside(sheet)["known"], cells.numbers != NO_NUMBER
    is_clue = numbered | ((cells.fog == 1) & fog_is_safe)
    grid: Any = np.zeros(np.add(known.shape, 2), Spot.dtype)
    board, spots = grid[1:-1, 1:-1], grid.reshape(-1)
    places = np.arange(grid.size).reshape(grid.shape)[1:-1, 1:-1]
    steps = np.array([dy * grid.shape[1] + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1)])
    board["least"] = np.where(numbered, cells.numbers, 1)
    board["most"] = np.where(numbered, cells.numbers, len(steps))
    board["cost"], board["mine"] = 2 * is_clue, known == MINE
    board["on_edge"] = (known == UNKNOWN) & within_reach(is_clue)
    walk = Walk(spots, steps, places[known == UNKNOWN], places[board["on_edge"] == 1])
    lacking = cells.mines - int(board["mine"].sum())
    spots["mine"][draws.shuffled(walk.undecided.tolist())[:lacking]] = 1
    board["around"] = sum(spots["mine"][places + step] for step in steps)
    for rounds in range(_MOST_ROUNDS):
        swap_mines(walk, draws.integer(0, MAX_SEED), _SWAPS_PER_CELL * len(walk.edge))
        broken = is_clue & ((board["around"] < board["least"]) | (board["around"] > board["most"]))
        if not broken.any() and board["mine"].sum() == cells.mines:
            return np.ascontiguousarray(board["mine"])
        board["cost"] += broken
        if rounds >= _WHOLE_ROUNDS:
            walk = walk._replace(edge=places[(board["on_edge"] == 1) & within_reach(broken, 3)])
        elif broken.sum() > 3 or 2 * rounds >= _WHOLE_ROUNDS:
            board["cost"] += is_clue
    raise SessionError("no mines were found that agree with this board's numbers")


@kernel
def swap_mines(walk: Walk, seed: int, swaps: int) -> None:
    """By turns, a cell of the edge is paired with any undecided cell, and with one beside it."""
    for swap in range(swaps):
        draw = 3 * swap
        one = walk.edge[int(chance(seed, draw) * len(walk.edge))]
        if swap % 2:
            other = walk.undecided[int(chance(seed, draw + 1) * len(walk.undecided))]
        else:
            other = one + walk.steps[int(chance(seed, draw + 1) * len(walk.steps))]
            if not walk.spots[other].on_edge:
                continue
        if walk.spots[one].mine != walk.spots[other].mine:
            rise = _flip(walk, one) + _flip(walk, other)
            if rise > 0 and chance(seed, draw + 2) >= 0.5**rise:
                _flip(walk, one)
                _flip(walk, other)


@routine
def _flip(walk: Walk, place: int) -> int:
    """Lay a mine or lift it, and return the rise in cost."""
    change, rise = 1 - 2 * walk.spots[place].mine, 0
    walk.spots[place].mine += change
    for step in walk.steps:
        spot = walk.spots[place + step]
        rise -= _cost(spot)
        spot.around += change
        rise += _cost(spot)
    return rise


@routine
def _cost(spot: Spot) -> int:
    return spot.cost * max(spot.least - spot.around, spot.around - spot.most, 0)
