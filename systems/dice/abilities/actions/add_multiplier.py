"""The action `add_multiplier`."""

from components.dice.roll import Facts
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from config.schemas.dice.game import LONGEST_CHAIN
from systems.dice.abilities.actions import CharmAction, Gain
from systems.dice.abilities.events import Now, Thrown
from systems.dice.roll.rules import add_bonus


class AddMultiplier(CharmAction):
    """Makes the next roll count more times, up to the game's `bonus_cap`."""

    word, events = "add_multiplier", (Thrown,)

    times: Whole = ranged("How many more times the next roll counts.", 1, LONGEST_CHAIN)

    def gain(self, facts: Facts) -> Gain:
        return Gain(bonus=self.times)

    def act(self, now: Now, who: int) -> None:
        add_bonus(now.world, now.tables, now.details["roll"], self.times)
        self.trace(now, bonus_added=self.times)
