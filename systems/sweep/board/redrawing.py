"""Other mines for a fork, drawn from among the layouts that agree with all that has been seen.

What the solver can prove is fixed first. The other mines are scattered, and then swapped about in a
random walk by the Metropolis rule, where each mine too many or too few around a clue has a cost.
Every layout that agrees costs nothing, so the walk favours none of them over another.

The walk runs in rounds. A clue that is still broken after a round costs more from then on. While
many are broken, or once the walk has taken long, every clue costs more, so that a large board
settles too.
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
from systems.sweep.board.sheet import MARGIN, MINE, UNKNOWN, inside
from systems.sweep.board.sight import Mask, counting_any, sheet_of
from systems.sweep.board.solver import read_sheet
from systems.sweep.board.supply import Supply

_SWAPS_PER_CELL = 256
"""The swaps that one round tries, for each undecided cell beside a clue."""
_WHOLE_ROUNDS = 24
"""After so many rounds, only the cells near a broken clue are swapped."""
_MOST_ROUNDS = 4096
_RIM = 2 * MARGIN


class Spot(Record):
    """A cell, or one of the rim around the board."""

    mine: int
    around: int
    """How many mines lie in the cells that it counts, and in itself."""
    least: int
    most: int
    cost: int
    """For each mine under `least` or over `most`, how often the odds are halved.

    0 if it is no clue.
    """
    on_edge: int


class Walk(NamedTuple):
    spots: Records[Spot]
    steps: Ints
    """The offsets from a spot to itself, and to each spot that it counts."""
    moves: Ints
    """The offsets by which a mine can be swapped with a spot nearby."""
    undecided: Ints
    edge: Ints
    """The undecided spots beside a clue that are still being swapped."""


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
    grid: Any = np.zeros(np.add(known.shape, 2 * _RIM), Spot.dtype)
    board, spots = grid[_RIM:-_RIM, _RIM:-_RIM], grid.reshape(-1)
    places = np.arange(grid.size).reshape(grid.shape)[_RIM:-_RIM, _RIM:-_RIM]
    steps = np.sort([dy * grid.shape[1] + dx for dx, dy in (*cells.steps, (0, 0))])
    moves = np.unique(np.add.outer(steps, steps)) if cells.counting else steps
    board["least"] = np.where(numbered, cells.numbers, 1)
    board["most"] = np.where(numbered, cells.numbers, len(steps))
    board["cost"], board["mine"] = 2 * is_clue, known == MINE
    board["on_edge"] = (known == UNKNOWN) & counting_any(cells, is_clue)
    walk = Walk(spots, steps, moves, places[known == UNKNOWN], places[board["on_edge"] == 1])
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
            walk = walk._replace(edge=places[(board["on_edge"] == 1) & _near(cells, broken)])
        elif broken.sum() > 3 or 2 * rounds >= _WHOLE_ROUNDS:
            board["cost"] += is_clue
    raise SessionError("no mines were found that agree with this board's numbers")


def _near(cells: Cells, mask: Mask) -> Mask:
    """The cells of a mask, and all those within three steps of one."""
    for _ in range(3):
        mask = mask | counting_any(cells, mask)
    return mask


@kernel
def swap_mines(walk: Walk, seed: int, swaps: int) -> None:
    """Try swaps.

    Each pairs a cell of the edge with, by turns, a cell near it and any undecided one.
    """
    for swap in range(swaps):
        draw = 3 * swap
        one = walk.edge[int(chance(seed, draw) * len(walk.edge))]
        if swap % 2:
            other = walk.undecided[int(chance(seed, draw + 1) * len(walk.undecided))]
        else:
            other = one + walk.moves[int(chance(seed, draw + 1) * len(walk.moves))]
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
