"""Copies a battle into plain esper, runs it there, and compares the two."""

import itertools
import math
from dataclasses import make_dataclass
from typing import Any

import esper

from components.defense.battle import Base, Energy, Seeds
from components.defense.enemies import Enemy, EnemyTable, Squad
from components.defense.terrain import STEP_X, STEP_Y, FlowField
from components.defense.towers import Armoury, Shot, Tower
from config.schemas import Config
from ecs.records import R, Records
from ecs.world import World
from headless.defense.bench.baseline.enemies import (
    Collect,
    Heal,
    Index,
    Move,
    Spawn,
    TickStatuses,
    create_enemy,
)
from headless.defense.bench.baseline.hits import Land
from headless.defense.bench.baseline.parts import Arena, Burning, Foe, Projectile, Slowed, Turret
from headless.defense.bench.baseline.towers import Fire, Fly, PickTargets, Turn
from systems.defense.enemies.health import damage_by_source

_ORDER = (Move, TickStatuses, Index, PickTargets, Turn, Fire, Fly, Land, Heal, Collect, Spawn)

_serials = itertools.count()


class PlainBattle:
    """It has what the scenes use: one wave and the first seven tags; no special parts or bosses."""

    def __init__(self, world: World, config: Config) -> None:
        self._arena = _arena(world, config)
        self._name = f"baseline-{next(_serials)}"
        esper.switch_world(self._name)
        for place, processor in enumerate(_ORDER):
            esper.add_processor(processor(), priority=-place)
        _populate(world, self._arena)

    def run(self, ticks: int) -> None:
        esper.switch_world(self._name)
        for _ in range(ticks):
            esper.process(self._arena)
            self._arena.tick += 1

    def differences(self, world: World) -> list[str]:
        """The parts of the state that are not the same in `world`."""
        esper.switch_world(self._name)
        arena = self._arena
        turrets = [turret for _, turret in sorted(esper.get_component(Turret))]
        shots = [shot for _, shot in sorted(esper.get_component(Projectile))]
        foes = [foe for _, foe in esper.get_component(Foe)]
        towers = _plain(world.pool(Tower))
        same = {
            "tick": arena.tick == world.tick,
            "energy": arena.energy == world.single(Energy).amount,
            "base": arena.base_health == world.single(Base).health,
            "enemies": sorted((f.serial, f.x, f.y, f.hp, f.shield_hits) for f in foes)
            == [(e.id, e.x, e.y, e.hp, e.shield_hits) for e in _plain(world.pool(Enemy))],
            "shots": [(s.x, s.y) for s in shots] == [(s.x, s.y) for s in world.pool(Shot)],
            "towers": [(t.aim_x, t.aim_y, t.reload_ticks, t.kills) for t in turrets]
            == [(t.aim_x, t.aim_y, t.reload_ticks, t.kills) for t in towers],
            # The two add up a tower's damage in different orders.
            "credit": all(
                all(map(math.isclose, a.dealt, damage_by_source(b).values()))
                for a, b in zip(turrets, towers, strict=True)
            ),
        }
        return [part for part, matches in same.items() if not matches]


def _plain(rows: Records[R]) -> list[R]:
    """Records as objects with slots, holding Python's own numbers."""
    array: Any = rows
    kind = make_dataclass("Row", array.dtype.names, slots=True)
    return [kind(*row) for row in array.tolist()]


def _arena(world: World, config: Config) -> Arena:
    field, table = world.single(FlowField), world.single(EnemyTable)
    steps = list(enumerate(zip(STEP_X, STEP_Y, strict=True)))
    return Arena(
        tick=world.tick,
        next_serial=world.next_id,
        seed=world.single(Seeds).enemy_seed,
        hit_seed=world.single(Seeds).hit_seed,
        hit_draws=world.single(Seeds).hit_draws,
        energy=world.single(Energy).amount,
        base_health=world.single(Base).health,
        rules=config.defense_rules,
        width=field.width,
        distances=field.distances.tolist(),
        ways=[[step for way, step in steps if exits >> way & 1] for exits in field.exits.tolist()],
        gates=field.gates.tolist(),
        kinds=_plain(table.kinds),
        exposure=table.exposure.tolist(),
        largest_radius=table.largest_radius,
        pulse_ticks=table.pulse_ticks,
        squads=_plain(world.pool(Squad)),
    )


def _populate(world: World, arena: Arena) -> None:
    enemies, weapons = _plain(world.pool(Enemy)), _plain(world.single(Armoury).weapons)
    by_id: dict[int, Foe] = {}
    for e in enemies:
        walk = (e.x, e.y, e.cell, e.leg, e.dx, e.dy, e.pace * e.slow)
        health = (e.hp, e.full_hp, e.shield_hits)
        foe = Foe(e.id, arena.kinds[e.kind], arena.exposure[e.kind], *walk, *health)
        foe.frost, foe.immune_until = max(e.frost, 0), arena.tick - 1 - min(e.frost, 0)
        by_id[e.id] = create_enemy(foe)
    turrets, effects = {}, _plain(world.single(Armoury).effects)
    for t in _plain(world.pool(Tower)):
        state = (t.x, t.y, t.aim_x, t.aim_y, t.reload_ticks, t.targeting, by_id.get(t.target))
        weapon, dealt = weapons[t.weapon], list(damage_by_source(t).values())
        own = effects[weapon.first_effect :][: weapon.effect_count]
        turrets[t.id] = Turret(weapon, own, *state, dealt, t.kills)
        esper.create_entity(turrets[t.id])
    for s in _plain(world.pool(Shot)):
        flight = (s.x, s.y, s.dx, s.dy, s.goal_x, s.goal_y)
        esper.create_entity(Projectile(turrets[s.tower], by_id.get(s.target), *flight))
    for e in enemies:
        foe = by_id[e.id]
        if e.slow_ticks:
            esper.add_component(foe.entity, Slowed(foe, e.slow, e.slow_ticks))
        if e.burn_ticks:
            burn = Burning(foe, e.burn_per_tick, e.burn_ticks, turrets[e.burn_tower])
            esper.add_component(foe.entity, burn)
