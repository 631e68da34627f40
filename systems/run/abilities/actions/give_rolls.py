"""The action `give_rolls`."""

from components.run.inventory import Purse
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from systems.run.abilities.actions import RunAction
from systems.run.abilities.events import Now


class GiveRolls(RunAction):
    """Adds to the rolls that are brought to the next den."""

    word = "give_rolls"

    amount: Whole = ranged("The rolls to add.", 1, 1000, "rolls")

    def change(self, now: Now) -> None:
        now.world.single(Purse).rolls += self.amount
