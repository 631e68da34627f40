"""The flow field: one search outward from the bases gives every enemy its way."""

import numpy as np

from components.defense.terrain import NO_WAY, STEP_X, STEP_Y, FlowField, Ground, Obstacles
from components.defense.towers import Tower
from config.schemas import Config
from ecs.arrays import Ints
from ecs.game import depends_on
from ecs.kernel import kernel
from ecs.world import World
from systems.defense.map.ground import ground_of


def _obstacles(world: World, config: Config) -> object:
    return world.has(Obstacles) and (blocked_cells(world), len(world.single(Obstacles).rubble))


@depends_on(_obstacles)
def find_paths(world: World, config: Config) -> None:
    has_rubble = world.has(Obstacles) and bool(world.single(Obstacles).rubble)
    world.put(field_with(world)._replace(has_rubble=has_rubble))


def field_with(world: World, *cells: int) -> FlowField:
    """The flow field as it would be if these cells were blocked too."""
    ground = world.single(Ground)
    return flow_over(ground, [*blocked_cells(world), *cells] if world.has(Obstacles) else [])


def blocked_cells(world: World) -> list[int]:
    obstacles, towers = world.single(Obstacles), world.pool(Tower)
    cells = towers["y"].astype(np.int64) * world.single(Ground).width + towers["x"].astype(np.int64)
    return [*cells.tolist(), *obstacles.barricades, *obstacles.rubble]


def flow_field(layout: tuple[str, ...]) -> FlowField:
    return flow_over(ground_of(layout), [])


def flow_over(ground: Ground, blocked: list[int]) -> FlowField:
    walkable = ground.walkable.copy()
    walkable[blocked] = 0
    field = FlowField(ground.width, ground.starts.copy(), np.zeros_like(walkable), ground.gates)
    flood(field, walkable, np.empty(len(walkable) + 1, np.int64))
    return field


@kernel
def flood(field: FlowField, walkable: Ints, queue: Ints) -> None:
    """Search breadth first from the bases.

    It writes to every neighbour instead of branching on what is there, since rocks lie at random
    and such a branch would often be mispredicted.
    """
    width, distances, exits = field.width, field.distances, field.exits
    visited = queued = 0
    for cell in range(len(walkable)):
        if distances[cell] == 0:
            queue[queued] = cell
            queued += 1
    while visited < queued:
        cell = queue[visited]
        visited += 1
        column, farther = cell % width, distances[cell] + 1
        for way in range(len(STEP_X)):
            before = cell - STEP_Y[way] * width - STEP_X[way]
            if 0 <= column - STEP_X[way] < width and 0 <= before < len(walkable):
                is_new = int((walkable[before] != 0) & (distances[before] == NO_WAY))
                distances[before] += is_new * (farther - NO_WAY)
                exits[before] |= int(distances[before] == farther) << way
                queue[queued] = before
                queued += is_new
