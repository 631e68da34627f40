"""What a tower does, worked out from its parts, their qualities, tags, state and its level."""

from functools import lru_cache
from typing import NamedTuple

from components.run.inventory import Assembly
from config.schemas import Config
from config.schemas.defense.rules import Upgrade
from config.schemas.run.parts import BaseRow, BearingRow, ForkRow, MuzzleRow, mean_quality
from systems.defense.abilities.held import TowerAbilities, tower_abilities
from systems.defense.vocabulary.actions.change import Change, Stat
from systems.masteries import mastery_abilities
from systems.parts import Piece, accessories_of, piece_of

_FIRST_LEVEL = Upgrade(price_percent=100, damage_multiplier=1)
MOST_SHOTS, MOST_PRICE, MOST_PELLETS, MOST_RADIUS = 100_000.0, 10**12, 100, 16.0
"""The limits on a tower's stats, however many abilities raise them. Shots are per second."""


class Form(NamedTuple):
    """How far a tower has been upgraded, and which way."""

    level: int = 0
    """Counted from 0."""
    fork: int = 0
    """An index into its muzzle's `forks`. It counts only at the last level."""


class Stats(NamedTuple):
    """A tower's stats in one form, in the tables' units."""

    muzzle: MuzzleRow
    bearing: BearingRow
    base: BaseRow
    price: int
    """The price of a first copy, or of the upgrade to this level."""
    power: float
    """What quality and level multiply its hits and burns by."""
    damage: float
    fire_rate: float
    reach: float
    turn_rate: float
    armour_piercing: float
    stored_shots: int
    pellets: int
    radius: float
    """The radius of its blast or its bullet, or half the width of its beam."""
    abilities: TowerAbilities
    level: int
    fork: ForkRow | None

    @property
    def damage_per_second(self) -> float:
        return self.damage * self.pellets * self.fire_rate


def levels_of(config: Config) -> tuple[Upgrade, ...]:
    return (_FIRST_LEVEL, *config.defense_rules.upgrades)


@lru_cache(maxsize=256)
def forms_of(config: Config) -> tuple[Form, ...]:
    """Every form: each level in turn, and the last once for each fork that any muzzle may have."""
    last = len(config.defense_rules.upgrades)
    forks = max(len(forks_at(config, row, last)) for row in config.defense_muzzle.values())
    return (*map(Form, range(last + 1)), *(Form(last, fork) for fork in range(1, forks)))


def forks_at(config: Config, muzzle: MuzzleRow, level: int) -> tuple[str, ...]:
    """The forks that the upgrade to this level chooses between. Only the last upgrade has any."""
    return muzzle.forks if 0 < level == len(config.defense_rules.upgrades) else ()


@lru_cache(maxsize=256)
def stats_of(config: Config, tower: Assembly, level: int = 0, fork: int = 0) -> Stats:
    head, neck, foot = (piece_of(config, part, tower.conditions) for part in tower.parts)
    given = tuple(name for row in accessories_of(config, tower) for name in row.abilities)
    given += tower.conditions.abilities + mastery_abilities(config, tower.masteries)
    return stats_from(config, head, neck, foot, given, level, fork)


def stats_from(
    config: Config,
    head: Piece,
    neck: Piece,
    foot: Piece,
    given: tuple[str, ...] = (),
    level: int = 0,
    fork: int = 0,
) -> Stats:
    """The stats of a muzzle (`head`), bearing (`neck`) and base (`foot`), with `given`
    abilities."""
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
    names, taken = muzzle.abilities + bearing.abilities + base.abilities + given, None
    for bought in config.defense_rules.upgrades[:level]:
        names += bought.abilities
    if level and (forks := forks_at(config, muzzle, level)):
        taken = config.defense_fork[forks[min(fork, len(forks) - 1)]]
        names += taken.abilities
    tags = tuple(sorted(head.tags + neck.tags + foot.tags))  # so that more towers share an answer
    abilities = tower_abilities(config, tags, names)
    parts = muzzle, bearing, base
    shot = muzzle.armour_piercing, base.stored_shots, muzzle.pellets, muzzle.radius_cells
    stats = Stats(*parts, price, power, damage, rate, reach, turn, *shot, abilities, level, taken)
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
        case Stat.PELLETS:
            return stats._replace(pellets=min(stats.pellets + int(change.add), MOST_PELLETS))
        case Stat.RADIUS:
            return stats._replace(radius=min(stats.radius * times, MOST_RADIUS))
    raise ValueError(f"{change.stat} is no stat of a tower")
