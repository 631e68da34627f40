"""What the bots do with open ground, items and overtime."""

import math
from collections.abc import Iterator
from functools import lru_cache
from heapq import heapify, heappop, heappush
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.defense.abilities import Credit
from components.defense.battle import Base, Energy, Overtime, Waves
from components.defense.enemies import Enemy, EnemyTable
from components.defense.terrain import NO_WAY, STEP_X, STEP_Y, FlowField, Ground, Obstacles
from components.run.inventory import Satchel
from components.run.progress import Run
from config.schemas import Config
from config.schemas.defense.map import Tile
from config.schemas.run.abilities import Role
from ecs.foresight import fork
from ecs.game import TICKS_PER_SECOND
from ecs.session import Session
from ecs.world import World
from headless.defense.bots.coverage import Layout, tiles_of, traffic
from headless.run.whims import added
from systems.defense.abilities.repertoires import repertoires_of
from systems.defense.items import UseBattleItem, why_not_use
from systems.defense.map.blocking import PlaceBarricade, why_not_barricade
from systems.defense.map.layouts import battle_map
from systems.defense.plans import why_not_afford
from systems.games import RULES

_MOST_BARRICADES = 6
_NEAR_CELLS = 4
_EXTRA_WAVES = 3
_DETOUR_CELLS = 2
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


def detour(world: World, config: Config) -> PlaceBarricade | None:
    """Before the first wave, the barricade that makes the way longest."""
    if not world.has(Obstacles) or world.single(Waves).called:
        return None
    if len(world.single(Obstacles).barricades) >= _MOST_BARRICADES:
        return None
    if why_not_afford(world, config.feature_rules.blocking.barricade_price):
        return None
    field = world.single(FlowField)
    gains = detours(field)
    best = sorted((-gain, cell) for cell, gain in gains.items() if gain >= _DETOUR_CELLS)
    cells = ((cell % field.width, cell // field.width) for _, cell in best)
    barricades = map(PlaceBarricade, cells)
    return next((each for each in barricades if not why_not_barricade(world, config, each)), None)


def rescue(world: World, config: Config) -> UseBattleItem | None:
    """Once enemies near the base could do it great harm, the item that does best on a fork."""
    items, enemies = world.single(Satchel).items, world.pool(Enemy)
    if not (items and len(enemies)) or world.has(Overtime):
        return None
    distances = world.single(FlowField).distances[enemies["cell"]]
    near = (distances < _NEAR_CELLS) & (enemies["slow"] * enemies["pace"] > 0)
    base, kinds = world.single(Base), world.single(EnemyTable).kinds
    if kinds["base_damage"][enemies["kind"][near]].sum() * 2 < base.health:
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
    """Until the base falls, if it does."""
    energy: int
    damage: float


def _prospect(battle: Session[Config], use: UseBattleItem | None) -> _Prospect:
    world = battle.world
    if use:
        battle.send(use)
    ticks = battle.advance(_FORESIGHT_TICKS) if world.in_node else 0
    health, damage = world.single(Base).health, added(world.pool(Credit)["dealt"].tolist())
    return _Prospect(health, 0 if health else ticks, world.single(Energy).amount, damage)


def ticks_of_calm(world: World, config: Config) -> int | None:
    """How long it must be before `rescue` could act. None if it never could."""
    if not world.single(Satchel).items or world.has(Overtime):
        return None
    field, ground = world.single(FlowField), world.single(Ground)
    at_gates = field.distances[field.gates].min()
    nearest = int(field.distances[world.pool(Enemy)["cell"]].min(initial=at_gates))
    speed, generations = _swiftest(world, config, world.single(Run).nodes_cleared)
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
    """Of overtime, which it plays only while nothing gets through."""
    waves, base = world.single(Waves), world.single(Base)
    return waves.called - waves.total >= _EXTRA_WAVES or base.health < base.full_health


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
