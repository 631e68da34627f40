"""What a tower does, worked out from its parts, their qualities, tags, state and its level.

Its stacks of tags become doses, which are the effects of its hits. No tag is known here by name.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from components.run.inventory import Assembly
from config.schemas import Config
from config.schemas.defense.rules import Upgrade
from config.schemas.run.goods import AccessoryRow
from config.schemas.run.parts import BaseRow, BearingRow, MuzzleRow
from config.schemas.run.tags import EffectKind, Parameters
from systems.parts import Piece, accessories_of, mean_quality, piece_of

_FIRST_LEVEL = Upgrade(price_percent=100, damage_multiplier=1)


class Dose(NamedTuple):
    """An effect at some strength. The fields after the first are the tables' `Parameters`."""

    kind: EffectKind
    chance: float = 0.0
    bonus: float = 0.0
    below_share: float = 0.0
    burn_per_second: float = 0.0
    slow_share: float = 0.0
    seconds: float = 0.0
    extra_seconds: float = 0.0
    frost_percent: int = 0
    freeze_seconds: float = 0.0
    immune_seconds: float = 0.0
    share: float = 0.0
    cells: float = 0.0
    jumps: int = 0


_TURNS = {kind: turn for turn, kind in enumerate(EffectKind)}
_BURN, _STOKE = EffectKind.BURN, EffectKind.STOKE
_NEED_ANOTHER = dict.fromkeys((_STOKE, EffectKind.SPREAD, EffectKind.BURST), _BURN)
_NEED_ANOTHER[EffectKind.FREEZE] = EffectKind.SLOW
_PARAMETERS = tuple(Parameters.model_fields)


@lru_cache(maxsize=1024)
def dose_of(config: Config, tag: str, stacks: int, power: float = 1.0) -> Dose:
    """One tag, taken alone."""
    row = config.tag_config[tag]
    first, step = vars(row.first), vars(row.per_stack)
    values = {name: first[name] + step[name] * (stacks - 1) for name in _PARAMETERS}
    dose = Dose(row.effect, **values)
    return dose._replace(
        chance=min(dose.chance, 1),
        below_share=min(dose.below_share, 1),
        burn_per_second=dose.burn_per_second * power,
        slow_share=min(dose.slow_share, 1 - config.defense_rules.slow_floor_share),
    )


@lru_cache(maxsize=1024)
def doses_of(config: Config, tags: tuple[str, ...], power: float) -> tuple[Dose, ...]:
    """In the order of acting, from a tag for each stack. Stokes are worked into the burns."""
    doses = [dose_of(config, tag, tags.count(tag), power) for tag in sorted(set(tags))]
    doses.sort(key=lambda dose: _TURNS[dose.kind])
    if not (kinds := {dose.kind for dose in doses}).isdisjoint(_NEED_ANOTHER):
        stokes = [dose for dose in doses if dose.kind is _STOKE]
        implied = [_implied(d) for d in doses if _NEED_ANOTHER.get(d.kind, d.kind) not in kinds]
        doses = [_stoked(dose, stokes) for dose in doses if dose.kind is not _STOKE] + implied
        doses.sort(key=lambda dose: _TURNS[dose.kind])
    return tuple(doses)


def _implied(dose: Dose) -> Dose:
    """The burn or the slow that it brings, on a tower that has none."""
    kind, burn, slow = _NEED_ANOTHER[dose.kind], dose.burn_per_second, dose.slow_share
    return Dose(kind, burn_per_second=burn, slow_share=slow, seconds=dose.seconds)


def _stoked(dose: Dose, stokes: list[Dose]) -> Dose:
    for stoke in stokes if dose.kind is _BURN else ():
        burn = dose.burn_per_second * (1 + stoke.bonus)
        dose = dose._replace(burn_per_second=burn, seconds=dose.seconds + stoke.extra_seconds)
    return dose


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

    @property
    def damage_per_second(self) -> float:
        return self.damage * self.muzzle.pellets * self.fire_rate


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
