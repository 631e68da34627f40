"""The bases of words whose effects are written in Python, and the words that every game gets."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from config.engine.abilities import grammar
from config.engine.abilities.row import AbilityRow
from config.engine.schema.fields import Number
from config.engine.schema.table import Section, ranged

if TYPE_CHECKING:
    from config.engine.abilities.runner import Runner
    from ecs.world import World

T = TypeVar("T")


class Holder(NamedTuple):
    """Someone to whom an event happens, with the abilities that they hold."""

    who: int
    """Its entity, or any other number by which the game knows it."""
    role: str
    abilities: Sequence["Ability"]
    target: int | None = None
    """The event's other party."""
    stacks: int = 1
    source: str = ""
    """What gives it these abilities, if the game wants to know."""


@dataclass(frozen=True, slots=True)
class Occasion(Generic[T]):
    """Everything that a word is handed when its ability is tried."""

    world: "World"
    tables: T
    runner: "Runner"
    holder: Holder
    ability: "Ability"
    details: Mapping[str, Any]
    """The keyword arguments that the game gave to `Runner.happen`."""


class Event(grammar.Event):
    """When an ability acts."""

    def suits(self, now: Occasion[Any]) -> bool:
        """Whether this occasion counts.

        Override it in an event that has fields to narrow it down.
        """
        return True


class Condition(grammar.Condition):
    """What must be true for an ability to act."""

    @abstractmethod
    def holds(self, now: Occasion[Any], who: int) -> bool: ...


class Target(grammar.Target):
    """Whom an ability acts on."""

    @abstractmethod
    def find(self, now: Occasion[Any]) -> Iterable[int]: ...


class Action(grammar.Action):
    """What an ability does."""

    @abstractmethod
    def act(self, now: Occasion[Any], who: int) -> None: ...


class Chance(Condition):
    """It holds at random."""

    word, judges = "chance", ()

    chance: Number = ranged("The chance that it holds, where 1 is always.", 0, 1)

    @property
    def is_certain(self) -> bool:
        return self.chance == (0 if self.unless else 1)

    def holds(self, now: Occasion[Any], who: int) -> bool:
        return now.runner.comes_up(now.world, self.chance)


class Itself(Target):
    """Its holder."""

    word = "self"

    def role(self, holder: str, event: grammar.Event) -> str:
        return holder

    def find(self, now: Occasion[Any]) -> list[int]:
        return [now.holder.who]


class OtherParty(Target):
    """The other party of its event."""

    word = "target"

    def role(self, holder: str, event: grammar.Event) -> str | None:
        return event.target_for(holder)

    def find(self, now: Occasion[Any]) -> list[int]:
        return [] if now.holder.target is None else [now.holder.target]


class Ability(AbilityRow):
    """A row whose words are written in Python."""

    if TYPE_CHECKING:
        when: Event
        only_if: tuple[Condition, ...]
        to: Target | None
        do: tuple[Action, ...]

    @classmethod
    @cache
    def words_for(cls, field: str) -> Mapping[str, type[Section]]:
        common: dict[str, list[Any]] = {"only_if": [Chance], "to": [Itself, OtherParty]}
        return {each.word: each for each in common.get(field, ())} | {**super().words_for(field)}
