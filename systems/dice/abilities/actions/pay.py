"""The action `pay`."""

from components.dice.roll import Facts
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from config.schemas.dice.rules import MOST_COINS
from systems.dice.abilities.actions import CharmAction, Gain
from systems.dice.abilities.events import Now, needs_throw
from systems.dice.roll.rules import pay_for_roll
from systems.dice.standing import pay, reward_of


class Pay(CharmAction):
    """Pays coins as a rule does: with the perks, and on a throw by its multiplier."""

    word = "pay"

    coins: Whole = ranged("A flat amount.", 0, MOST_COINS, "coins", default=0)
    per_pip: Whole = ranged("Coins for each pip of the sum.", 0, 10_000, "coins", default=0)

    def why_not(self, setting: Setting) -> str | None:
        if not (self.coins or self.per_pip):
            return "it pays nothing; give it coins, per_pip or both"
        return super().why_not(setting) or (
            needs_throw("per_pip", setting) if self.per_pip else None
        )

    def gain(self, facts: Facts) -> Gain:
        return Gain(coins=self.coins + self.per_pip * facts.number_sum)

    def act(self, now: Now, who: int) -> None:
        world, config = now.world, now.tables
        if (roll := now.details.get("roll")) is None:
            pay(world, reward_of(world, config, self.coins, 100))
        else:
            coins = self.gain(world.get(roll, Facts)).coins
            self.trace(now, coins=pay_for_roll(world, config, roll, coins))
