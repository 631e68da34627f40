"""The baseline's processor for impacts, with the effects of tags."""

import esper

from headless.defense.bench.baseline.parts import Arena, Burning, Foe, Slowed, Turret, chance
from headless.defense.bench.baseline.rules import (
    BURN,
    CRITICAL,
    EXECUTE,
    FIRE,
    FREEZE,
    HIT,
    SHATTER,
    SLOW,
    Effect,
)
from headless.defense.bench.baseline.towers import touched


class Land(esper.Processor):
    def process(self, arena: Arena) -> None:
        for shot, struck in arena.impacts:
            turret = shot.turret
            if struck:
                _hit(arena, turret, struck)
            else:
                length = turret.weapon.reach if turret.weapon.is_beam else 0.0
                for _, _, foe in touched(arena, shot, length):
                    _hit(arena, turret, foe)
            arena.hit_draws += len(turret.effects)
        arena.impacts.clear()


def _hit(arena: Arena, turret: Turret, foe: Foe) -> None:
    if (hp := foe.hp) <= 0:
        return
    if foe.shield_hits:
        foe.shield_hits -= 1
        return
    raw, armour, floor = turret.weapon.damage, foe.kind.armour, arena.rules.armour_floor_share
    exposure, slowed = foe.exposure[turret.weapon.element], foe.stride < foe.kind.pace
    damage = max(raw - armour, raw * floor) * exposure
    _wound(turret, foe, damage, HIT)
    for draw, effect in enumerate(turret.effects, arena.hit_draws):
        does = effect.does
        if does == BURN:
            _ignite(turret, foe, effect)
        elif does == SLOW:
            _chill(foe, effect)
        elif does == FREEZE:
            if slowed and arena.tick >= foe.immune_until:
                _deepen_frost(arena, foe, effect)
        elif (
            (does == SHATTER and slowed)
            or (does == EXECUTE and hp < foe.full_hp * effect.below_share)
            or (does == CRITICAL and chance(arena.hit_seed ^ foe.serial, draw) < effect.chance)
        ):
            raw *= 1 + effect.bonus
            without, damage = damage, max(raw - armour, raw * floor) * exposure
            _wound(turret, foe, damage - without, does)


def _wound(turret: Turret, foe: Foe, damage: float, source: int) -> None:
    if damage >= foe.hp:
        damage = foe.hp
        turret.kills += damage > 0
    foe.hp -= damage
    turret.dealt[source] += damage


def _ignite(turret: Turret, foe: Foe, effect: Effect) -> None:
    per_tick = effect.burn_per_tick * foe.exposure[FIRE]
    if burn := esper.try_component(foe.entity, Burning):
        burn.ticks = max(burn.ticks, effect.ticks)
        if per_tick >= burn.per_tick:
            burn.per_tick, burn.turret = per_tick, turret
    else:
        esper.add_component(foe.entity, Burning(foe, per_tick, effect.ticks, turret))


def _chill(foe: Foe, effect: Effect) -> None:
    if not (slow := esper.try_component(foe.entity, Slowed)):
        esper.add_component(foe.entity, slow := Slowed(foe, 1.0, 0))
    if slow.share:
        slow.share, slow.ticks = min(slow.share, effect.slow), max(slow.ticks, effect.ticks)
        foe.stride = foe.kind.pace * slow.share


def _deepen_frost(arena: Arena, foe: Foe, effect: Effect) -> None:
    foe.frost += effect.frost
    if foe.frost >= 100:
        slow = esper.component_for_entity(foe.entity, Slowed)
        slow.share, slow.ticks, foe.stride, foe.frost = 0.0, effect.ticks, 0.0, 0
        foe.immune_until = arena.tick + effect.ticks + effect.immune_ticks
