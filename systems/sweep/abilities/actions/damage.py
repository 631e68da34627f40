"""The action `damage`."""

from components.sweep.log import Deed
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from systems.sweep.abilities.actions import FightAction, credit
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import Cause, body
from systems.sweep.combat.harm import hurt


class Damage(FightAction):
    """Takes health, whatever the armour and the statuses."""

    word = "damage"

    amount: Whole = ranged("How much.", 0, 999, "hp")

    def befall(self, now: Now, who: int, cause: Cause) -> None:
        amount = self.amount
        if now.details.get("opening"):
            amount = min(amount, body(now.world, who).hp - 1)
        hurt(
            now.world,
            now.tables,
            cause,
            Deed.HURT,
            who,
            amount,
            name=credit(now),
            by=now.holder.who,
        )
