"""The action `fill_meter`."""

from components.dice.roll import Facts, Request
from components.dice.table import Meter
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from systems.dice.abilities.actions import CharmAction, Gain
from systems.dice.abilities.events import Now, Thrown


class FillMeter(CharmAction):
    """Makes the throw count more times on the meter, each at its bet."""

    word, events = "fill_meter", (Thrown,)

    steps: Whole = ranged("How many more throws it counts as.", 1, 100, "throws")

    def gain(self, facts: Facts) -> Gain:
        return Gain(meter=self.steps)

    def act(self, now: Now, who: int) -> None:
        meter = now.world.single(Meter)
        meter.throws += self.steps
        meter.staked += self.steps * now.world.get(now.details["roll"], Request).bet
        self.trace(now, meter=self.steps)
