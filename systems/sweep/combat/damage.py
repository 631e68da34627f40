"""The arithmetic of a settlement, in whole numbers. The forecast does the same sums."""

from typing import NamedTuple

from components.sweep.fight import HERO, Foe, Round, Status
from components.sweep.log import Deed
from config.schemas import Config
from config.schemas.sweep.enemy import Beat, SweepEnemyRow
from config.schemas.sweep.settlement import EffectPool
from ecs.world import World
from systems.sweep.combat.fighters import enemy_row, foes, target
from systems.sweep.combat.statuses import pool, statuses_of


class Blow(NamedTuple):
    deed: Deed
    damage: int
    terms: tuple[int, ...]


def would_weaken(world: World, config: Config, locked: int) -> bool:
    earned = locked >= config.settlement.weaken_flags and not world.single(Round).mistakes
    return earned and not foes(world)[target(world)].immune_rounds


def hero_blows(world: World, config: Config, damage_b: int) -> list[Blow]:
    offense = 100 + pool(config, statuses_of(world, HERO), EffectPool.HERO_OFFENSE)
    matrix, armour = config.settlement.armor_effectiveness, enemy_row(world, config).armor_type
    blows = []
    for deed, amount, line in (
        (Deed.BASE, config.hero.atk, matrix.base),
        (Deed.DAMAGE_A, world.single(Round).damage_a, matrix.dmg_a),
        (Deed.DAMAGE_B, damage_b, matrix.dmg_b),
    ):
        share: int = getattr(line, armour)
        blows.append(Blow(deed, amount * offense * share // (100 * 100), (amount, offense, share)))
    return blows


def beat_in(row: SweepEnemyRow, round_number: int) -> Beat:
    return row.pattern[(round_number - 1) % len(row.pattern)]


def beat_damage(row: SweepEnemyRow, atk: int, beat: Beat) -> int:
    return atk * {Beat.ATTACK: 1, Beat.CHARGE: 0, Beat.HEAVY: row.heavy_multiplier}[beat]


def beats_ahead(row: SweepEnemyRow, atk: int, round_number: int) -> list[tuple[Beat, int]]:
    """Those of this round and the next two, each with its damage before any status."""
    beats = (beat_in(row, round_number + ahead) for ahead in (0, 1, 2))
    return [(beat, beat_damage(row, atk, beat)) for beat in beats]


def enemy_blow(world: World, config: Config, foe: Foe, statuses: list[Status]) -> Blow:
    row = enemy_row(world, config)
    beat = beat_in(row, world.single(Round).number)
    amount, flat = beat_damage(row, foe.atk, beat), pool(config, statuses, EffectPool.FLAT_ATTACH)
    output = 100 + pool(config, statuses, EffectPool.ENEMY_OUTPUT)
    defense = 100 + pool(config, statuses_of(world, HERO), EffectPool.HERO_DEFENSE)
    damage = amount * output * defense // (100 * 100) + flat
    return Blow(Deed(beat), damage, (amount, output, defense, flat))
