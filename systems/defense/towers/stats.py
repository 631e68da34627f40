"""What a tower does, worked out from its parts, their qualities, tags, state and its level."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from components.run.inventory import Assembly
from config.schemas import Config
from config.schemas.defense.rules import Upgrade
from config.schemas.run.goods import AccessoryRow
from config.schemas.run.parts import BaseRow, BearingRow, MuzzleRow, mean_quality
from systems.defense.abilities.held import TowerAbilities, tower_abilities
from systems.defense.vocabulary.actions.change import Change, Stat
from systems.parts import Piece, accessories_of, piece_of

_FIRST_LEVEL = Upgrade(price_percent=100, damage_multiplier=1)
MOST_SHOTS, MOST_PRICE = 100_000.0, 10**12
"""A second, and for a tower, however many abilities raise them."""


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
    abilities: TowerAbilities

    @property
    def damage_per_second(self) -> float:
        return self.damage * self.muzzle.pellets * self.fire_rate


def levels_of(config: Config) -> tuple[Upgrade, ...]:
    return (_FIRST_LEVEL, *config.defense_rules.upgrades)


@lru_cache(maxsize=256)
def stats_of(config: Config, tower: Assembly, level: int = 0) -> Stats:
    head, neck, foot = (piece_of(config, part, tower.conditions) for part in tower.parts)
    return stats_from(config, head, neck, foot, level, accessories_of(config, tower))


def stats_from(
    config: Config,
    head: Piece,
    neck: Piece,
    foot: Piece,
    level: int = 0,
    accessories: Sequence[AccessoryRow] = (),
) -> Stats:
    """From the pieces that are its muzzle, its bearing and its base."""
    muzzle, bearing, base, upgrade = head.row, neck.row, foot.row, levels_of(config)[level]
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
    names = muzzle.abilities + bearing.abilities + base.abilities
    for accessory in accessories:
        names += accessory.abilities
    for bought in config.defense_rules.upgrades[:level]:
        names += bought.abilities
    abilities = tower_abilities(config, head.tags + neck.tags + foot.tags, names)
    piercing, stored = muzzle.armour_piercing, base.stored_shots
    stats = Stats(
        muzzle, bearing, base, price, power, damage, rate, reach, turn, piercing, stored, abilities
    )
    for change in abilities.changes:
        stats = _changed(stats, change)
    return stats


def _changed(stats: Stats, change: Change) -> Stats:
    times = 1 + change.percent / 100
    match change.stat:
        case Stat.DAMAGE:
            return stats._replace(power=stats.power * times, damage=stats.damage * times)
        case Stat.FIRE_RATE:
            return stats._replace(fire_rate=min(stats.fire_rate * times, MOST_SHOTS))
        case Stat.RANGE:
            return stats._replace(reach=stats.reach * times)
        case Stat.TURN:
            return stats._replace(turn_rate=stats.turn_rate * times)
        case Stat.PRICE:
            return stats._replace(
                price=min(int(stats.price * (100 + change.percent) // 100), MOST_PRICE)
            )
        case Stat.ARMOUR_PIERCING:
            return stats._replace(armour_piercing=min(stats.armour_piercing + change.add, 1))
        case Stat.STORED_SHOTS:
            return stats._replace(stored_shots=stats.stored_shots + int(change.add))
    raise ValueError(f"{change.stat} is no stat of a tower")
