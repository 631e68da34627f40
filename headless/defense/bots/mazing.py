"""The expert's maze: the barricades that add most to the enemies' walk."""

import re
from collections.abc import Iterator, Mapping
from heapq import heapify, heappop, heappush, nsmallest
from itertools import chain, groupby, islice, product

import numpy as np
from numpy.typing import NDArray

from components.defense.battle import Energy, Waves
from components.defense.terrain import NO_WAY, STEP_X, STEP_Y, FlowField, Ground, Obstacles
from components.defense.towers import Tower
from config.schemas import Config
from config.schemas.defense.map import Tile
from ecs.world import World
from headless.defense.bots.coverage import tiles_of
from systems.defense.map.blocking import PlaceBarricade, cells_of, why_not_barricade
from systems.defense.map.layouts import battle_map
from systems.defense.map.paths import blocked_cells, flow_over

_ENERGY_SHARE = 0.25
"""The greatest share of its starting energy that the expert spends on barricades."""
_MOST_BARRICADES = 24
_MOST_WALLS_TRIED = 64
_STEPS_A_BARRICADE = 1.0
"""The least that each barricade of a wall must add to the walk."""
_STRETCH = re.compile(rb"_+(?:[^_#SB]_+)*")
"""A stretch of open ground in a line. It runs on past a single obstacle, as a wall can."""


def next_barricade(world: World, config: Config) -> PlaceBarricade | None:
    """Before the first wave, the barricade that adds most, or else the next of a wall."""
    if not world.has(Obstacles) or world.single(Waves).called:
        return None
    if (spare := _barricades_to_spare(world, config)) < 1:
        return None
    gains: Mapping[int, float] = detours(world.single(FlowField))
    if not gains and not len(world.pool(Tower)):  # walls decide where towers belong
        gains = _wall_gains(world, config, spare)
    best = sorted((-gain, cell) for cell, gain in gains.items())
    barricades = map(PlaceBarricade, cells_of(world, [cell for _, cell in best]))
    return next((each for each in barricades if not why_not_barricade(world, config, each)), None)


def _barricades_to_spare(world: World, config: Config) -> int:
    price = config.feature_rules.blocking.barricade_price
    standing, energy = len(world.single(Obstacles).barricades), world.single(Energy).amount
    whole = energy + standing * price + int(world.pool(Tower)["spent"].sum())
    affordable = min(int(whole * _ENERGY_SHARE), energy + standing * price) // max(price, 1)
    return min(affordable if price else _MOST_BARRICADES, _MOST_BARRICADES) - standing


def _wall_gains(world: World, config: Config, longest: int) -> dict[int, float]:
    """The shortest walls that pay, each as its first cell and the steps added a barricade."""
    ground, field, blocked = world.single(Ground), world.single(FlowField), blocked_cells(world)
    tiles = tiles_of(battle_map(world, config).layout)
    tiles.ravel()[blocked] = ord(Tile.BLOCKED)
    walls = (wall for wall in _walls(tiles, longest) if len(wall) <= longest)
    gains: dict[int, float] = {}
    for length, alike in groupby(nsmallest(_MOST_WALLS_TRIED, walls, key=len), key=len):
        for wall in alike:
            walks = flow_over(ground, blocked + wall).distances[field.gates]
            gain = int((walks - field.distances[field.gates]).min()) / length
            if gain >= _STEPS_A_BARRICADE:  # a wall that seals a gate off has a gain below 0
                gains[wall[0]] = max(gain, gains.get(wall[0], 0))
        if gains:
            break
    return gains


def _walls(tiles: NDArray[np.uint8], longest: int) -> Iterator[list[int]]:
    """Straight walls with a gap at one end, and pairs of them with a lane between.

    On open ground one barricade is just walked round, so `detours` alone would build no maze.
    """
    numbers = np.arange(tiles.size).reshape(tiles.shape)
    for lines, cells in ((tiles, numbers), (tiles.T, numbers.T)):
        by_line = [_walls_along(*each, longest) for each in zip(lines, cells, strict=True)]
        yield from chain.from_iterable(by_line)
        for near, far in zip(by_line, by_line[2:], strict=False):
            yield from (one + other for one, other in islice(product(near, far), _MOST_WALLS_TRIED))


def _walls_along(line: NDArray[np.uint8], cells: NDArray[np.int64], most: int) -> list[list[int]]:
    """Each begins at its closed end, so what is left of a half-built wall is a wall too."""
    walls: list[list[int]] = []
    for found in _STRETCH.finditer(line.tobytes()):
        if 1 < found[0].count(b"_") <= most + 1:
            span = slice(*found.span())
            stretch = cells[span][line[span] == ord(Tile.GROUND)].tolist()
            walls += stretch[:-1], stretch[:0:-1]
    return walls


def detours(field: FlowField) -> dict[int, int]:
    """By cell, the fewest steps that blocking it adds to the walk from any gate.

    A cell is left out if it adds none, or if no gate would have a way left.

    Only a cell on every shortest way can lengthen the walk, so it is enough to try the cells of one
    such way. A search of the map for each would be quadratic. Here one search, from the gates, is
    carried on as the blocked cell moves down the way, and it visits no cell more than twice.
    """
    way, joins = _one_way(field)
    distances, gains = field.distances.tolist(), {}
    added = dict.fromkeys(field.gates.tolist(), 0)
    """By cell, the steps that going through it adds to a walk."""
    frontier = [(0, distances[gate], gate) for gate in added]
    heapify(frontier)
    for blocked in way:
        # From a cell that joins the way past the blocked one, the rest of the walk is as it was.
        while frontier and joins[frontier[0][2]] >= distances[blocked]:
            steps, distance, cell = heappop(frontier)
            if cell == blocked or steps > added[cell]:
                continue
            for other in _beside(field.width, len(distances), cell):
                more = steps + 1 + distances[other] - distance
                if distances[other] != NO_WAY and more < added.get(other, more + 1):
                    added[other] = more
                    heappush(frontier, (more, distances[other], other))
        if frontier and frontier[0][0]:
            gains[blocked] = frontier[0][0]
        added[blocked] = 0
        heappush(frontier, (0, distances[blocked], blocked))
    return gains


def _one_way(field: FlowField) -> tuple[list[int], list[int]]:
    """A shortest way from the nearest gate; and how far from a base each cell's way joins it."""
    onward: NDArray[np.int64] = np.arange(len(field.exits))
    for bit, (dx, dy) in enumerate(zip(STEP_X, STEP_Y, strict=True)):
        cells = np.flatnonzero(field.exits >> bit & 1)
        onward[cells] = cells + dy * field.width + dx
    way, cell = [], int(field.gates[field.distances[field.gates].argmin()])
    while field.exits[cell]:
        way.append(cell)
        cell = int(onward[cell])
    onward[way] = way
    for _ in range(int(field.distances.max()).bit_length()):  # each pass doubles the stride
        onward = onward[onward]
    return way, field.distances[onward].tolist()


def _beside(width: int, cells: int, cell: int) -> Iterator[int]:
    for dx, dy in zip(STEP_X, STEP_Y, strict=True):
        if 0 <= cell % width + dx < width and 0 <= (other := cell + dy * width + dx) < cells:
            yield other
