"""The action `heal`."""

from components.run.hero import Vitals
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from systems.holdings import hero_full_health
from systems.run.abilities.actions import RunAction
from systems.run.abilities.events import Now


class Heal(RunAction):
    """Gives the hero health, up to the full."""

    word = "heal"

    amount: Whole = ranged("The health to give.", 1, 999, "hp")

    def change(self, now: Now) -> None:
        hero = now.world.single(Vitals)
        hero.hp += min(self.amount, max(hero_full_health(now.world, now.tables) - hero.hp, 0))
