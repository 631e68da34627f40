"""How much of the traffic a tower would see from each build spot."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from components.defense.terrain import STEP_X, STEP_Y
from config.schemas.defense_map import Tile
from systems.defense.paths import flow_field

_WALKERS_PER_GATE = 1 << 12

Layout = tuple[str, ...]


@lru_cache(maxsize=8)
def spots(layout: Layout) -> list[tuple[int, int]]:
    return [(x, y) for y, line in enumerate(layout) for x, t in enumerate(line) if t == Tile.SPOT]


@lru_cache(maxsize=128)
def ranked_spots(layout: Layout, reach: float, blind: float) -> dict[tuple[int, int], int]:
    """Best first, each with the traffic summed over the road that a tower there could aim at."""
    seen = (_within(layout, reach) - _within(layout, min(blind, reach))).tolist()
    return dict(sorted((((x, y), seen[y][x]) for x, y in spots(layout)), key=lambda e: -e[1]))


def _within(layout: Layout, reach: float) -> NDArray[np.int64]:
    walkers, margin = traffic(layout), int(reach) + 1
    height, width = walkers.shape
    running = np.pad(walkers, margin).cumsum(axis=1)
    seen = np.zeros_like(walkers)
    for dy in range(-int(reach), int(reach) + 1):
        half = int(math.sqrt(reach * reach - dy * dy))
        lines = running[margin + dy : margin + dy + height]
        seen += lines[:, margin + half :][:, :width] - lines[:, margin - half - 1 :][:, :width]
    return seen


@lru_cache(maxsize=8)
def traffic(layout: Layout) -> NDArray[np.int64]:
    field = flow_field(layout)
    walkers = np.zeros_like(field.distances)
    walkers[field.gates] = _WALKERS_PER_GATE
    roads = np.flatnonzero(field.exits)
    for cell in roads[np.argsort(-field.distances[roads], kind="stable")].tolist():
        ways = [way for way in range(len(STEP_X)) if field.exits[cell] >> way & 1]
        for way in ways:
            walkers[cell + STEP_Y[way] * field.width + STEP_X[way]] += -(
                -walkers[cell] // len(ways)
            )
    return walkers.reshape(-1, field.width)
