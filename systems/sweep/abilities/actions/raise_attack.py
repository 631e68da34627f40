"""The action `raise_attack`."""

from components.sweep.fight import HERO, Fight
from components.sweep.log import Deed
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from systems.sweep.abilities.actions import FightAction, credit
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import Cause, foe_numbered, log_step
from systems.sweep.combat.stats import stats_of


class RaiseAttack(FightAction):
    """Changes a fighter's attack for the rest of the fight."""

    word = "raise_attack"

    amount: Whole = ranged(
        "What is added. A negative number lowers it, as far as 0.", -999, 999, "hp"
    )

    def befall(self, now: Now, who: int, cause: Cause) -> None:
        if who == HERO:
            now.world.single(Fight).attack_gained += self.amount
            attack = stats_of(now.world, now.tables).attack
        else:
            foe = foe_numbered(now.world, who)
            attack = foe.atk = max(foe.atk + self.amount, 0)
        log_step(now.world, cause, Deed.RAGE, who, attack, name=credit(now))
