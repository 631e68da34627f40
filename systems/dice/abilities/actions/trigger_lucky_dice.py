"""The action `trigger_lucky_dice`."""

from components.dice.roll import Trigger
from systems.dice.abilities.actions import CharmAction
from systems.dice.abilities.events import Now, Thrown
from systems.dice.roll.rules import lead_away


class TriggerLuckyDice(CharmAction):
    """Starts Lucky Dice, unless the roll has already started it or entered a mode."""

    word, events, takes_no_luck = "trigger_lucky_dice", (Thrown,), True

    def act(self, now: Now, who: int) -> None:
        if not now.world.find(roll := now.details["roll"], Trigger):
            lead_away(now.world, roll)
            self.trace(now)
