"""The action `bank`."""

from components.run.hero import Pack
from components.sweep.fight import HERO
from components.sweep.log import Deed
from config.engine.abilities.words import Action
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from systems.sweep.abilities.actions import credit
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import log_step


class Bank(Action):
    """Changes the hero's banked points."""

    word, acts_on = "bank", ()

    amount: Whole = ranged(
        "The points to add. A negative number takes points away.", -999, 999, "points"
    )

    def act(self, now: Now, who: int) -> None:
        pack, deed = now.world.single(Pack), Deed.SAVE if self.amount > 0 else Deed.SPEND
        if change := max(self.amount, -pack.banked_points):
            pack.banked_points += change
            log_step(now.world, now.details["cause"], deed, HERO, abs(change), name=credit(now))
