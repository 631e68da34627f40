"""The action `give_gold`."""

from components.run.inventory import Purse
from components.sweep.fight import HERO
from components.sweep.log import Deed
from config.engine.abilities.words import Action
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from systems.sweep.abilities.actions import credit
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import log_step


class GiveGold(Action):
    """Puts gold in the run's purse."""

    word, acts_on = "give_gold", ()

    amount: Whole = ranged("The gold to give.", 1, 999, "gold")

    def act(self, now: Now, who: int) -> None:
        now.world.single(Purse).gold += self.amount
        log_step(now.world, now.details["cause"], Deed.GOLD, HERO, self.amount, name=credit(now))
