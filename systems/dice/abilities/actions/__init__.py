"""What a charm does: a module for each action, on one of these bases."""

from abc import abstractmethod
from collections.abc import Collection
from enum import StrEnum, auto
from typing import Annotated, Any, ClassVar, NamedTuple

from components.dice.roll import Effects, Facts
from components.dice.trace import CharmStep
from config.engine.abilities.grammar import Setting
from config.engine.abilities.words import Action, Chance, Event
from config.engine.phrases import either
from config.engine.schema.fields import AnyCase
from config.engine.schema.table import about
from config.schemas.dice.faces import CLOVER, is_number
from systems.dice.abilities.events import Always, BuildingFinished, Now, RaidRepelled, Thrown
from systems.dice.outfit import Faces, Outfit, Power


class Gain(NamedTuple):
    """What an action adds to a throw, at a multiplier of 1 and with no perk."""

    coins: int = 0
    bonus: int = 0
    rolls: int = 0
    meter: int = 0


class CharmAction(Action):
    acts_on: ClassVar[tuple[str, ...]] = ()
    events: ClassVar[tuple[type[Event], ...]] = (Thrown, BuildingFinished, RaidRepelled)
    """The events at which it can act."""
    shapes_dice: ClassVar[bool] = False
    """Whether it changes what the dice come to show."""
    takes_no_luck: ClassVar[bool] = False
    """Whether it refuses `chance` and `every`, which would keep its odds from being counted
    exactly."""

    def why_not(self, setting: Setting) -> str | None:
        if not isinstance(setting.event, self.events):
            events = either(f'"{each.word}"' for each in self.events)
            return f"{self.word} cannot act at {setting.event.word}; write event = {events}"
        by_chance = any(isinstance(each, Chance) for each in setting.ability.only_if)
        if self.takes_no_luck and (by_chance or setting.event.every > 1):
            return f"the odds of {self.word} must follow from the dice; remove chance and every"
        return None

    def gain(self, facts: Facts) -> Gain:
        """What it would add to a throw with these facts. The odds are worked out from this."""
        return Gain()

    def trace(self, now: Now, **done: Any) -> None:
        """Add what it did to the roll's trace, if it acted on a roll."""
        if "roll" in now.details:
            step = CharmStep(now.holder.source, now.ability.ability_id, action=self.word, **done)
            now.world.get(now.details["roll"], Effects).charms.append(step)


class Lasting(CharmAction):
    """An action that is never set off. It changes the `Outfit` for as long as its charm is held."""

    events, takes_no_luck = (Always,), True

    @abstractmethod
    def change(self, outfit: Outfit, by: Power) -> None: ...

    def act(self, now: Now, who: int) -> None:
        raise TypeError(f"{self.word} lasts, and cannot be set off")


class Pick(StrEnum):
    LOWEST = auto()
    HIGHEST = auto()
    CLOVER = auto()


class OnOneDie(CharmAction):
    shapes_dice, takes_no_luck = True, True

    die: Annotated[Pick, AnyCase] = about(
        "Which die, by what it shows. Among equals, the leftmost."
    )

    def place_in(self, faces: Faces, spared: Collection[int] = ()) -> int | None:
        """The place of the die that it picks, or None if none suits."""
        free = [place for place in range(len(faces)) if place not in spared]
        if self.die is Pick.CLOVER:
            return next((place for place in free if faces[place] == CLOVER), None)
        numbers = [place for place in free if is_number(faces[place])]
        best = min if self.die is Pick.LOWEST else max
        return best(numbers, key=lambda place: int(faces[place]), default=None)
