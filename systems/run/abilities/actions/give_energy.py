"""The action `give_energy`."""

from components.run.inventory import Purse
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from systems.run.abilities.actions import RunAction
from systems.run.abilities.events import Now


class GiveEnergy(RunAction):
    """Adds to the energy with which the next battle starts."""

    word = "give_energy"

    amount: Whole = ranged("The energy to add.", 1, 1_000_000, "energy")

    def change(self, now: Now) -> None:
        now.world.single(Purse).energy += self.amount
