"""The action `add_multiplier`."""

from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from config.schemas.dice.game import LONGEST_CHAIN
from systems.dice.abilities.actions import CharmAction, trace
from systems.dice.abilities.events import Now, needs_throw
from systems.dice.roll.rules import add_bonus


class AddMultiplier(CharmAction):
    """Makes the next roll count more times, up to the game's `bonus_cap`."""

    word = "add_multiplier"

    times: Whole = ranged("How many more.", 1, LONGEST_CHAIN)

    def why_not(self, setting: Setting) -> str | None:
        return needs_throw(self.word, setting)

    def act(self, now: Now, who: int) -> None:
        add_bonus(now.world, now.tables, now.details["roll"], self.times)
        trace(now, bonus_added=self.times)
