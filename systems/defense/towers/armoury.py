"""Turns each carried tower, in each form, into the records that compiled systems read."""

import math
from dataclasses import replace
from itertools import product

from components.defense.towers import Armoury, Tower, Weapon
from components.run.inventory import Assembly, Sortie
from config.schemas import Config
from config.schemas.defense.map import BUILDABLE
from config.schemas.run.abilities import Element
from config.schemas.run.parts import Attack
from ecs.game import TICKS_PER_SECOND, depends_on
from ecs.pool import new_memo
from ecs.records import records
from ecs.world import World
from systems.defense.geometry import cosine_and_sine
from systems.defense.map.layouts import battle_map
from systems.defense.towers.stats import Form, Stats, forms_of, stats_of

_ELEMENTS = list(Element)


@depends_on(lambda world, config: world.single(Sortie))
def pack_armoury(world: World, config: Config) -> None:
    forms, weapons = forms_of(config), list[Weapon]()
    towers = list(enumerate(world.single(Sortie).towers))
    on_lava = [(n, as_on_lava(each)) for n, each in towers if each.conditions.heat]
    for (slot, tower), (place, form) in product(towers + on_lava, enumerate(forms)):
        rank = slot * len(forms) + place
        weapons.append(_weapon(stats_of(config, tower, *form), slot, form.level, rank))
    armoury = Armoury(
        weapons=records(Weapon, weapons),
        forms=len(forms),
        slots=len(towers),
        armour_floor=config.defense_rules.armour_floor_share,
        slow_floor=config.defense_rules.slow_floor_share,
        memo=new_memo(sum(map("".join(battle_map(world, config).layout).count, BUILDABLE))),
    )
    world.put(armoury)


def as_on_lava(tower: Assembly) -> Assembly:
    return replace(tower, conditions=replace(tower.conditions, heat=2))


def tower_of(world: World, tower: Tower) -> Assembly:
    """What a placed tower is made of, under the conditions where it stands."""
    armoury = world.single(Armoury)
    on_lava, slot = divmod(tower.weapon // armoury.forms, armoury.slots)
    carried = world.single(Sortie).towers[slot]
    return as_on_lava(carried) if on_lava else carried


def form_of(config: Config, tower: Tower) -> Form:
    forms = forms_of(config)
    return forms[int(tower.weapon) % len(forms)]


def placed_stats(world: World, config: Config, tower: Tower) -> Stats:
    """A placed tower's stats, at its level, with its fork, and where it stands."""
    return stats_of(config, tower_of(world, tower), *form_of(config, tower))


def _weapon(stats: Stats, slot: int, level: int, rank: int) -> Weapon:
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
        radius=stats.radius,
        damage=stats.damage,
        pellets=stats.pellets,
        armour_met=1 - stats.armour_piercing,
        ignores_shields=base.ignores_shields,
        element=_ELEMENTS.index(base.element),
        power=stats.power,
        rank=rank,
    )
