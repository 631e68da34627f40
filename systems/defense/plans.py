"""A battle as it will really be fought: its row, under the mode, difficulty, theme and rank."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from components.defense.battle import Battle, Energy
from components.run.inventory import Sortie
from components.run.progress import Run
from config.engine.schema.progress import Place
from config.engine.schema.table import Table
from config.schemas import Config
from config.schemas.defense.battle import BattleRow, SquadPlan
from config.schemas.defense.enemy import EnemyRow
from config.schemas.run.modes import NodeKind
from config.schemas.run.stats import Stat
from ecs.game import TICKS_PER_SECOND, Refusal
from ecs.world import World
from systems.holdings import stat
from systems.run.stages import nodes_ahead
from systems.setting import difficulty_of, mode_row


class Wave(NamedTuple):
    squads: tuple[SquadPlan, ...]
    hp_multiplier: float


@dataclass(frozen=True, eq=False)
class Plan:
    """While it is cached, it is the same object. Its figures may pass the ranges of any row."""

    table_row: BattleRow
    """As the table has it. The fields below take the place of those of their names."""
    waves: tuple[Wave, ...]
    hp_multiplier: float
    gold: int
    enemies: Table[EnemyRow]


def plan_for(world: World, config: Config, row: BattleRow, elite: bool) -> Plan:
    scale = mode_row(world, config).hp_multiplier * difficulty_of(world, config).hp_percent / 100
    scale *= max(stat(world, config, Stat.WAVE_HEALTH, 100), 1) / 100
    return _plan(config, row.key, world.single(Run).theme, scale, elite)


@lru_cache(maxsize=64)
def _plan(config: Config, place: Place, theme_id: str | None, scale: float, elite: bool) -> Plan:
    row, enemies = config.defense_battle[place], config.defense_enemy
    gold = row.gold
    if elite:
        rank = config.feature_rules.elite
        scale, gold = scale * rank.hp_multiplier, gold * (100 + rank.gold_percent) // 100
    if theme_id:
        theme = config.theme[theme_id]
        scale *= theme.hp_multiplier
        if heat := theme.heat:
            enemies = Table(_fireproofed(config, e, heat.fire_resist) for e in enemies.values())
    return Plan(row, _waves(config, row, theme_id), row.hp_multiplier * scale, gold, enemies)


def stand_ins(config: Config, theme: str | None) -> dict[str, str]:
    """By enemy, the one that takes over its squads in a land."""
    return {
        each.stands_in.enemy: name
        for name, each in config.defense_enemy.items()
        if each.stands_in and each.stands_in.theme == theme
    }


def _waves(config: Config, row: BattleRow, theme: str | None) -> tuple[Wave, ...]:
    """With the enemies that stand in for others in that theme."""
    swaps = stand_ins(config, theme)

    def swapped(squad: SquadPlan) -> SquadPlan:
        return squad.changed(config, enemy=swaps[squad.enemy]) if squad.enemy in swaps else squad

    return tuple(Wave(tuple(map(swapped, wave.squads)), wave.hp_multiplier) for wave in row.waves)


def _fireproofed(config: Config, row: EnemyRow, least: float) -> EnemyRow:
    if not 0 <= row.resist.fire < least:
        return row
    return row.changed(config, resist=row.resist.changed(config, fire=least))


def battle_plan(world: World, config: Config) -> Plan:
    battle = world.single(Battle)
    row = config.defense_battle.resolve(battle.level_index, battle.node_depth)
    return plan_for(world, config, row, world.single(Sortie).elite)


def next_battle(world: World, config: Config, lane: int | None = None) -> Plan | None:
    for place, kind in nodes_ahead(world, config, lane):
        if kind.is_battle:
            row = config.defense_battle.locate(*place)[0]
            return plan_for(world, config, row, kind is NodeKind.ELITE)
    return None


def why_not_afford(world: World, price: int) -> Refusal | None:
    lacking = price - world.single(Energy).amount
    return Refusal("defense.no_energy", {"lacking": lacking}) if lacking > 0 else None


def kind_numbers(config: Config) -> dict[str, int]:
    return {name: number for number, name in enumerate(config.defense_enemy)}


def whole_ticks(seconds: float) -> int:
    """The nearest number of ticks, but at least one for any time at all."""
    return max(round(seconds * TICKS_PER_SECOND), int(seconds > 0))
