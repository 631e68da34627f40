"""The shape of every table. To add one, write its class, list it here and ship its file."""

from dataclasses import dataclass

from config.schemas.defense_battle import BattleRow
from config.schemas.defense_enemy import EnemyRow
from config.schemas.defense_map import MapRow
from config.schemas.defense_rules import DefenseRules
from config.schemas.defense_tower import BaseRow, BearingRow, MuzzleRow, TowerRow
from config.schemas.modes import ModeRow
from config.schemas.table import Table

SCHEMA_VERSION = 1


@dataclass(frozen=True, slots=True)
class Config:
    """Checked, read-only tables. Each field is read from the TOML file of its name."""

    modes: Table[ModeRow]
    defense_rules: DefenseRules
    defense_muzzle: Table[MuzzleRow]
    defense_bearing: Table[BearingRow]
    defense_base: Table[BaseRow]
    defense_tower: Table[TowerRow]
    defense_enemy: Table[EnemyRow]
    defense_map: Table[MapRow]
    defense_battle: Table[BattleRow]
