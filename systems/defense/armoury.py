"""Works out what each carried tower does at each level, from its three parts."""

import math

from components.defense.towers import Armoury, Weapon
from config.schemas import Config
from config.schemas.defense_map import Tile
from config.schemas.defense_rules import Upgrade
from config.schemas.defense_tower import Attack, Element
from ecs.game import TICKS_PER_SECOND
from ecs.pool import new_memo
from ecs.records import records
from ecs.world import World
from systems.defense.geometry import cosine_and_sine
from systems.defense.plans import Assembly, battle_map, carried_towers, whole_ticks

_FIRST_LEVEL = Upgrade(price_percent=100, damage_multiplier=1)


def stock_armoury(world: World, config: Config) -> None:
    if world.has(Armoury):
        return
    levels = (_FIRST_LEVEL, *config.defense_rules.upgrades)
    weapons = [
        _weapon(config, assembly, upgrade, slot, level)
        for slot, assembly in enumerate(carried_towers(world, config))
        for level, upgrade in enumerate(levels)
    ]
    most_shots = max((math.ceil(1 / each.reload_ticks) + 1 for each in weapons), default=0)
    spots = "".join(battle_map(world, config).layout).count(Tile.SPOT)
    world.put(Armoury(records(Weapon, weapons), len(levels), most_shots, new_memo(spots)))


def _weapon(config: Config, assembly: Assembly, upgrade: Upgrade, slot: int, level: int) -> Weapon:
    _, muzzle, bearing, base = assembly
    fire_rate = base.fire_rate * muzzle.fire_rate_multiplier * upgrade.fire_rate_multiplier
    turn_cos, turn_sin = cosine_and_sine(bearing.turn_rate / TICKS_PER_SECOND)
    return Weapon(
        slot=slot,
        level=level,
        price=(muzzle.price + bearing.price + base.price) * upgrade.price_percent // 100,
        reach=bearing.range_cells * upgrade.range_multiplier,
        turn_cos=turn_cos,
        turn_sin=turn_sin,
        reload_ticks=TICKS_PER_SECOND / fire_rate,
        is_beam=muzzle.attack is Attack.LASER,
        is_shell=muzzle.attack is Attack.SPLASH,
        shot_pace=muzzle.shot_speed / TICKS_PER_SECOND,
        radius=muzzle.radius_cells,
        damage=muzzle.damage * upgrade.damage_multiplier,
        element=list(Element).index(base.element),
        burn_per_tick=base.burn_per_second * upgrade.damage_multiplier / TICKS_PER_SECOND,
        burn_ticks=whole_ticks(base.burn_seconds),
        slow=max(1 - base.slow_share, config.defense_rules.slow_floor_share),
        slow_ticks=whole_ticks(base.slow_seconds),
    )
