"""The kinds of node that Defense plays, and its tables."""

from config.engine.model import Tables
from config.engine.schema.progress import ProgressTable
from config.engine.schema.table import Table
from config.schemas.defense.affix import AffixRow
from config.schemas.defense.battle import BattleRow
from config.schemas.defense.enemy import EnemyRow
from config.schemas.defense.formation import FormationRow
from config.schemas.defense.map import MapRow
from config.schemas.defense.rules import DefenseRules
from config.schemas.run.modes import NodeKind

ENTRY = (NodeKind.BATTLE, NodeKind.ELITE, NodeKind.BOSS)


class DefenseTables(Tables):
    defense_rules: DefenseRules
    defense_enemy: Table[EnemyRow]
    defense_formation: Table[FormationRow]
    defense_affix: Table[AffixRow]
    defense_map: Table[MapRow]
    defense_battle: ProgressTable[BattleRow]
