"""The action `damage`."""

from components.sweep.log import Deed
from systems.sweep.abilities.actions import Measured, credit
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import Cause, body
from systems.sweep.combat.harm import hurt


class Damage(Measured):
    """Takes shield and then health, whatever the armour and the statuses."""

    word = "damage"

    def deal(self, now: Now, who: int, cause: Cause, amount: int) -> None:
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
