"""The conditions that an ability of the run can have."""

from components.run.hero import Vitals
from components.run.inventory import Purse
from config.engine.abilities.words import Condition
from config.engine.schema.fields import Number, Whole
from config.engine.schema.table import ranged
from config.schemas.run.run_abilities import RUN
from systems.holdings import hero_full_health
from systems.run.abilities.events import Now


class GoldAtLeast(Condition):
    """The purse is full enough."""

    word, judges = "gold_at_least", (RUN,)

    gold_at_least: Whole = ranged("The least gold that the purse must hold.", 1, 1_000_000, "gold")

    def holds(self, now: Now, who: int) -> bool:
        return now.world.single(Purse).gold >= self.gold_at_least


class HealthBelow(Condition):
    """The hero is hurt."""

    word, judges = "health_below", (RUN,)

    health_below: Number = ranged("The hero has less than this share of full health.", 0, 1)

    def holds(self, now: Now, who: int) -> bool:
        return (
            now.world.single(Vitals).hp / hero_full_health(now.world, now.tables)
            < self.health_below
        )
