"""The action `give_gold`."""

from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from systems.run.abilities.actions import RunAction
from systems.run.abilities.events import Now
from systems.run.inventory import gain_gold


class GiveGold(RunAction):
    """Changes the gold in the purse."""

    word = "give_gold"

    amount: Whole = ranged(
        "The gold to add. A negative number takes gold away.", -1_000_000, 1_000_000, "gold"
    )

    def change(self, now: Now) -> None:
        gain_gold(now.world, self.amount)
