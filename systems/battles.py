"""A battle as it will really be fought: its row, under the mode, difficulty, theme and rank."""

from dataclasses import dataclass
from functools import lru_cache

from components.run.progress import Run
from config.engine.schema.progress import Place
from config.engine.schema.table import Table
from config.schemas import Config
from config.schemas.defense.battle import BattleRow, SquadPlan, WavePlan
from config.schemas.defense.enemy import EnemyRow
from ecs.world import World
from systems.setting import difficulty_of, mode_row


@dataclass(frozen=True, eq=False)
class Plan:
    """The run and the battle both ask for it. While it is cached, it is the same object."""

    row: BattleRow
    """With its maps, health, gold and squads changed to suit."""
    enemies: Table[EnemyRow]


def plan_for(world: World, config: Config, row: BattleRow, elite: bool) -> Plan:
    scale = mode_row(world, config).hp_multiplier * difficulty_of(world, config).hp_percent / 100
    return _plan(config, row.key, world.single(Run).theme, scale, elite)


@lru_cache(maxsize=64)
def _plan(config: Config, place: Place, theme_id: str | None, scale: float, elite: bool) -> Plan:
    row, enemies, changes = config.defense_battle[place], config.defense_enemy, dict[str, object]()
    if elite:
        rank = config.feature_rules.elite
        scale *= rank.hp_multiplier
        changes["gold"] = row.gold * (100 + rank.gold_percent) // 100
    if theme_id:
        theme = config.theme[theme_id]
        scale *= theme.hp_multiplier
        maps = tuple(name for name, each in config.defense_map.items() if each.theme == theme_id)
        changes |= {"maps": maps or row.maps, "waves": _with_stand_ins(row, enemies, theme_id)}
        if theme.heat:
            enemies = Table(_fireproofed(each, theme.heat.fire_resist) for each in enemies.values())
    return Plan(
        row.model_copy(update=changes | {"hp_multiplier": row.hp_multiplier * scale}), enemies
    )


def _with_stand_ins(row: BattleRow, enemies: Table[EnemyRow], theme: str) -> tuple[WavePlan, ...]:
    swaps = {
        each.stands_in.enemy: name
        for name, each in enemies.items()
        if each.stands_in and each.stands_in.theme == theme
    }

    def swapped(squad: SquadPlan) -> SquadPlan:
        return squad.model_copy(update={"enemy": swaps.get(squad.enemy, squad.enemy)})

    return tuple(w.model_copy(update={"squads": tuple(map(swapped, w.squads))}) for w in row.waves)


def _fireproofed(row: EnemyRow, least: float) -> EnemyRow:
    if not 0 <= row.resist.fire < least:
        return row
    return row.model_copy(update={"resist": row.resist.model_copy(update={"fire": least})})
