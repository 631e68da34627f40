"""The action `repair`."""

from components.run.inventory import Part
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from systems.run.abilities.actions import RunAction
from systems.run.abilities.events import Now
from systems.run.inventory import repair_part


class Repair(RunAction):
    """Gives durability to every part that is owned."""

    word = "repair"

    amount: Whole = ranged("The durability given to each part, up to its full.", 1, 10_000)

    def change(self, now: Now) -> None:
        for entity, _ in now.world.query(Part):
            repair_part(now.world, now.tables, entity, self.amount)
