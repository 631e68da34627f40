"""The arithmetic of a settlement, in whole numbers. The forecast does the same sums."""

from typing import NamedTuple

from components.sweep.fight import HERO, Foe, Round, Status
from components.sweep.log import Deed
from config.schemas import Config
from config.schemas.sweep.enemy import Beat, Kind
from config.schemas.sweep.settlement import EffectPool
from ecs.world import World
from systems.sweep.combat.fighters import armour_of, kind_of
from systems.sweep.combat.stats import Stats, Waiver
from systems.sweep.combat.statuses import pool, statuses_of


class Blow(NamedTuple):
    deed: Deed
    damage: int
    terms: tuple[int, ...]


def can_be_weakened(stats: Stats, foe: Foe) -> bool:
    return not foe.immune_rounds or Waiver.IMMUNITY in stats.waived


def would_weaken(world: World, stats: Stats, foe: Foe, locked: int) -> bool:
    earned = locked >= stats.weaken_flags and not world.single(Round).mistakes
    return earned and can_be_weakened(stats, foe)


def hero_blows(world: World, config: Config, stats: Stats, foe: Foe, damage_b: int) -> list[Blow]:
    offense = 100 + pool(config, statuses_of(world, HERO), EffectPool.HERO_OFFENSE)
    matrix, armour = config.settlement.armor_effectiveness, armour_of(world, config, foe)
    this_round, blows = world.single(Round), []
    for deed, amount, line in (
        (Deed.BASE, stats.attack, matrix.base),
        (Deed.DAMAGE_A, this_round.damage_a + this_round.heat, matrix.dmg_a),
        (Deed.DAMAGE_B, damage_b, matrix.dmg_b),
    ):
        share: int = max(getattr(line, armour), line.none * (Waiver.ARMOUR in stats.waived))
        blows.append(Blow(deed, amount * offense * share // (100 * 100), (amount, offense, share)))
    return blows


def beat_in(row: Kind, foe: Foe, round_number: int) -> Beat:
    """The beat that an enemy plays in a round. One that has just been summoned only charges."""
    played = round_number - foe.first_round
    return row.pattern[played % len(row.pattern)] if played >= 0 else Beat.CHARGE


def beat_damage(row: Kind, atk: int, beat: Beat) -> int:
    return atk * (row.heavy_multiplier if beat is Beat.HEAVY else beat is Beat.ATTACK)


def beats_ahead(row: Kind, foe: Foe, round_number: int) -> list[tuple[Beat, int]]:
    """The beats of this round and the next two, each with its damage before any status."""
    beats = (beat_in(row, foe, round_number + ahead) for ahead in (0, 1, 2))
    return [(beat, beat_damage(row, foe.atk, beat)) for beat in beats]


def enemy_blow(world: World, config: Config, foe: Foe, statuses: list[Status]) -> Blow:
    row = kind_of(world, config, foe)
    beat = beat_in(row, foe, world.single(Round).number)
    amount, flat = beat_damage(row, foe.atk, beat), pool(config, statuses, EffectPool.FLAT_ATTACH)
    output = 100 + pool(config, statuses, EffectPool.ENEMY_OUTPUT)
    defense = 100 + pool(config, statuses_of(world, HERO), EffectPool.HERO_DEFENSE)
    damage = amount * output * defense // (100 * 100) + flat
    return Blow(Deed(beat), damage, (amount, output, defense, flat))
