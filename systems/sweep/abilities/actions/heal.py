"""The action `heal`."""

from components.sweep.log import Deed
from systems.sweep.abilities.actions import Measured, credit
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import Cause, body, full_health, log_step


class Heal(Measured):
    """Gives health, up to the full."""

    word = "heal"

    def deal(self, now: Now, who: int, cause: Cause, amount: int) -> None:
        fighter = body(now.world, who)
        healed = min(amount, max(full_health(now.world, now.tables, who) - fighter.hp, 0))
        fighter.hp += healed
        log_step(now.world, cause, Deed.HEAL, who, healed, name=credit(now))
