"""What an ability of Sweep does: a module for each action, on this base."""

from abc import abstractmethod
from typing import Annotated, ClassVar

from config.engine.abilities.words import Action
from config.engine.schema.fields import AnyCase, Whole
from config.engine.schema.table import about, ranged
from config.schemas.sweep.abilities import FIGHTERS
from systems.sweep.abilities.counts import COUNTERS, Count
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import Cause, body


class FightAction(Action):
    """An action on one fighter. It does nothing to one that has fallen."""

    acts_on: ClassVar[tuple[str, ...]] = FIGHTERS

    def act(self, now: Now, who: int) -> None:
        if body(now.world, who).hp:
            self.befall(now, who, now.details["cause"])

    @abstractmethod
    def befall(self, now: Now, who: int, cause: Cause) -> None: ...


class Measured(FightAction):
    """An action with an amount, which `per` can multiply by a count."""

    amount: Whole = ranged("How much, or how much for each of `per`.", 0, 999, "hp")
    per: Annotated[Count | None, AnyCase] = about(
        "The amount is multiplied by the number of these. See the condition `count`.", None
    )
    most: Whole | None = ranged("The most that the multiplied amount comes to.", 1, 999, "hp", None)

    def befall(self, now: Now, who: int, cause: Cause) -> None:
        if times := COUNTERS[self.per](now.world) if self.per else 1:
            amount = self.amount * times
            self.deal(now, who, cause, min(amount, self.most or amount))

    @abstractmethod
    def deal(self, now: Now, who: int, cause: Cause, amount: int) -> None: ...


def credit(now: Now) -> str:
    """What the log calls the ability."""
    return now.ability.display_name or now.holder.source or now.ability.ability_id
