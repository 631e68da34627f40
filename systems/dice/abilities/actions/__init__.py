"""What a charm does: a module for each action, on this base."""

from typing import ClassVar

from components.dice.roll import Effects, Facts
from components.dice.trace import CharmStep
from config.engine.abilities.words import Action
from systems.dice.abilities.events import Now


class CharmAction(Action):
    acts_on: ClassVar[tuple[str, ...]] = ()

    def plain_coins(self, facts: Facts) -> int:
        """What it pays on that throw at a multiplier of 1 and with no perk, for the odds."""
        return 0


def trace(now: Now, **given: int) -> None:
    """Note what a charm gave, if it acted on a roll."""
    if "roll" in now.details:
        step = CharmStep(now.holder.source, now.ability.ability_id, **given)
        now.world.get(now.details["roll"], Effects).charms.append(step)
