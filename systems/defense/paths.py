"""The flow field: one search outward from the bases gives every enemy its way."""

import numpy as np

from components.defense.terrain import NO_WAY, STEP_X, STEP_Y, FlowField
from config.schemas import Config
from config.schemas.defense_map import WALKABLE, Tile
from ecs.arrays import Ints
from ecs.kernel import kernel
from ecs.world import World
from systems.defense.plans import battle_map


def find_paths(world: World, config: Config) -> None:
    if not world.has(FlowField):
        world.put(flow_field(battle_map(world, config).layout))


def flow_field(layout: tuple[str, ...]) -> FlowField:
    tiles = np.array(list("".join(layout)))
    field = FlowField(
        width=len(layout[0]),
        distances=np.where(tiles == Tile.BASE.value, 0, NO_WAY).astype(np.int64),
        exits=np.zeros(len(tiles), np.int64),
        gates=np.flatnonzero(tiles == Tile.SPAWN.value).astype(np.int64),
    )
    _flood(field, np.isin(tiles, WALKABLE).astype(np.int64), np.empty(len(tiles), np.int64))
    return field


@kernel
def _flood(field: FlowField, walkable: Ints, queue: Ints) -> None:
    width, height = field.width, len(walkable) // field.width
    visited = queued = 0
    for cell in range(len(walkable)):
        if field.distances[cell] == 0:
            queue[queued] = cell
            queued += 1
    while visited < queued:
        cell = queue[visited]
        visited += 1
        for way in range(len(STEP_X)):
            x, y = cell % width - STEP_X[way], cell // width - STEP_Y[way]
            before = y * width + x
            if not (0 <= x < width and 0 <= y < height and walkable[before]):
                continue
            if field.distances[before] == NO_WAY:
                field.distances[before] = field.distances[cell] + 1
                queue[queued] = before
                queued += 1
            if field.distances[before] == field.distances[cell] + 1:
                field.exits[before] |= 1 << way
