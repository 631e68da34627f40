"""The tables of the run, which joins the games."""

from config.engine.model import Tables
from config.engine.schema.progress import ProgressTable
from config.engine.schema.table import Table
from config.schemas.run.abilities import BattleAbility, StatusRow
from config.schemas.run.event import EventRow
from config.schemas.run.features import FeatureRules
from config.schemas.run.goods import AccessoryRow, ItemRow, ShopRules
from config.schemas.run.hero import DelveRow, Hero
from config.schemas.run.holdings import KitRow, LadderRow, RelicRow
from config.schemas.run.meta import Meta
from config.schemas.run.modes import ModeRow
from config.schemas.run.parts import BaseRow, BearingRow, ForkRow, MuzzleRow, TowerRow
from config.schemas.run.quality import LootRow, QualityRow
from config.schemas.run.run_abilities import RunAbilityRow
from config.schemas.run.tags import TagBudgetRow, TagConfigRow, TagRow
from config.schemas.run.theme import ThemeRow


class RunTables(Tables):
    modes: Table[ModeRow]
    run_ability: Table[RunAbilityRow]
    relic: Table[RelicRow]
    kit: Table[KitRow]
    ladder: Table[LadderRow]
    meta: Meta
    hero: Hero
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
    ability: Table[BattleAbility]
    status: Table[StatusRow]
    defense_muzzle: Table[MuzzleRow]
    defense_fork: Table[ForkRow]
    defense_bearing: Table[BearingRow]
    defense_base: Table[BaseRow]
    defense_tower: Table[TowerRow]
