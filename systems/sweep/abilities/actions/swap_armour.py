"""The action `swap_armour`."""

from components.sweep.log import Deed
from config.schemas.sweep.abilities import Role
from config.schemas.sweep.enemy import Armor
from systems.sweep.abilities.actions import FightAction, credit
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import Cause, armour_of, foe_numbered, log_step


class SwapArmour(FightAction):
    """An enemy with armour a gets armour b, and any other gets a."""

    word, acts_on = "swap_armour", (Role.ENEMY,)

    def befall(self, now: Now, who: int, cause: Cause) -> None:
        foe = foe_numbered(now.world, who)
        foe.armour = Armor.B if armour_of(now.world, now.tables, foe) is Armor.A else Armor.A
        log_step(now.world, cause, Deed.REARM, who, name=credit(now))
