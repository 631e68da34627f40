"""The action `raise_attack`."""

from components.sweep.log import Deed
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from config.schemas.sweep.abilities import Role
from systems.sweep.abilities.actions import FightAction, credit
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import Cause, foes, log_step


class RaiseAttack(FightAction):
    """Changes an enemy's `atk` for the rest of the fight."""

    word, acts_on = "raise_attack", (Role.ENEMY,)

    amount: Whole = ranged("Less than 0 lowers it, as far as 0.", -999, 999, "hp")

    def befall(self, now: Now, who: int, cause: Cause) -> None:
        foe = foes(now.world)[who]
        foe.atk = max(foe.atk + self.amount, 0)
        log_step(now.world, cause, Deed.RAGE, who, foe.atk, name=credit(now))
