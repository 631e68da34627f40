"""The kinds of node that Sweep plays, and its tables."""

from config.engine.model import Tables
from config.engine.schema.progress import ProgressTable
from config.engine.schema.table import Table
from config.schemas.run.modes import NodeKind
from config.schemas.sweep.abilities import SweepAbilityRow
from config.schemas.sweep.aids import AuxItemRow
from config.schemas.sweep.board import BoardGenRow
from config.schemas.sweep.enemy import BestiaryRow, DifficultyRow, SweepEnemyRow
from config.schemas.sweep.reward import RewardConfig, RewardRow
from config.schemas.sweep.settlement import ActionEconomy, Settlement, StatusEffectRow
from config.schemas.sweep.variation import BiomeRow, VariationRow

ENTRY = (NodeKind.DELVE, NodeKind.DELVE_ELITE, NodeKind.DELVE_BOSS)


class SweepTables(Tables):
    action_economy: ActionEconomy
    board_gen: ProgressTable[BoardGenRow]
    variation: Table[VariationRow]
    biome: Table[BiomeRow]
    aux_item: Table[AuxItemRow]
    enemy: ProgressTable[SweepEnemyRow]
    bestiary: Table[BestiaryRow]
    difficulty: ProgressTable[DifficultyRow]
    status_effect: Table[StatusEffectRow]
    settlement: Settlement
    reward: Table[RewardRow]
    reward_config: RewardConfig
    sweep_ability: Table[SweepAbilityRow]
