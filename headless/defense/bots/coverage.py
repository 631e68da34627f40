"""How much of the traffic a tower would see from each build spot."""

import math
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.amounts import Cell
from components.defense.terrain import STEP_X, STEP_Y, FlowField
from config.schemas.defense.map import Tile
from systems.defense.map.paths import flow_field

_WALKERS_PER_GATE = 1 << 12

Layout = tuple[str, ...]
Counts = NDArray[np.int64]


class Survey(NamedTuple):
    """A map's build spots, numbered line by line, and its traffic."""

    xs: Counts
    ys: Counts
    numbers: Counts
    """By line and column, the number of the spot there, or -1."""
    running: Counts
    """By line and column, the traffic on that line to the left of that column."""

    def cell(self, spot: int) -> Cell:
        return int(self.xs[spot]), int(self.ys[spot])


@lru_cache(maxsize=8)
def spots(layout: Layout) -> list[Cell]:
    return [(x, y) for y, line in enumerate(layout) for x, t in enumerate(line) if t == Tile.SPOT]


@lru_cache(maxsize=16)
def survey(layout: Layout) -> Survey:
    is_spot = tiles_of(layout) == ord(Tile.SPOT)
    ys, xs = np.divmod(np.flatnonzero(is_spot), len(layout[0]))
    walkers = traffic(flow_field(layout)).reshape(is_spot.shape)
    running = np.pad(walkers, ((0, 1), (1, 0))).cumsum(axis=1)
    return Survey(xs, ys, is_spot.cumsum().reshape(is_spot.shape) * is_spot - 1, running)


def tiles_of(layout: Layout) -> NDArray[np.uint8]:
    """By line and column, the code of each character."""
    return np.frombuffer(bytearray("".join(layout), "ascii"), np.uint8).reshape(len(layout), -1)


def seen_from_spots(layout: Layout, reach: float, blind: float) -> Counts:
    """For each spot, the traffic summed over the road that a tower there could aim at."""
    return _within(layout, _disc(reach)) - _within(layout, _disc(min(blind, reach)))


def _disc(radius: float) -> tuple[int, ...]:
    """How far each of its lines stretches to either side, from the middle line outward."""
    return tuple([int(math.sqrt(radius * radius - dy * dy)) for dy in range(int(radius) + 1)])


@lru_cache(maxsize=128)
def _within(layout: Layout, disc: tuple[int, ...]) -> Counts:
    xs, ys, numbers, running = survey(layout)
    (height, width), seen = numbers.shape, np.zeros(len(xs), np.int64)
    for dy, half in enumerate(disc):
        left, right = np.maximum(xs - half, 0), np.minimum(xs + half + 1, width)
        for lines in (np.maximum(ys - dy, -1), np.minimum(ys + dy, height))[: 2 if dy else 1]:
            seen += running[lines, right] - running[lines, left]  # off the map is the empty line
    return seen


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
