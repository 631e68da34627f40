"""Turns each carried tower, at each level, into the records that compiled systems read."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np

from components.defense.towers import Armoury, Does, Effect, Tower, Weapon
from components.run.inventory import Assembly, Sortie
from config.schemas import Config
from config.schemas.defense.map import BUILDABLE
from config.schemas.run.parts import Attack, Element
from config.schemas.run.tags import EffectKind
from ecs.game import TICKS_PER_SECOND, depends_on
from ecs.kernel import routine
from ecs.pool import new_memo
from ecs.records import records
from ecs.world import World
from systems.defense.geometry import cosine_and_sine
from systems.defense.plans import battle_map, whole_ticks
from systems.defense.towers.stats import Dose, Stats, levels_of, stats_of

_ELEMENTS, _FOLLOWING = list(Element), {kind for kind in EffectKind if kind.follows}


@depends_on(lambda world, config: world.single(Sortie))
def pack_armoury(world: World, config: Config) -> None:
    levels, weapons, effects = len(levels_of(config)), list[Weapon](), list[Effect]()
    towers = list(enumerate(world.single(Sortie).towers))
    on_lava = [(n, as_on_lava(each)) for n, each in towers if each.conditions.heat]
    for (slot, tower), level in product(towers + on_lava, range(levels)):
        stats = stats_of(config, tower, level)
        weapons.append(_weapon(stats, slot, level, len(effects)))
        effects += map(_effect, stats.doses)
    armoury = Armoury(
        weapons=records(Weapon, weapons),
        effects=records(Effect, effects),
        levels=levels,
        slots=len(towers),
        armour_floor=config.defense_rules.armour_floor_share,
        slow_floor=config.defense_rules.slow_floor_share,
        chained=np.zeros(sum(effect.jumps for effect in effects), np.int64),
        memo=new_memo(sum(map("".join(battle_map(world, config).layout).count, BUILDABLE))),
    )
    world.put(armoury)


def as_on_lava(tower: Assembly) -> Assembly:
    return replace(tower, conditions=replace(tower.conditions, heat=2))


def tower_of(world: World, tower: Tower) -> Assembly:
    """What a placed tower is made of, under the conditions where it stands."""
    armoury = world.single(Armoury)
    on_lava, slot = divmod(tower.weapon // armoury.levels, armoury.slots)
    carried = world.single(Sortie).towers[slot]
    return as_on_lava(carried) if on_lava else carried


def armed_with(*effects: Does) -> Callable[[World, Config], bool]:
    """A test for `only_if`: whether any carried tower has one of these effects."""
    return lambda world, config: (
        not set(effects).isdisjoint(world.single(Armoury).effects["does"].tolist())
    )


@routine
def later_effects(weapon: Weapon) -> slice:
    """Of the armoury's effects, those of this weapon that have systems of their own."""
    first = weapon.first_effect + weapon.effect_count
    return slice(first, first + weapon.later_count)


def _weapon(stats: Stats, slot: int, level: int, first_effect: int) -> Weapon:
    later_count = sum(dose.kind in _FOLLOWING for dose in stats.doses)
    muzzle, base, reload_ticks = stats.muzzle, stats.base, TICKS_PER_SECOND / stats.fire_rate
    turn_cos, turn_sin = cosine_and_sine(stats.turn_rate / TICKS_PER_SECOND)
    return Weapon(
        slot=slot,
        level=level,
        price=stats.price,
        reach=stats.reach,
        blind=stats.bearing.blind_cells,
        turn_cos=turn_cos,
        turn_sin=turn_sin,
        reload_ticks=reload_ticks,
        stored_ticks=stats.stored_shots * reload_ticks,
        most_shots=math.ceil(1 / reload_ticks),
        is_beam=muzzle.attack is Attack.LASER,
        is_shell=muzzle.attack is Attack.SPLASH,
        shot_pace=muzzle.shot_speed / TICKS_PER_SECOND,
        radius=muzzle.radius_cells,
        damage=stats.damage,
        pellets=muzzle.pellets,
        armour_met=1 - stats.armour_piercing,
        ignores_shields=base.ignores_shields,
        element=_ELEMENTS.index(base.element),
        first_effect=first_effect,
        effect_count=len(stats.doses) - later_count,
        later_count=later_count,
    )


@lru_cache(maxsize=1024)
def _effect(dose: Dose) -> Effect:
    return Effect(
        does=Does[dose.kind.name],
        chance=dose.chance,
        bonus=dose.bonus,
        below_share=dose.below_share,
        burn_per_tick=dose.burn_per_second / TICKS_PER_SECOND,
        slow=1 - dose.slow_share,
        ticks=whole_ticks(dose.seconds),
        frost=dose.frost_percent,
        freeze_ticks=whole_ticks(dose.freeze_seconds),
        immune_ticks=whole_ticks(dose.immune_seconds),
        share=dose.share,
        cells=dose.cells,
        jumps=dose.jumps,
    )
