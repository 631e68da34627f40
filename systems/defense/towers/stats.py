"""What a tower does, worked out from its parts, their qualities, tags, state and its level."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from components.run.inventory import Assembly
from config.schemas import Config
from config.schemas.defense.rules import Upgrade
from config.schemas.run.goods import AccessoryRow
from config.schemas.run.parts import BaseRow, BearingRow, MuzzleRow
from systems.defense.towers.tag_effects import Dose, doses_of
from systems.parts import Piece, accessories_of, mean_quality, piece_of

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
    doses: tuple[Dose, ...]


def levels_of(config: Config) -> tuple[Upgrade, ...]:
    return (_FIRST_LEVEL, *config.defense_rules.upgrades)


@lru_cache(maxsize=256)
def stats_of(config: Config, tower: Assembly, level: int = 0) -> Stats:
    head, neck, foot = (piece_of(config, part, tower.conditions) for part in tower.parts)
    upgrade, accessories = levels_of(config)[level], accessories_of(config, tower)
    return stats_from(config, head, neck, foot, upgrade, accessories)


def stats_from(
    config: Config,
    head: Piece,
    neck: Piece,
    foot: Piece,
    upgrade: Upgrade = _FIRST_LEVEL,
    accessories: Sequence[AccessoryRow] = (),
) -> Stats:
    """From the pieces that are its muzzle, its bearing and its base."""
    muzzle, bearing, base = head.row, neck.row, foot.row
    percent = config.quality[mean_quality(head.quality, neck.quality, foot.quality)].energy_percent
    price = (muzzle.price + bearing.price + base.price) * percent // 100
    price = price * upgrade.price_percent // 100
    power = head.grade.damage_multiplier * upgrade.damage_multiplier
    power, damage = power * head.condition, muzzle.damage * power * head.condition
    rate = base.fire_rate * foot.grade.fire_rate_multiplier * muzzle.fire_rate_multiplier
    rate = rate * upgrade.fire_rate_multiplier * foot.condition
    reach = bearing.range_cells * neck.grade.range_multiplier * muzzle.range_multiplier
    reach = reach * upgrade.range_multiplier * neck.condition
    turn = bearing.turn_rate * neck.grade.turn_rate_multiplier * neck.condition
    piercing, stored = muzzle.armour_piercing, base.stored_shots
    for each in accessories:
        price = price * (100 + each.price_percent) // 100
        power *= 1 + each.damage_percent / 100
        damage *= 1 + each.damage_percent / 100
        rate *= 1 + each.fire_rate_percent / 100
        reach *= 1 + each.range_percent / 100
        turn *= 1 + each.turn_percent / 100
        piercing, stored = min(piercing + each.armour_piercing, 1), stored + each.stored_shots
    doses = doses_of(config, head.tags + neck.tags + foot.tags, power)
    return Stats(
        muzzle, bearing, base, price, power, damage, rate, reach, turn, piercing, stored, doses
    )
