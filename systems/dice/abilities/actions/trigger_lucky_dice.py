"""The action `trigger_lucky_dice`."""

from components.dice.roll import Trigger
from systems.dice.abilities.actions import CharmAction
from systems.dice.abilities.events import Now, Thrown
from systems.dice.roll.rules import lead_away


class TriggerLuckyDice(CharmAction):
    """Starts Lucky Dice as a rule does, unless the roll already leads away from the table."""

    word, events, takes_no_luck = "trigger_lucky_dice", (Thrown,), True

    def act(self, now: Now, who: int) -> None:
        if not now.world.find(roll := now.details["roll"], Trigger):
            lead_away(now.world, roll)
            self.trace(now)
