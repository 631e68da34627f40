"""A battle as it will be fought: its row, changed by the run's rules, its land and its seed."""

import math
from dataclasses import dataclass
from functools import lru_cache

from components.defense.battle import Battle
from components.run.inventory import Sortie
from components.run.progress import Muster, Run
from config.engine.schema.progress import Place
from config.engine.schema.table import Table
from config.schemas import Config
from config.schemas.defense.affix import AffixRow
from config.schemas.defense.battle import BattleRow
from config.schemas.defense.enemy import EnemyRow
from config.schemas.run.modes import NodeKind
from config.schemas.run.stats import Stat
from ecs.world import World
from systems.defense.enemies.variants import enemies_under, stand_ins
from systems.defense.waves.drawing import Wave, draw_waves
from systems.defense.waves.muster import Purpose, affixes_at, boss_in, draws_for, muster_of
from systems.holdings import stat
from systems.run.stages import nodes_ahead
from systems.setting import difficulty_of, mode_row


@dataclass(frozen=True, eq=False)
class Plan:
    """Plans are cached, and compared by identity. Their figures may exceed a row's usual ranges."""

    table_row: BattleRow
    """The row as the table has it. The fields below override its fields of the same names."""
    waves: tuple[Wave, ...]
    hp_multiplier: float
    gold: int
    enemies: Table[EnemyRow]
    affixes: tuple[AffixRow, ...]
    boss: EnemyRow | None
    """The level's boss, if one of the waves brings it."""
    abilities: tuple[str, ...]
    """The abilities that come from its land, its being elite, and its affixes."""


def plan_at(world: World, config: Config, place: Place, elite: bool) -> Plan:
    """The plan of a battle in the level that the run is in."""
    land, scale = world.single(Run).theme, _scale(world, config)
    return _plan(config, place, land, muster_of(world), scale, elite)


def battle_plan(world: World, config: Config) -> Plan:
    """The plan of the latest battle, even once the run has moved on to another level."""
    battle, elite = world.single(Battle), world.single(Sortie).elite
    place = battle.level_index, battle.node_depth
    return _plan(config, place, battle.land, battle.muster, _scale(world, config), elite)


def next_battle(world: World, config: Config, lane: int | None = None) -> Plan | None:
    """The plan of the next battle. None if there is none, or its level has yet to be drawn."""
    for place, kind in nodes_ahead(world, config, lane):
        if world.has(Muster) and place[0] > world.single(Run).level_index:
            return None
        if kind.is_battle:
            return plan_at(world, config, place, kind is NodeKind.ELITE)
    return None


def _scale(world: World, config: Config) -> float:
    scale = mode_row(world, config).hp_multiplier * difficulty_of(world, config).hp_percent / 100
    return scale * (max(stat(world, config, Stat.WAVE_HEALTH, 100), 1) / 100)


@lru_cache(maxsize=64)
def _plan(
    config: Config, place: Place, land: str | None, muster: Muster, scale: float, elite: bool
) -> Plan:
    row, depth = config.defense_battle.locate(*place)[0], place[1]
    gold, affix_count, lent = row.gold, row.affixes, config.theme[land].abilities if land else ()
    if elite:
        rank = config.feature_rules.elite
        scale, gold = scale * rank.hp_multiplier, gold * (100 + rank.gold_percent) // 100
        affix_count, lent = affix_count + rank.affixes, lent + rank.abilities
    if land:
        scale *= config.theme[land].hp_multiplier
    affixes, boss = (
        affixes_at(config, muster, depth, elite, affix_count),
        boss_in(config, muster, land),
    )
    enemies = enemies_under(config, land, tuple(each.affix_id for each in affixes))
    draws, swaps = draws_for(muster, Purpose.WAVES, depth, elite), stand_ins(config, land)
    waves = draw_waves(config, row, place, land, boss, draws)
    return Plan(
        table_row=row,
        waves=tuple(_with_stand_ins(wave, swaps) for wave in waves),
        hp_multiplier=row.hp_multiplier * scale * math.prod(e.hp_multiplier for e in affixes),
        gold=gold,
        enemies=enemies,
        affixes=affixes,
        boss=enemies[boss.enemy_id] if boss and any(wave.boss for wave in row.waves) else None,
        abilities=lent + tuple(name for each in affixes for name in each.abilities),
    )


def _with_stand_ins(wave: Wave, swaps: dict[str, str]) -> Wave:
    squads = (
        squad.model_copy(update={"enemy": swaps[squad.enemy]}) if squad.enemy in swaps else squad
        for squad in wave.squads
    )
    return wave._replace(squads=tuple(squads))


def kind_numbers(config: Config) -> dict[str, int]:
    return {name: number for number, name in enumerate(config.defense_enemy)}
