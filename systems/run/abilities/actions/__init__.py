"""The base of the actions that an ability of the run can take. Each action has a module."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from config.engine.abilities.words import Action
from systems.run.abilities.events import Now


@dataclass(frozen=True, slots=True)
class AbilityActed:
    """It is emitted once for each action that an ability takes."""

    ability_id: str


class RunAction(Action):
    acts_on: ClassVar[tuple[str, ...]] = ()

    def act(self, now: Now, who: int) -> None:
        self.change(now)
        now.world.emit(AbilityActed(now.ability.ability_id))

    @abstractmethod
    def change(self, now: Now) -> None: ...
