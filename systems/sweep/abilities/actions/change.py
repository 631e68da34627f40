"""The action `change`."""

from typing import Annotated

from config.engine.abilities.words import Action
from config.engine.schema.fields import AnyCase, Whole
from config.engine.schema.table import about, ranged
from systems.sweep.abilities.events import Now
from systems.sweep.combat.stats import FightStat


class Change(Action):
    """Changes one of the hero's numbers. None goes below 0, nor points, a dig or a cap below 1."""

    word, acts_on = "change", ()

    stat: Annotated[FightStat, AnyCase] = about("The number to change.")
    add: Whole = ranged("What is added. A negative number lowers it.", -99, 99)

    def act(self, now: Now, who: int) -> None:
        added = now.details["changes"].added
        added[self.stat] = added.get(self.stat, 0) + self.add
