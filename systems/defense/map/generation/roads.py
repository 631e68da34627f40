"""The roads of a generated map.

Roads run along the lines of a lattice, which are two to four cells apart, and no two roads share a
crossing of those lines. So they never touch, and the shortest way to the base is the road as it was
laid. They all start from one hub: a crossing, or a field of open ground. One road leads from there
to each spawn, and one to the base.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate, chain, islice, pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.amounts import Cell
from config.schemas.defense.map import Tile
from config.schemas.defense.recipe import Recipe
from ecs.rng import Draws
from systems.defense.map.generation.drafts import best_of

Tiles = NDArray[np.str_]
"""By line and column."""

_DRAFTED_CELLS = 30_000
"""In all the drafts of one map's roads together."""
_STEPS_A_ROAD = 40
"""A search for one road tries this many crossings, and one more for each cell of its length."""
_SLACK_CELLS = 2
"""How much longer or shorter than planned a road to a spawn may be."""
_CELLS_A_ROCK = 12
"""A field of open ground has at most one rock for this many cells."""


class Roads(NamedTuple):
    miss: float
    tiles: Tiles


class _Road(NamedTuple):
    miss: float
    crossings: tuple[Cell, ...]
    length: int


def lay_roads(recipe: Recipe, is_open: bool, draws: Draws) -> Iterator[Roads]:
    """At least one set of roads. They share a number of drafts, so any recipe is soon done."""
    count = max(_DRAFTED_CELLS // (recipe.width * recipe.height), 1)
    plots = (_Plot(recipe, is_open, draws) for _ in range(count))
    for first in plots:
        plot = best_of(chain([first], plots))
        yield Roads(plot.miss, plot.tiles()[:, :: draws.choice((1, -1))])  # half are mirrored


class _Plot:
    """One draft of a map's roads."""

    def __init__(self, recipe: Recipe, is_open: bool, draws: Draws) -> None:
        self._recipe, self._draws = recipe, draws
        self._xs, self._ys = _lines(recipe.width, draws), _lines(recipe.height, draws)
        self._across, self._down = _neighbours(self._xs), _neighbours(self._ys)
        self._free = set(product(self._xs, self._ys))
        self._paved: set[Cell] = set()
        self._field_tiles: dict[Cell, Tile] = {}

        ways_in, way_out = self._field() if is_open else self._junction()
        whole = recipe.road_cells * (recipe.open_road_percent if is_open else 100) // 100
        across = [_distance(each, way_out) for each in ways_in]
        # The further they are from the base, the less room several roads leave for each other.
        to_hub = (whole - max(across)) * self._draws.integer(40, 60) * 2 // (1 + recipe.spawns)
        inward = [self._road_to_spawn(each, to_hub // 100) for each in ways_in]
        walked = max(road.length + cells for road, cells in zip(inward, across, strict=True))
        outward, base = self._road_to_base(way_out, whole - walked)
        spawns = [self._at_edge(road.crossings[-1]) for road in inward if road.length]
        self._landmarks = {base: Tile.BASE} | dict.fromkeys(spawns, Tile.SPAWN)
        misses = (
            sum(road.miss for road in (*inward, outward)),
            recipe.loops
            - self._add_loops([*(r.crossings for r in inward), outward.crossings[:-1]]),
            max(self._bare_lines() - 1, 0),
            sum(_distance(base, each) < recipe.width // 3 for each in spawns),
        )
        self.miss = sum(misses)

    def tiles(self) -> Tiles:
        tiles = np.full((self._recipe.height, self._recipe.width), Tile.BLOCKED.value)
        marks = dict.fromkeys(self._paved, Tile.ROAD) | self._field_tiles | self._landmarks
        for (x, y), tile in marks.items():
            tiles[y, x] = tile
        return tiles

    def _junction(self) -> tuple[list[Cell], Cell]:
        """Choose a crossing as the hub.

        Returns where the spawns' roads end and the base's begins.
        """
        hub = self._draws.choice(self._xs[1:-1]), self._draws.choice(self._ys[1:-1])
        self._free.remove(hub)
        return [hub] * self._recipe.spawns, hub

    def _field(self) -> tuple[list[Cell], Cell]:
        """Lay a field as the hub, entered on one side and left on the other. Returns the same."""
        draws, columns = self._draws, len(self._xs) // 2
        first = draws.integer(1, len(self._xs) - columns - 1)
        xs, ys = self._xs[first : first + columns], draws.choice((self._ys[1:], self._ys[:-1]))
        self._free -= set(product(xs, ys))
        cells = product(range(xs[0], xs[-1] + 1), range(ys[0], ys[-1] + 1))
        tiles = dict.fromkeys(cells, Tile.GROUND)
        for _ in range(len(tiles) // _CELLS_A_ROCK):
            x, y = draws.integer(xs[0] + 1, xs[-1] - 1), draws.integer(ys[0] + 1, ys[-1] - 1)
            around = product(range(x - 1, x + 2), range(y - 1, y + 2))
            if all(tiles[cell] is Tile.GROUND for cell in around):  # so that rocks wall nothing off
                tiles[x, y] = Tile.BLOCKED
        self._field_tiles = tiles
        doors = draws.shuffled(ys) * self._recipe.spawns
        return [(xs[0], y) for y in doors[: self._recipe.spawns]], (xs[-1], draws.choice(ys))

    def _road_to_spawn(self, start: Cell, length: int) -> _Road:
        """Lay a road that should end at the map's edge. Its length includes the step to there."""

        def miss(end: Cell, cells: int) -> float:
            is_inland = self._at_edge(end) == end
            return max(abs(cells + 1 - length) - _SLACK_CELLS, 0) + self._recipe.width * is_inland

        road = self._search(start, length + _SLACK_CELLS, miss)
        if road.length:
            spawn = self._at_edge(road.crossings[-1])
            self._pave((*road.crossings, spawn))
            road = road._replace(length=road.length + _distance(road.crossings[-1], spawn))
        return road

    def _road_to_base(self, start: Cell, length: int) -> tuple[_Road, Cell]:
        """Lay a road of this length and put the base at its end, even between two crossings."""
        road = self._search(start, length, lambda end, cells: max(length - cells, 0))
        cells = [start, *_cells_along(road.crossings)][: max(length, 0) + 1]
        self._free -= set(road.crossings)
        self._pave(tuple(cells))
        return road, cells[-1]

    def _search(self, start: Cell, longest: int, miss: Callable[[Cell, int], float]) -> _Road:
        walks = islice(self._walks(start, longest), _STEPS_A_ROAD + max(longest, 0))
        roads = [_Road(self._recipe.road_cells * 2, (start,), 0)]  # for a hub that is walled in
        return best_of(
            chain(roads, (_Road(miss(way[-1], cells), way, cells) for way, cells in walks))
        )

    def _walks(self, start: Cell, longest: int) -> Iterator[tuple[tuple[Cell, ...], int]]:
        """Walks over free crossings, depth first, each with its length in cells."""
        stack: list[tuple[tuple[Cell, ...], int]] = [((start,), 0)]
        while stack:
            way, cells = stack.pop()
            if cells:
                yield way, cells
            if cells < max(longest, 1):
                stack += [((*way, to), cells + _distance(way[-1], to)) for to in self._onward(way)]

    def _onward(self, way: tuple[Cell, ...]) -> list[Cell]:
        """The free crossings next to a walk's end. The last of them is tried first."""
        (x, y), (last_x, last_y) = way[-1], way[max(len(way) - 2, 0)]
        beside = [(each, y) for each in self._across[x]] + [(x, each) for each in self._down[y]]
        free = [each for each in beside if each in self._free and each not in way]
        if len(free) > 1:
            first, percent = divmod(self._draws.integer(0, 100 * len(free) - 1), 100)
            keeps_on, free = percent < self._recipe.straight_percent, free[first:] + free[:first]
            free.sort(key=lambda to: (to[0] == last_x or to[1] == last_y) == keeps_on)
        return free

    def _add_loops(self, roads: list[tuple[Cell, ...]]) -> int:
        """A loop goes round the other two sides of a bend, so both ways are equally long."""
        bends = [bend for road in roads for bend in zip(road, road[1:], road[2:], strict=False)]
        added = 0
        for before, (x, y), after in self._draws.shuffled(bends if self._recipe.loops else []):
            opposite = before[0] + after[0] - x, before[1] + after[1] - y
            is_bend = before[0] != after[0] and before[1] != after[1]
            if added < self._recipe.loops and is_bend and opposite in self._free:
                self._pave((before, opposite, after))
                added += 1
        return added

    def _pave(self, corners: tuple[Cell, ...]) -> None:
        self._free -= set(corners)
        self._paved.update(corners, _cells_along(corners))

    def _at_edge(self, crossing: Cell) -> Cell:
        """The cell of the map's edge that is next to a crossing, or else the crossing itself."""
        x, y = crossing
        if x in (self._xs[0], self._xs[-1]):
            return x + (1 if x > 1 else -1), y
        if y in (self._ys[0], self._ys[-1]):
            return x, y + (1 if y > 1 else -1)
        return crossing

    def _bare_lines(self) -> int:
        """How many lines of the lattice no road comes to. Each leaves a side of the map empty."""
        bare = [all((x, y) in self._free for y in self._ys) for x in self._xs]
        return sum(bare) + sum(all((x, y) in self._free for x in self._xs) for y in self._ys)


def _lines(side: int, draws: Draws) -> list[int]:
    """Where the lattice's lines lie across one side of the map. They leave its outer cells free."""
    count, rest = divmod(side - 2, 3)
    uneven = [2, 4] * ((count - 1) // 3)
    gaps = [2 + rest, *uneven, *[3] * (count - 1 - len(uneven))]
    return list(accumulate(draws.shuffled(gaps), initial=1))


def _neighbours(lines: list[int]) -> dict[int, list[int]]:
    """For each line of the lattice, the one or two lines next to it."""
    return {line: lines[n - 1 : n] + lines[n + 1 : n + 2] for n, line in enumerate(lines)}


def _distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _cells_along(corners: tuple[Cell, ...]) -> Iterator[Cell]:
    """The cells of the straight stretches that join the corners, without the very first."""
    for (x, y), (to_x, to_y) in pairwise(corners):
        dx, dy = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
        for step in range(1, _distance((x, y), (to_x, to_y)) + 1):
            yield x + dx * step, y + dy * step
