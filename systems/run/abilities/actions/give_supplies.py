"""The action `give_supplies`."""

from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from config.schemas.run.goods import MOST_ON_SHELF
from systems.run.abilities.actions import RunAction
from systems.run.abilities.events import Now
from systems.run.goods import deal_supplies, gain_good


class GiveSupplies(RunAction):
    """Puts items in the hero's pack, drawn from the rewards that have a price."""

    word = "give_supplies"

    amount: Whole = ranged("How many items, each of a different kind.", 1, MOST_ON_SHELF, "items")

    def change(self, now: Now) -> None:
        for good in deal_supplies(now.world, now.tables, self.amount):
            gain_good(now.world, now.tables, good)
