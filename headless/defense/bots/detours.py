"""How much longer the enemies' walk would be with one more cell blocked, for all cells at once.

Only a cell on every shortest way can lengthen the walk, so it is enough to try the cells of one
such way. A search of the map for each would be quadratic. Here one search, from the gates, is
carried on as the blocked cell moves down the way, and it visits no cell more than twice.
"""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush

import numpy as np
from numpy.typing import NDArray

from components.defense.terrain import NO_WAY, STEP_X, STEP_Y, FlowField


def detours(field: FlowField) -> dict[int, int]:
    """By cell, the fewest steps that blocking it adds to the walk from any gate.

    A cell is left out if it adds none, or if no gate would have a way left.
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
