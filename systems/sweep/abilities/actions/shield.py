"""The action `shield`."""

from components.sweep.log import Deed
from systems.sweep.abilities.actions import Measured, credit
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import Cause, log_step, shielded


class Shield(Measured):
    """Gives a shield, which takes damage in place of health until the other side has struck."""

    word = "shield"

    def deal(self, now: Now, who: int, cause: Cause, amount: int) -> None:
        shielded(now.world, who).shield += amount
        log_step(now.world, cause, Deed.SHIELD, who, amount, name=credit(now), by=now.holder.who)
