"""The arithmetic of a settlement, in whole numbers. The forecast does the same sums."""

from typing import NamedTuple

from components.sweep.board import Cells, Mark
from components.sweep.fight import HERO, Foe, Round, Status
from components.sweep.log import Deed
from config.schemas import Config
from config.schemas.sweep.enemy import Beat, SweepEnemyRow
from config.schemas.sweep.settlement import WEAKEN, EffectPool
from ecs.world import World
from systems.sweep.board.sight import marked
from systems.sweep.combat.fighters import enemy_row, foes, living, target
from systems.sweep.combat.statuses import pool, statuses_of, with_status


class Blow(NamedTuple):
    deed: Deed
    damage: int
    terms: tuple[int, ...]


class Forecast(NamedTuple):
    """The round if it ended now, and every flag proved right."""

    flags: int
    """Those that would have locked in this round."""
    weakens: bool
    blows: list[Blow]
    target: int
    kills: bool
    beats: dict[int, Blow]
    """By the number of each living enemy. A target that is killed does not play its own."""

    @property
    def dealt(self) -> int:
        return sum(blow.damage for blow in self.blows)

    @property
    def taken(self) -> int:
        played = (b for n, b in self.beats.items() if not (self.kills and n == self.target))
        return sum(blow.damage for blow in played)

    @property
    def wins(self) -> bool:
        return self.kills and len(self.beats) == 1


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


def forecast(world: World, config: Config) -> Forecast:
    this_round, aimed_at = world.single(Round), target(world)
    unjudged = len(marked(world.single(Cells), Mark.FLAG))
    flags = this_round.locked + unjudged
    weakens = would_weaken(world, config, flags)
    damage_b = this_round.damage_b + unjudged * config.settlement.damage_b_per_flag
    blows = hero_blows(world, config, damage_b)
    kills = sum(blow.damage for blow in blows) >= foes(world)[aimed_at].hp
    beats = {}
    for number in living(world):
        statuses = statuses_of(world, number)
        if number == aimed_at and weakens:
            statuses = with_status(statuses, number, config.status_effect[WEAKEN])
        beats[number] = enemy_blow(world, config, foes(world)[number], statuses)
    return Forecast(flags, weakens, blows, aimed_at, kills, beats)
