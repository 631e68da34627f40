"""Where a generated map can be built on, which is what keeps its maps about equally hard.

A spot's view is the length of road that a tower there has in range. A cell that only half of the
enemies cross counts as half a cell, and so does one whose middle is at the edge of the range.
"""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from components.amounts import Cell
from config.schemas.defense.map import Tile, find_tiles, rings_from
from config.schemas.defense.recipe import Recipe
from config.schemas.run.theme import Slopes
from systems.defense.map.generation.relief import Heights

Layout = tuple[str, ...]

_WALKERS = 1 << 24
"""The enemies that cross a cell are counted as integers, whose sum is the same in any order."""
_LEAD = 0.15
"""The best spot aims for a view this much above the mean of the best, so that it stands out."""
_VIEW_SLACK = 0.05
"""The share by which the best spots' view may be above or below the recipe's."""


def views_from(
    cells: Sequence[Cell], layout: Layout, heights: Heights, reach: float, slopes: Slopes | None
) -> list[float]:
    walkers = _walkers(layout)
    (xs, ys), (x, y) = np.array([*walkers]).T, np.array(cells, np.int64).reshape(-1, 2).T
    dx, dy, reaches = x[:, None] - xs, y[:, None] - ys, np.array(reach)
    if slopes:
        most, steps = slopes.most_steps, heights[y, x][:, None] - heights[ys, xs]
        reaches = reach * (1 + slopes.range_percent / 100 * steps.clip(-most, most))
    in_range = (reaches + 0.5 - np.sqrt(dx * dx + dy * dy)).clip(0, 1)
    views: list[float] = (
        (in_range * [*walkers.values()]).astype(np.int64).sum(1) / _WALKERS
    ).tolist()
    return views


def _walkers(layout: Layout) -> dict[Cell, int]:
    """How many of `_WALKERS` cross each cell.

    It uses no kernel, so `config check` needs no numba.
    """
    spawns = list(find_tiles(layout, Tile.SPAWN))
    walkers = dict.fromkeys(spawns, _WALKERS // len(spawns))
    for ring, nearer in pairwise([*rings_from(layout, find_tiles(layout, Tile.BASE))][::-1]):
        for cell in filter(walkers.__contains__, ring):
            ways = nearer.intersection(_around(cell))
            for way in ways:
                walkers[way] = walkers.get(way, 0) + walkers[cell] // len(ways)
    return walkers


def mean_of_best(views: Sequence[float], count: int) -> float:
    best = sorted(views, reverse=True)[:count]
    return max(accumulate(best)) / len(best) if best else 0.0


def choose_spots(recipe: Recipe, views: dict[Cell, float]) -> list[Cell]:
    """Choose spots among the cells of `views`, in their order, with few of them side by side."""
    chosen: list[Cell] = []
    apart = {cell: view for cell, view in views.items() if view}

    def take(cell: Cell) -> None:
        chosen.append(cell)
        for each in (cell, *_around(cell)):
            apart.pop(each, None)

    ceiling = math.inf
    if recipe.best_view:
        owed = recipe.best_view * recipe.best_spots
        for left in range(recipe.best_spots, 0, -1):
            aim = owed / left * (1 + _LEAD * (left - 1) / recipe.best_spots)
            gaps = {cell: abs(view - aim) for cell, view in apart.items()}
            if gaps:
                take(min(gaps, key=gaps.__getitem__))
                owed, ceiling = owed - views[chosen[-1]], min(ceiling, views[chosen[-1]])
    lesser = [cell for cell, view in views.items() if 0 < view <= ceiling]
    for cell in lesser:
        if cell in apart:
            take(cell)
    return list(dict.fromkeys(chosen + lesser))[: recipe.spots]


def view_miss(recipe: Recipe, views: Sequence[float], is_open: bool) -> float:
    """How far the best views are from the recipe's.

    On open ground they may fall short, since a player can lengthen the way.
    """
    if not recipe.best_view:
        return 0
    excess = mean_of_best(views, recipe.best_spots) - recipe.best_view
    return max((excess if is_open else abs(excess)) - recipe.best_view * _VIEW_SLACK, 0)


def _around(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)
