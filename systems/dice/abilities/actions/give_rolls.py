"""The action `give_rolls`."""

from components.dice.roll import Facts
from components.dice.table import Wallet
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from systems.dice.abilities.actions import CharmAction, Gain
from systems.dice.abilities.events import Now


class GiveRolls(CharmAction):
    """Gives rolls, whatever the bet."""

    word, causes = "give_rolls", ("throw",)

    rolls: Whole = ranged("The rolls to give.", 1, 1000, "rolls")

    def gain(self, facts: Facts) -> Gain:
        return Gain(rolls=self.rolls)

    def act(self, now: Now, who: int) -> None:
        now.world.single(Wallet).rolls += self.rolls
        self.trace(now, rolls=self.rolls)
