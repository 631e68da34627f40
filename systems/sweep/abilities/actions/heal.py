"""The action `heal`."""

from components.sweep.log import Deed
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from systems.sweep.abilities.actions import FightAction, credit
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import Cause, body, full_health, log_step


class Heal(FightAction):
    """Gives health, up to the full."""

    word = "heal"

    amount: Whole = ranged("How much.", 0, 999, "hp")

    def befall(self, now: Now, who: int, cause: Cause) -> None:
        fighter = body(now.world, who)
        healed = min(self.amount, max(full_health(now.world, now.tables, who) - fighter.hp, 0))
        fighter.hp += healed
        log_step(now.world, cause, Deed.HEAL, who, healed, name=credit(now))
