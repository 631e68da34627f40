"""What the bots do with open ground, items and overtime."""

import numpy as np

from components.defense.battle import Base, Obstacles, Overtime, Waves
from components.defense.enemies import Enemy, Roster
from components.defense.terrain import FlowField
from components.run.inventory import Satchel
from config.schemas import Config
from config.schemas.defense_map import Tile
from ecs.world import World
from headless.bots.coverage import Layout, traffic
from systems.defense.blocking import PlaceBarricade, number_of, why_not_barricade
from systems.defense.items import UseBattleItem, why_not_use
from systems.defense.paths import blocked_cells, field_with
from systems.defense.plans import battle_map

_MOST_BARRICADES = 6
_NEAR_CELLS = 4
_EXTRA_WAVES = 3
_DETOUR_CELLS = 2


def standing_layout(world: World, config: Config) -> Layout:
    """The map as it now is. Towers, and open ground that no enemy would cross, count as spots."""
    layout = battle_map(world, config).layout
    if not world.has(Obstacles):
        return layout
    tiles, width, obstacles = list("".join(layout)), len(layout[0]), world.single(Obstacles)

    def lines() -> Layout:
        return tuple("".join(tiles[at : at + width]) for at in range(0, len(tiles), width))

    for cell in blocked_cells(world):
        tiles[cell] = Tile.BLOCKED if cell in obstacles.barricades else Tile.SPOT
    for cell, walkers in enumerate(traffic(lines()).ravel().tolist()):
        if tiles[cell] == Tile.GROUND and not walkers:
            tiles[cell] = Tile.SPOT
    return lines()


def detour(world: World, config: Config) -> PlaceBarricade | None:
    """Before the first wave, the barricade that makes the way longest."""
    if not world.has(Obstacles) or world.single(Waves).called:
        return None
    if len(world.single(Obstacles).barricades) >= _MOST_BARRICADES:
        return None
    now, walkers = world.single(FlowField), traffic(standing_layout(world, config))
    gains = {
        (x, y): int(
            (field_with(world, number_of(world, (x, y))).distances - now.distances)[now.gates].min()
        )
        for y, x in np.argwhere(walkers).tolist()
        if not why_not_barricade(world, config, (x, y))
    }
    best = max(gains, key=gains.__getitem__, default=None)
    return PlaceBarricade(best) if best and gains[best] >= _DETOUR_CELLS else None


def rescue(world: World, config: Config) -> UseBattleItem | None:
    """Any item that would help, once an enemy is near the base."""
    items, enemies = world.single(Satchel).items, world.pool(Enemy)
    if not (items and len(enemies)) or world.has(Overtime):
        return None
    near = (world.single(FlowField).distances[enemies["cell"]] < _NEAR_CELLS) & (
        enemies["slow"] > 0
    )
    base, kinds = world.single(Base), world.single(Roster).kinds
    if kinds["base_damage"][enemies["kind"][near]].sum() * 2 < base.health:
        return None
    usable = (place for place in range(len(items)) if not why_not_use(world, config, place))
    return next(map(UseBattleItem, usable), None)


def has_had_enough(world: World) -> bool:
    """Of overtime, which it plays only while nothing gets through."""
    waves, base = world.single(Waves), world.single(Base)
    return waves.called - waves.total >= _EXTRA_WAVES or base.health < base.full_health
