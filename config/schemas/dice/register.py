"""The kinds of node that Dice plays, and what a mode says about them."""

from collections.abc import Iterator
from typing import Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import Name, RefersTo, about
from config.engine.schema.table import rule
from config.schemas.run.modes import ModeRow, NodeKind

ENTRY = (NodeKind.HARBOUR, NodeKind.DEN)


class DiceMode(ModeRow):
    dice_game: Annotated[Name | None, RefersTo("dice_game")] = about("At a harbour or a den.", None)

    @rule
    def _harbours_have_dice(self, config: object) -> Iterator[Problem]:
        """A mode with a harbour or a den names a `dice_game`."""
        if "dice" in self.games and not self.dice_game:
            message = "its dice have no game to play; name a row of dice_game.toml in dice_game"
            yield Problem(Category.CROSS_FIELD, ("nodes",), message)
