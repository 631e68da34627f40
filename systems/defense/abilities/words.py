"""What a word of a battle adds to the grammar: the callees that play it, with their terms."""

import math
from typing import Any, ClassVar, NamedTuple

from config.engine.abilities import grammar
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Number, Whole
from config.engine.schema.table import ranged
from config.schemas.run.abilities import BattleAction, BattleEvent, Role
from ecs.calls import Terms
from ecs.system import CompiledSystem

BODIES = Role.ENEMY, Role.TOWER


class Call(NamedTuple):
    callee: CompiledSystem
    terms: Terms | None = None


class Event(BattleEvent):
    has_harm: ClassVar[bool] = False
    """Whether `Act.damage` holds the health that an enemy has lost when this event is raised."""

    cooldown_seconds: Number = ranged(
        "After it acts, it cannot act again for this long.", 0, 3600, "seconds", 0.0
    )
    most_times: Whole | None = ranged(
        "The most times that it acts for one holder.", 1, 1_000_000, default=None
    )

    def questions(self) -> list[Call]:
        """Conditions that come with the event, and are asked before the row's own."""
        return []


class Condition(grammar.Condition):
    is_steady: ClassVar[bool] = False
    """Whether its answer changes only when a tower is placed, upgraded or sold."""

    def call(self, role: str, setting: Setting) -> Call:
        """The call that asks this of a subject of that role. The callee's row is `Act.subject`."""
        raise NotImplementedError

    def verdict(self, tags: tuple[str, ...], abilities: set[str]) -> bool | None:
        """The answer for a tower with these tags and abilities, if they decide it."""
        return None


class Target(grammar.Target):
    @property
    def is_steady(self) -> bool:
        """Whether it finds the same ones until a tower is placed, upgraded or sold."""
        return False

    def calls(self, setting: Setting) -> tuple[list[Call], list[Call]]:
        """The calls that fill `Bodies.chosen`, and those that narrow it after the conditions."""
        raise NotImplementedError


class Action(BattleAction):
    lasts: ClassVar[bool] = False
    """Whether it can hold for as long as its conditions do, at the event `always`."""
    is_steady: ClassVar[bool] = False
    """Whether no other ability can remove or replace its doses."""
    foretells: ClassVar[bool] = False
    """Whether its callee also runs at a timer's warning, with `Act.is_warning` set."""
    may_hasten: ClassVar[bool] = True
    """Whether it could bring an enemy to the base sooner. If so, bots cannot look away."""

    def haste(self, tables: Any) -> float:
        """The most that it can multiply an enemy's speed by."""
        return math.inf if self.may_hasten else 1.0

    def call(self, setting: Setting) -> Call:
        """The call that does this to the first `Act.chosen` rows of `Bodies.chosen`."""
        raise NotImplementedError

    def why_not(self, setting: Setting) -> str | None:
        if is_aura(setting) and not self.lasts:
            return f'{self.word} cannot be done all the time; use an event such as "timer"'
        return super().why_not(setting)


def is_aura(setting: Setting) -> bool:
    return setting.event.word == "always"


def why_no_time(seconds: float, setting: Setting) -> str | None:
    """Why `seconds` is wrong, or None. An aura's action must have no time, and others need one."""
    if is_aura(setting) and seconds:
        return "at the event always, it holds for as long as it is in reach; remove seconds"
    return None if seconds or is_aura(setting) else "it needs a time; set seconds above 0"


def number_in(table: object, name: str) -> int:
    """A row's index in its table, by which compiled code knows it."""
    return list(table).index(name)  # type: ignore[call-overload, no-any-return]
