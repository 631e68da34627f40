"""The action `change`."""

from typing import Annotated

from config.engine.abilities.words import Action
from config.engine.schema.fields import AnyCase, Whole
from config.engine.schema.table import about, ranged
from systems.sweep.abilities.events import Now
from systems.sweep.combat.stats import FightStat


class Change(Action):
    """Changes a number of the hero's. Points, a dig's cost and a cap stop at 1, others at 0."""

    word, acts_on = "change", ()

    stat: Annotated[FightStat, AnyCase] = about("The number to change.")
    add: Whole = ranged("What is added. A negative number lowers it.", -99, 99)

    def act(self, now: Now, who: int) -> None:
        added = now.details["changes"].added
        added[self.stat] = added.get(self.stat, 0) + self.add
