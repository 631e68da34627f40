"""What a tower does, worked out from its parts, their qualities, tags, state and its level."""

from typing import NamedTuple

from components.run.inventory import Assembly
from config.schemas import Config
from config.schemas.defense_rules import Upgrade
from config.schemas.defense_tower import BaseRow, BearingRow, MuzzleRow
from config.schemas.goods import AccessoryRow
from systems.defense.doses import Dose, doses_of
from systems.parts import accessories_of, quality_of, stacks_of, vigour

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
    armour_piercing: float
    stored_shots: int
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
    stats = Stats(
        muzzle,
        bearing,
        base,
        price=price * upgrade.price_percent // 100,
        power=power,
        damage=muzzle.damage * power,
        fire_rate=fire_rate * upgrade.fire_rate_multiplier,
        reach=reach * upgrade.range_multiplier,
        turn_rate=bearing.turn_rate * of_bearing.turn_rate_multiplier,
        armour_piercing=muzzle.armour_piercing,
        stored_shots=base.stored_shots,
        doses=[],
    )
    if tower.conditions.wear or tower.conditions.heat:
        strike, sight, pace = (vigour(config, part, tower.conditions) for part in tower.parts)
        stats = _scaled(stats, strike, pace, sight, sight)
    for each in accessories_of(config, tower) if tower.accessories else ():
        stats = _with_accessory(stats, each)
    stats.doses.extend(doses_of(config, stacks_of(config, tower), stats.power))
    return stats


def _with_accessory(stats: Stats, row: AccessoryRow) -> Stats:
    percents = row.damage_percent, row.fire_rate_percent, row.range_percent, row.turn_percent
    return _scaled(stats, *(1 + each / 100 for each in percents))._replace(
        price=stats.price * (100 + row.price_percent) // 100,
        armour_piercing=min(stats.armour_piercing + row.armour_piercing, 1),
        stored_shots=stats.stored_shots + row.stored_shots,
    )


def _scaled(stats: Stats, power: float, fire_rate: float, reach: float, turn_rate: float) -> Stats:
    return stats._replace(
        power=stats.power * power,
        damage=stats.damage * power,
        fire_rate=stats.fire_rate * fire_rate,
        reach=stats.reach * reach,
        turn_rate=stats.turn_rate * turn_rate,
    )
