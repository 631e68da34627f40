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
        "Less than 0 takes it, as far as there is any.", -1_000_000, 1_000_000, "gold"
    )

    def change(self, now: Now) -> None:
        gain_gold(now.world, self.amount)
