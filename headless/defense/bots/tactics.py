"""What the bots do with open ground, lava, items and overtime."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from components.defense.abilities import Credit
from components.defense.battle import Base, Energy, Overtime, Waves
from components.defense.enemies import Enemy, EnemyTable
from components.defense.terrain import FlowField, Ground, Obstacles, Volcano
from components.defense.towers import Tower
from components.run.inventory import Satchel, Sortie
from components.run.progress import Run
from config.schemas import Config
from config.schemas.defense.map import Tile
from config.schemas.run.abilities import Role
from ecs.foresight import fork
from ecs.game import TICKS_PER_SECOND
from ecs.session import Session
from ecs.world import World
from headless.defense.bots.coverage import (
    Layout,
    relief_of,
    seen_from_spots,
    survey,
    tiles_of,
    traffic,
)
from systems.defense.abilities.repertoires import repertoires_of
from systems.defense.enemies.deaths import toll_of
from systems.defense.items import UseBattleItem, why_not_use
from systems.defense.map.layouts import battle_map
from systems.defense.towers.armoury import as_on_lava
from systems.defense.towers.building import PlaceTower
from systems.defense.towers.stats import stats_of
from systems.games import RULES

_NEAR_CELLS = 4
_EXTRA_WAVES = 3
_SHARE_ON_LAVA = 0.4
"""The share of its work that a tower does before the lava under it moves on."""
_FORESIGHT_TICKS = 6 * TICKS_PER_SECOND


def standing_layout(world: World, config: Config) -> Layout:
    """The map as it now is. Towers, and open ground that no enemy would cross, count as spots."""
    layout = battle_map(world, config).layout
    if not world.has(Obstacles):
        return layout
    return _built_on(world, layout, world.commands, world.single(FlowField).has_rubble)


@lru_cache(maxsize=1)
def _built_on(world: World, layout: Layout, commands: int, has_rubble: bool) -> Layout:
    """Only a command, or the clearing of rubble, changes what is built."""
    lines = tiles_of(layout)
    tiles = lines.ravel()
    tiles[(tiles == ord(Tile.GROUND)) & (traffic(world.single(FlowField)) == 0)] = ord(Tile.SPOT)
    tiles[world.single(Obstacles).barricades] = ord(Tile.BLOCKED)
    return tuple(line.tobytes().decode() for line in lines)


def minding_lava(world: World, config: Config, command: object) -> object:
    """A tower that is about to be placed goes on to lava if heat helps it, and off it if not.

    Lava moves too often to save up for, so it decides only where a tower goes, and not which.
    """
    if not (isinstance(command, PlaceTower) and world.has(Volcano)):
        return command
    volcano, tower = world.single(Volcano), world.single(Sortie).towers[command.slot]
    layout, relief = standing_layout(world, config), relief_of(world, config)
    site, towers = survey(layout), world.pool(Tower)
    cool, hot = (
        stats.damage_per_second
        * seen_from_spots(layout, stats.reach, stats.bearing.blind_cells, relief)
        for stats in (stats_of(config, tower), stats_of(config, as_on_lava(tower)))
    )
    taken = site.numbers[towers["y"].astype(np.int64), towers["x"].astype(np.int64)]
    cool[taken] = hot[taken] = -1
    if not tower.conditions.heat or cool[site.numbers[command.cell[::-1]]] < cool.max():
        return command  # its spot was chosen for its neighbours
    lava = site.numbers.ravel()[volcano.coming or volcano.lava]
    worth, lava = cool.copy(), lava[lava >= 0]
    worth[lava] += (hot - cool)[lava] * _SHARE_ON_LAVA
    return PlaceTower(command.slot, site.cell(int(worth.argmax())))


def rescue(world: World, config: Config) -> UseBattleItem | None:
    """Once enemies near the base could do it great harm, the item that does best on a fork."""
    items, enemies = world.single(Satchel).items, world.pool(Enemy)
    if not (items and len(enemies)) or world.has(Overtime):
        return None
    distances = world.single(FlowField).distances[enemies["cell"]]
    if min(distances.tolist()) >= _NEAR_CELLS:
        return None
    near = (distances < _NEAR_CELLS) & (enemies["slow"] * enemies["pace"] > 0)
    base, kinds = world.single(Base), world.single(EnemyTable).kinds
    if sum(toll_of(kind, base) for kind in kinds[enemies["kind"][near]]) * 2 < base.health:
        return None
    uses = (UseBattleItem(items.index(item)) for item in dict.fromkeys(items))
    if not (usable := [use for use in uses if not why_not_use(world, config, use)]):
        return None
    now = fork(RULES, world, config, world.tick)
    unaided = _prospect(now.clone(), None)
    if unaided.health * 2 > base.health:  # the towers will see to it
        return None
    prospects = {use: _prospect(now.clone(), use) for use in usable}
    best = max(prospects, key=prospects.__getitem__)
    return best if prospects[best] > unaided else None


class _Prospect(NamedTuple):
    """How a battle will stand in a few seconds. The greater is the better."""

    health: int
    ticks: int
    """How long the base stands, if it falls."""
    energy: int
    damage: float


def _prospect(battle: Session[Config], use: UseBattleItem | None) -> _Prospect:
    world = battle.world
    if use:
        battle.send(use)
    ticks = battle.advance(_FORESIGHT_TICKS) if world.in_node else 0
    health, damage = world.single(Base).health, math.fsum(world.pool(Credit)["dealt"].tolist())
    return _Prospect(health, 0 if health else ticks, world.single(Energy).amount, damage)


def ticks_of_calm(world: World, config: Config) -> int | None:
    """How long it must be before `rescue` could act. None if it never could."""
    if not world.single(Satchel).items or world.has(Overtime):
        return None
    field, ground = world.single(FlowField), world.single(Ground)
    speed, generations = _swiftest(world, config, world.single(Run).nodes_cleared)
    if speed == math.inf:
        return 0
    cells = np.concatenate((field.gates, world.pool(Enemy)["cell"]))
    nearest = min(field.distances[cells].tolist())
    speed *= 1 + abs(ground.speed_per_step) * ground.most_steps
    # A brood can appear up to a cell ahead of its parent.
    return int(max(nearest - _NEAR_CELLS - generations, 0) * TICKS_PER_SECOND / speed)


@lru_cache(maxsize=1)
def _swiftest(world: World, config: Config, node: int) -> tuple[float, int]:
    """A battle's top speed on level ground, and the most generations of broods from one enemy.

    The speed is infinite if an ability may bring an enemy nearer in a way that has no bound.
    """
    held = repertoires_of(world, config)
    repertoires = (held.battle, *held.enemies, *held.items, *held.towers)
    abilities = dict.fromkeys(e.held for each in repertoires for e in each if e.held)
    actions: Any = (action for each in abilities for action in each.row.do)
    speed = math.prod(action.haste(config) for action in actions)
    summoners = [each for each in abilities if each.row.broods]
    if not all(each.role == Role.ENEMY and each.row.is_foreseeable for each in summoners):
        return math.inf, 0
    rows = [config.defense_enemy[name] for name in held.kinds]
    paces = (row.speed * max([1, *(p.speed_multiplier for p in row.phases)]) for row in rows)
    return speed * max(paces), sum(bool(row.broods(config)) for row in rows)


def has_had_enough(world: World) -> bool:
    """Whether to end overtime, which the expert plays only while nothing gets through."""
    waves, base = world.single(Waves), world.single(Base)
    return waves.called - waves.total >= _EXTRA_WAVES or base.health < base.full_health
