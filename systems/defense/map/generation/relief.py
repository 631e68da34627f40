"""The heights and the cliffs of a generated map."""

import numpy as np
from numpy.typing import NDArray

from components.amounts import Cell
from components.defense.terrain import STEP_X, STEP_Y
from config.schemas.defense.map import Tile
from config.schemas.defense.recipe import Recipe
from ecs.rng import Draws
from systems.defense.map.generation.roads import Tiles

Heights = NDArray[np.int64]
"""By line and column."""

_LONGEST_RAVINE = 4


def raise_hills(recipe: Recipe, draws: Draws) -> Heights:
    """A hill in each half of the map, with slopes of at most one step from a cell to the next."""
    heights = np.zeros((recipe.height, recipe.width), np.int64)
    if not recipe.peak:
        return heights
    (ys, xs), third = np.indices(heights.shape), recipe.width // 3
    cells_a_step = max(recipe.width / 2 / recipe.peak, 1)
    tops = draws.shuffled((recipe.peak, max(recipe.peak - 1, 1)))
    for top, first_column in zip(tops, (0, recipe.width - third), strict=True):
        dx = xs - first_column - draws.integer(0, third - 1)
        dy = ys - draws.integer(0, recipe.height - 1)
        steps_down = (np.sqrt(dx * dx + dy * dy) / cells_a_step).astype(np.int64)
        heights = np.maximum(heights, top - steps_down)
    return heights


def cut_cliffs(tiles: Tiles, count: int, draws: Draws) -> int:
    """Turn up to `count` cells into cliffs, in short ravines along the road. Returns how many."""
    if not count:
        return 0
    banks = cells_beside(tiles, tiles == Tile.ROAD.value)
    free, cut = set(banks), 0
    for x, y in draws.shuffled(banks):
        for dx, dy in zip(STEP_X, STEP_Y, strict=True):
            ravine: list[Cell] = []
            while len(ravine) < min(_LONGEST_RAVINE, count - cut):
                if (cell := (x + dx * len(ravine), y + dy * len(ravine))) not in free:
                    break
                ravine.append(cell)
            if len(ravine) >= min(2, count - cut):
                for across, down in ravine:
                    tiles[down, across] = Tile.CLIFF
                    free -= {(across + a, down + b) for a in (-1, 0, 1) for b in (-1, 0, 1)}
                cut += len(ravine)
        if cut == count:
            break
    return cut


def cells_beside(tiles: Tiles, marked: NDArray[np.bool_]) -> list[Cell]:
    """The blocked cells that share a side with a marked one."""
    near = np.zeros_like(marked)
    near[1:] |= marked[:-1]
    near[:-1] |= marked[1:]
    near[:, 1:] |= marked[:, :-1]
    near[:, :-1] |= marked[:, 1:]
    ys, xs = np.nonzero(near & (tiles == Tile.BLOCKED.value))
    return list(zip(xs.tolist(), ys.tolist(), strict=True))
