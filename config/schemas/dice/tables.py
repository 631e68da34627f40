"""The tables of Lucky Dice."""

from config.engine.model import Tables
from config.engine.schema.table import Table
from config.schemas.dice.game import BuildingRow, DiceGameRow
from config.schemas.dice.lucky import LuckyResultRow, LuckySetRow, LuckyWeightRow
from config.schemas.dice.modes import LuckyModeRow
from config.schemas.dice.rules import DiceRuleRow, DiceSetRow


class DiceTables(Tables):
    dice_game: Table[DiceGameRow]
    dice_building: Table[BuildingRow]
    dice_set: Table[DiceSetRow]
    dice_rule: Table[DiceRuleRow]
    lucky_set: Table[LuckySetRow]
    lucky_result: Table[LuckyResultRow]
    lucky_weight: Table[LuckyWeightRow]
    lucky_mode: Table[LuckyModeRow]
