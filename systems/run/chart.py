"""Draws the branching map of a level."""

from collections.abc import Sequence
from itertools import cycle, pairwise

from components.run.progress import Chart, Stop
from config.schemas.run.modes import MOST_LANES, ModeRow
from ecs.rng import Draws


def draw_chart(mode: ModeRow, more_lanes: int, draws: Draws) -> Chart:
    """Draw a map on which no roads cross, and one road always has the mode's own `nodes`."""
    branches = {branch.depth: branch for branch in mode.branches}
    widths = [
        min(1 + branches[depth].others + more_lanes, MOST_LANES) if depth in branches else 1
        for depth in range(len(mode.nodes))
    ]
    roads = [_roads(*pair, draws) for pair in pairwise(widths)] + [[[] for _ in range(widths[-1])]]
    depths: list[list[Stop]] = []
    entrances: Sequence[int] = range(widths[0])
    for depth, (usual, exits) in enumerate(zip(mode.nodes, roads, strict=True)):
        dealt = cycle(draws.shuffled(branches[depth].kinds) if depth in branches else ())
        main = draws.choice(entrances)
        kinds = [usual if lane == main else next(dealt) for lane in range(len(exits))]
        for stop in depths[-1] if depths else ():
            if all(kinds[lane].game and not kinds[lane].is_battle for lane in stop.exits):
                kinds[draws.choice(stop.exits)] = usual  # so that no road forces a side game
        depths.append([Stop(kind, tuple(each)) for kind, each in zip(kinds, exits, strict=True)])
        entrances = exits[main]
    return Chart(depths)


def _roads(width: int, next_width: int, draws: Draws) -> list[list[int]]:
    """For each lane of one depth, the lanes of the next depth that it leads to.

    One marker goes down each depth, and the two take their steps in a random order. Every pair of
    lanes that they rest on is joined, so each lane has a road and no roads cross.
    """
    exits, end = [[0]], 0
    for moves_here in draws.shuffled([True] * (width - 1) + [False] * (next_width - 1)):
        if moves_here:
            exits.append([end])
        else:
            exits[-1].append(end := end + 1)
    return exits
