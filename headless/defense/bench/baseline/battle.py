"""Copies a battle into plain esper, runs it there, and compares the two."""

import itertools
import math

import esper

from components.defense.abilities import Credit
from components.defense.battle import Base, Energy
from components.defense.enemies import Enemy
from components.defense.towers import Armoury, Shot, Tower
from config.schemas import Config
from ecs.world import World
from headless.defense.bench.baseline import enemies, hits, parts, towers
from headless.defense.bench.baseline.parts import Arena, Foe, Projectile, Turret, plain
from headless.defense.bench.baseline.rules import SOURCES, effects_of
from systems.defense.enemies.health import damage_by_ability
from systems.defense.towers.armoury import tower_of
from systems.defense.towers.stats import stats_of

_ORDER = (
    *(enemies.Move, enemies.TickStatuses, enemies.Index),
    *(towers.PickTargets, towers.Turn, towers.Fire, towers.Fly, hits.Land),
    *(enemies.Heal, enemies.Collect, enemies.Spawn),
)

_serials = itertools.count()


class PlainBattle:
    """A copy of a battle in plain esper.

    It supports only what the scenes use: one wave and the first seven tags, with no special parts
    or bosses.
    """

    def __init__(self, world: World, config: Config) -> None:
        self._arena, self._config = Arena(world, config), config
        self._name = f"baseline-{next(_serials)}"
        esper.switch_world(self._name)
        for place, processor in enumerate(_ORDER):
            esper.add_processor(processor(), priority=-place)
        _populate(world, config, self._arena)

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
        rows = plain(world.pool(Tower))
        same = {
            "tick": arena.tick == world.tick,
            "energy": arena.energy == world.single(Energy).amount,
            "base": arena.base_health == world.single(Base).health,
            "enemies": sorted((f.serial, f.x, f.y, f.hp, f.shield_hits) for f in foes)
            == [(e.id, e.x, e.y, e.hp, e.shield_hits) for e in plain(world.pool(Enemy))],
            "shots": [(s.x, s.y) for s in shots] == [(s.x, s.y) for s in world.pool(Shot)],
            "towers": [(t.aim_x, t.aim_y, t.reload_ticks, t.kills) for t in turrets]
            == [(t.aim_x, t.aim_y, t.reload_ticks, t.kills) for t in rows],
            # The two add up a tower's damage in different orders.
            "credit": all(
                all(map(math.isclose, a.dealt, _dealt(world, self._config, b.id)))
                for a, b in zip(turrets, rows, strict=True)
            ),
        }
        return [part for part, matches in same.items() if not matches]


def _dealt(world: World, config: Config, tower: int) -> list[float]:
    damage = damage_by_ability(world, config, tower)
    return [damage.get(source, 0.0) for source in SOURCES]


def _populate(world: World, config: Config, arena: Arena) -> None:
    rows, weapons = plain(world.pool(Enemy)), plain(world.single(Armoury).weapons)
    by_id: dict[int, Foe] = {}
    for e in rows:
        walk = (e.x, e.y, e.cell, e.leg, e.dx, e.dy, e.pace * e.slow)
        health = (e.hp, e.full_hp, e.shield_hits)
        foe = Foe(e.id, arena.kinds[e.kind], arena.exposure[e.kind], *walk, *health)
        foe.frost, foe.immune_until = max(e.frost, 0), arena.tick - 1 - min(e.frost, 0)
        by_id[e.id] = enemies.create_enemy(foe)
    turrets, ledger = {}, plain(world.pool(Credit))
    for t in plain(world.pool(Tower)):
        state = (t.x, t.y, t.aim_x, t.aim_y, t.reload_ticks, t.targeting, by_id.get(t.target))
        weapon, dealt = weapons[t.weapon], _dealt(world, config, t.id)
        own = effects_of(stats_of(config, tower_of(world, t), weapon.level))
        turrets[t.id] = Turret(weapon, own, *state, dealt, t.kills)
        esper.create_entity(turrets[t.id])
    for s in plain(world.pool(Shot)):
        flight = (s.x, s.y, s.dx, s.dy, s.goal_x, s.goal_y)
        esper.create_entity(Projectile(turrets[s.tower], by_id.get(s.target), *flight))
    for e in rows:
        foe = by_id[e.id]
        if e.slow_ticks:
            esper.add_component(foe.entity, parts.Slowed(foe, e.slow, e.slow_ticks))
        if e.burn_ticks:
            burn = parts.Burning(
                foe, e.burn_per_tick, e.burn_ticks, turrets[ledger[e.burn_credit].tower]
            )
            esper.add_component(foe.entity, burn)
