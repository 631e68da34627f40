"""The shape of every table. To add one, write its class, name it here and ship its file."""

from dataclasses import dataclass
from typing import get_args, get_type_hints

from config.schemas.defense_battle import BattleRow
from config.schemas.defense_enemy import EnemyRow
from config.schemas.defense_map import MapRow
from config.schemas.defense_rules import DefenseRules
from config.schemas.defense_tower import BaseRow, BearingRow, MuzzleRow, TowerRow
from config.schemas.delve import DelveRow
from config.schemas.dice_game import BuildingRow, DiceGameRow
from config.schemas.dice_lucky import LuckyResultRow, LuckySetRow, LuckyWeightRow
from config.schemas.dice_modes import LuckyModeRow
from config.schemas.dice_rules import DiceRuleRow, DiceSetRow
from config.schemas.event import EventRow
from config.schemas.features import FeatureRules
from config.schemas.goods import AccessoryRow, ItemRow
from config.schemas.meta import Meta
from config.schemas.modes import ModeRow
from config.schemas.progress import ProgressTable
from config.schemas.quality import LootRow, QualityRow
from config.schemas.shop import ShopRules
from config.schemas.sweep_actions import ActionEconomy, Hero
from config.schemas.sweep_board import AuxItemRow, BoardGenRow, VariationRow
from config.schemas.sweep_enemy import DifficultyRow, SweepEnemyRow
from config.schemas.sweep_reward import RewardConfig, RewardRow
from config.schemas.sweep_settlement import Settlement, StatusEffectRow
from config.schemas.table import Section, Table
from config.schemas.tags import TagBudgetRow, TagConfigRow, TagRow
from config.schemas.themes import ThemeRow


@dataclass(frozen=True, slots=True)
class Config:
    """Checked, read-only tables. Each field is read from the TOML file of its name."""

    modes: Table[ModeRow]
    meta: Meta
    feature_rules: FeatureRules
    theme: Table[ThemeRow]
    delve: ProgressTable[DelveRow]
    item: Table[ItemRow]
    accessory: Table[AccessoryRow]
    event: Table[EventRow]
    shop: ShopRules
    loot: ProgressTable[LootRow]
    quality: Table[QualityRow]
    tag: Table[TagRow]
    rarity_tag_budget: Table[TagBudgetRow]
    tag_config: Table[TagConfigRow]

    defense_rules: DefenseRules
    defense_muzzle: Table[MuzzleRow]
    defense_bearing: Table[BearingRow]
    defense_base: Table[BaseRow]
    defense_tower: Table[TowerRow]
    defense_enemy: Table[EnemyRow]
    defense_map: Table[MapRow]
    defense_battle: ProgressTable[BattleRow]

    hero: Hero
    action_economy: ActionEconomy
    board_gen: ProgressTable[BoardGenRow]
    variation: Table[VariationRow]
    aux_item: Table[AuxItemRow]
    enemy: ProgressTable[SweepEnemyRow]
    difficulty: ProgressTable[DifficultyRow]
    status_effect: Table[StatusEffectRow]
    settlement: Settlement
    reward: Table[RewardRow]
    reward_config: RewardConfig

    dice_game: Table[DiceGameRow]
    dice_building: Table[BuildingRow]
    dice_set: Table[DiceSetRow]
    dice_rule: Table[DiceRuleRow]
    lucky_set: Table[LuckySetRow]
    lucky_result: Table[LuckyResultRow]
    lucky_weight: Table[LuckyWeightRow]
    lucky_mode: Table[LuckyModeRow]

    # By identity, so that a cache of what follows from tables never compares them whole.
    __hash__ = object.__hash__


SCHEMAS: dict[str, type[Section]] = {
    name: (get_args(hint) or (hint,))[0] for name, hint in get_type_hints(Config).items()
}
"""For each table, the schema of its rows, or of its one row."""


def file_of(table: str) -> str:
    return f"{table}.toml"
