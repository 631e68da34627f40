"""How much of the traffic a tower would see from each build spot."""

import math
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.amounts import Cell
from components.defense.terrain import STEP_X, STEP_Y, FlowField, Ground
from config.schemas import Config
from config.schemas.defense.map import Tile
from ecs.arrays import IntGrid, Ints
from ecs.kernel import kernel, routine
from ecs.world import World
from systems.defense.map.layouts import battle_map
from systems.defense.map.paths import flow_field

_WALKERS_PER_GATE = 1 << 12

Layout = tuple[str, ...]
Counts = NDArray[np.int64]


class Relief(NamedTuple):
    """A map's heights, and what they do to a tower's range."""

    heights: Layout = ()
    range_per_step: float = 0.0
    most_steps: int = 0


LEVEL = Relief()


class Survey(NamedTuple):
    """A map's build spots, numbered line by line."""

    xs: Counts
    ys: Counts
    numbers: Counts
    """By line and column, the number of the spot there, or -1."""

    def cell(self, spot: int) -> Cell:
        return int(self.xs[spot]), int(self.ys[spot])


class _Landscape(NamedTuple):
    """The traffic of a map, sorted by the height of the road that carries it."""

    xs: Ints
    ys: Ints
    heights: Ints
    """By spot, as are the two above."""
    lines: int
    running: IntGrid
    """The map's lines once for each height. By column, the traffic at that height to its left."""
    range_per_step: float
    most_steps: int


def relief_of(world: World, config: Config) -> Relief:
    ground = world.single(Ground)
    if not ground.most_steps:
        return LEVEL
    return Relief(battle_map(world, config).heights, ground.range_per_step, ground.most_steps)


@lru_cache(maxsize=8)
def spots(layout: Layout) -> list[Cell]:
    return [(x, y) for y, line in enumerate(layout) for x, t in enumerate(line) if t == Tile.SPOT]


@lru_cache(maxsize=16)
def survey(layout: Layout) -> Survey:
    is_spot = tiles_of(layout) == ord(Tile.SPOT)
    ys, xs = np.divmod(np.flatnonzero(is_spot), len(layout[0]))
    return Survey(xs, ys, is_spot.cumsum().reshape(is_spot.shape) * is_spot - 1)


def tiles_of(layout: Layout) -> NDArray[np.uint8]:
    """By line and column, the code of each character."""
    return np.frombuffer(bytearray("".join(layout), "ascii"), np.uint8).reshape(len(layout), -1)


@lru_cache(maxsize=64)
def seen_from_spots(layout: Layout, reach: float, blind: float, relief: Relief = LEVEL) -> Counts:
    """For each spot, the traffic summed over the road that a tower there could aim at."""
    land = _landscape(layout, relief)
    seen = np.zeros(len(land.xs), np.int64)
    count_seen(land, float(reach), float(blind), seen)
    return seen


@lru_cache(maxsize=4)
def _landscape(layout: Layout, relief: Relief) -> _Landscape:
    xs, ys, numbers = survey(layout)
    walkers, heights = traffic(flow_field(layout)).reshape(numbers.shape), np.zeros_like(numbers)
    if relief.heights:
        heights += tiles_of(relief.heights) - ord("0")
    by_height = np.concatenate([walkers * (heights == each) for each in range(heights.max() + 1)])
    running = np.zeros((len(by_height), len(layout[0]) + 1), np.int64)
    by_height.cumsum(axis=1, out=running[:, 1:])
    return _Landscape(xs, ys, heights[ys, xs], len(layout), running, *relief[1:])


@kernel
def count_seen(land: _Landscape, reach: float, blind: float, seen: Ints) -> None:
    for spot in range(len(seen)):
        for height in range(len(land.running) // land.lines):
            steps = min(max(land.heights[spot] - height, -land.most_steps), land.most_steps)
            onto = reach * (1 + land.range_per_step * steps)
            seen[spot] += _within(land, spot, height, onto)
            seen[spot] -= _within(land, spot, height, min(blind, onto))


@routine
def _within(land: _Landscape, spot: int, height: int, radius: float) -> int:
    """The traffic at one height, in a disc about a spot."""
    x, y, total = land.xs[spot], land.ys[spot], 0
    for line in range(max(y - int(radius), 0), min(y + int(radius) + 1, land.lines)):
        half, row = int(math.sqrt(radius * radius - (line - y) * (line - y))), height * land.lines
        total += land.running[row + line, min(x + half + 1, land.running.shape[1] - 1)]
        total -= land.running[row + line, max(x - half, 0)]
    return total


def traffic(field: FlowField) -> Counts:
    """For each cell, how many would cross it, if they split evenly wherever the ways do."""
    steps = [dy * field.width + dx for dx, dy in zip(STEP_X, STEP_Y, strict=True)]
    forks = [[s for way, s in enumerate(steps) if ways >> way & 1] for ways in range(16)]
    counts = np.zeros_like(field.exits)
    counts[field.gates] = _WALKERS_PER_GATE
    exits, walkers = field.exits.data, counts.data
    crossed = defaultdict[int, set[int]](set)  # by distance from a base
    for gate in field.gates.tolist():
        crossed[int(field.distances[gate])].add(gate)
    for distance in range(max(crossed), 0, -1):
        for cell in crossed.pop(distance):
            ways = forks[exits[cell]]
            for step in ways:
                walkers[cell + step] += math.ceil(walkers[cell] / len(ways))
                crossed[distance - 1].add(cell + step)
    return counts
