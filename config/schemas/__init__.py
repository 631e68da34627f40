"""The shape of every table. To add one, write its class, name it here and ship its file."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any, get_args, get_type_hints

from config.engine.schema.progress import ProgressTable
from config.engine.schema.table import Section, Table
from config.schemas.defense.battle import BattleRow
from config.schemas.defense.enemy import EnemyRow
from config.schemas.defense.map import MapRow
from config.schemas.defense.rules import DefenseRules
from config.schemas.defense.tags import TagBudgetRow, TagConfigRow, TagRow
from config.schemas.defense.tower import BaseRow, BearingRow, MuzzleRow, TowerRow
from config.schemas.dice.game import BuildingRow, DiceGameRow
from config.schemas.dice.lucky import LuckyResultRow, LuckySetRow, LuckyWeightRow
from config.schemas.dice.modes import LuckyModeRow
from config.schemas.dice.register import DiceMode
from config.schemas.dice.rules import DiceRuleRow, DiceSetRow
from config.schemas.run.event import EventRow
from config.schemas.run.features import FeatureRules
from config.schemas.run.goods import AccessoryRow, ItemRow, ShopRules
from config.schemas.run.hero import DelveRow, Hero
from config.schemas.run.meta import Meta
from config.schemas.run.modes import ModeRow
from config.schemas.run.quality import LootRow, QualityRow
from config.schemas.run.themes import ThemeRow
from config.schemas.sweep.actions import ActionEconomy
from config.schemas.sweep.board import AuxItemRow, BoardGenRow, VariationRow
from config.schemas.sweep.enemy import DifficultyRow, SweepEnemyRow
from config.schemas.sweep.reward import RewardConfig, RewardRow
from config.schemas.sweep.settlement import Settlement, StatusEffectRow

GAMES = ("defense", "sweep", "dice")
"""Each has a folder of this name in every layer."""


def registered(layer: str) -> dict[str, Any]:
    """By game, what it brings to a layer: the `ENTRY` of its `register` module there."""
    return {game: import_module(f"{layer}.{game}.register").ENTRY for game in GAMES}


class Mode(DiceMode, ModeRow):
    """The kinds of run."""


@dataclass(frozen=True, slots=True)
class Config:
    """Checked, read-only tables. Each field is read from the TOML file of its name."""

    modes: Table[Mode]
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
