"""The kinds of node that Dice plays, what a mode says about them, and its tables."""

from collections.abc import Iterator
from typing import Annotated

from config.engine.abilities.holding import MOST_HELD, HeldAs
from config.engine.diagnostics import Category, Problem
from config.engine.model import Tables
from config.engine.schema.fields import Name, RefersTo
from config.engine.schema.table import Table, about, listed, rule
from config.schemas.dice.charms import CHARM, CharmRow, DiceAbilityRow
from config.schemas.dice.game import BuildingRow, DiceGameRow
from config.schemas.dice.lucky import LuckyResultRow, LuckySetRow, LuckyWeightRow
from config.schemas.dice.modes import LuckyModeRow
from config.schemas.dice.rival import RivalRow
from config.schemas.dice.rules import DiceRuleRow, DiceSetRow
from config.schemas.run.holdings import Holding
from config.schemas.run.modes import ModeRow, NodeKind

ENTRY = (NodeKind.HARBOUR, NodeKind.DEN)


class DiceMode(ModeRow):
    dice_game: Annotated[Name | None, RefersTo("dice_game")] = about(
        "The game that is played at a harbour or a den.", None
    )

    @rule
    def _harbours_have_dice(self, config: object) -> Iterator[Problem]:
        """A mode with a harbour or a den names a `dice_game`."""
        if "dice" in self.games and not self.dice_game:
            message = "its dice have no game to play; name a row of dice_game.toml in dice_game"
            yield Problem(Category.CROSS_FIELD, ("nodes",), message)


class DiceHolding(Holding):
    dice_abilities: Annotated[tuple[Name, ...], RefersTo("dice_ability"), HeldAs((CHARM,))] = (
        listed("Abilities that act in a game of Dice, as a charm's do.", 0, MOST_HELD)
    )


class DiceTables(Tables):
    dice_game: Table[DiceGameRow]
    dice_building: Table[BuildingRow]
    dice_rival: Table[RivalRow]
    dice_set: Table[DiceSetRow]
    dice_rule: Table[DiceRuleRow]
    dice_charm: Table[CharmRow]
    dice_ability: Table[DiceAbilityRow]
    lucky_set: Table[LuckySetRow]
    lucky_result: Table[LuckyResultRow]
    lucky_weight: Table[LuckyWeightRow]
    lucky_mode: Table[LuckyModeRow]
