"""The action `change_stat`."""

from typing import Annotated

from config.engine.schema.fields import AnyCase, Whole
from config.engine.schema.table import about, ranged
from config.schemas.run.stats import MOST_ADDED, Stat
from systems.run.abilities.actions import RunAction
from systems.run.abilities.events import Now
from systems.run.inventory import gain_stat


class ChangeStat(RunAction):
    """Changes a number for the rest of the run."""

    word = "change_stat"

    stat: Annotated[Stat, AnyCase] = about("The number to change.")
    add: Whole = ranged("What is added. A negative number lowers it.", -MOST_ADDED, MOST_ADDED)

    def change(self, now: Now) -> None:
        gain_stat(now.world, now.tables, self.stat, self.add)
