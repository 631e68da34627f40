"""What an ability of Sweep does: a module for each action, on this base."""

from abc import abstractmethod
from typing import ClassVar

from config.engine.abilities.words import Action
from config.schemas.sweep.abilities import FIGHTERS
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import Cause, body


class FightAction(Action):
    """It passes over the fallen."""

    acts_on: ClassVar[tuple[str, ...]] = FIGHTERS

    def act(self, now: Now, who: int) -> None:
        if body(now.world, who).hp:
            self.befall(now, who, now.details["cause"])

    @abstractmethod
    def befall(self, now: Now, who: int, cause: Cause) -> None: ...


def credit(now: Now) -> str:
    """What the log calls the ability."""
    return now.ability.display_name or now.holder.source or now.ability.ability_id
