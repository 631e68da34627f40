"""The action `heal`."""

from components.run.hero import Vitals
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from systems.run.abilities.actions import RunAction
from systems.run.abilities.events import Now
from systems.run.health import missing_health


class Heal(RunAction):
    """Gives the hero health, up to the full."""

    word = "heal"

    amount: Whole = ranged("The health to give.", 1, 999, "hp")

    def change(self, now: Now) -> None:
        now.world.single(Vitals).hp += min(self.amount, missing_health(now.world, now.tables))
