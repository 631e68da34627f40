"""What a tower does, worked out from its parts, their qualities, their tags and its level."""

from typing import NamedTuple

from components.run.inventory import Assembly
from config.schemas import Config
from config.schemas.defense_rules import Upgrade
from config.schemas.defense_tower import BaseRow, BearingRow, MuzzleRow
from systems.defense.doses import Dose, doses_of
from systems.parts import quality_of, stacks_of

_FIRST_LEVEL = Upgrade(price_percent=100, damage_multiplier=1)


class Stats(NamedTuple):
    """In the tables' units."""

    muzzle: MuzzleRow
    bearing: BearingRow
    base: BaseRow
    price: int
    """Of a first copy, or of the upgrade to this level."""
    power: float
    """What quality and level multiply its hits and burns by."""
    damage: float
    fire_rate: float
    reach: float
    turn_rate: float
    doses: list[Dose]


def levels_of(config: Config) -> tuple[Upgrade, ...]:
    return (_FIRST_LEVEL, *config.defense_rules.upgrades)


def stats_of(config: Config, tower: Assembly, level: int = 0) -> Stats:
    muzzle = config.defense_muzzle[tower.muzzle.kind]
    bearing = config.defense_bearing[tower.bearing.kind]
    base = config.defense_base[tower.base.kind]
    of_muzzle, of_bearing, of_base = (config.quality[part.quality] for part in tower.parts)
    upgrade = levels_of(config)[level]
    percent = config.quality[quality_of(tower)].energy_percent
    price = (muzzle.price + bearing.price + base.price) * percent // 100
    power = of_muzzle.damage_multiplier * upgrade.damage_multiplier
    fire_rate = base.fire_rate * of_base.fire_rate_multiplier * muzzle.fire_rate_multiplier
    reach = bearing.range_cells * of_bearing.range_multiplier * muzzle.range_multiplier
    return Stats(
        muzzle,
        bearing,
        base,
        price=price * upgrade.price_percent // 100,
        power=power,
        damage=muzzle.damage * power,
        fire_rate=fire_rate * upgrade.fire_rate_multiplier,
        reach=reach * upgrade.range_multiplier,
        turn_rate=bearing.turn_rate * of_bearing.turn_rate_multiplier,
        doses=doses_of(config, stacks_of(config, tower), power),
    )
