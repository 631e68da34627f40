"""The four kinds of word that an ability is made of: events, conditions, targets and actions.

A role is a kind of thing in a game, such as "ship". Each word says which roles it is for, so that
the table check can refuse an ability that could never act.
"""

from enum import StrEnum, auto
from typing import Annotated, Any, ClassVar, NamedTuple

from config.engine.phrases import either, shown
from config.engine.schema import fields
from config.engine.schema.fields import AnyCase, Flag, Whole
from config.engine.schema.table import about, ranged
from config.engine.schema.word import Word


class Setting(NamedTuple):
    """The roles of those involved when an ability acts, for checking that its words suit them."""

    holder: str
    event: "Event"
    reached: str
    """The role of those whom the ability's `to` finds."""
    tables: Any
    ability: Any
    """The whole row."""


class Event(Word):
    """When an ability acts."""

    named_by, sort = "event", "an event"
    holders: ClassVar[tuple[str, ...]]
    """The roles that this event can happen to."""
    target: ClassVar[str | None] = None
    """The role of the event's other party, if it has one."""

    event: fields.Word = about("The event that sets the ability off.")
    every: Whole = ranged(
        "It acts only once in every this many occasions.", 1, 1_000_000, default=1
    )

    def target_for(self, holder: str) -> str | None:
        """The role of the other party. Override it if that depends on the holder's role."""
        return self.target


class Subject(StrEnum):
    SELF = auto()
    TARGET = auto()
    EACH = auto()


class Condition(Word):
    """What must be true for an ability to act."""

    sort = "a condition"
    judges: ClassVar[tuple[str, ...]]
    """The roles that it can be asked about, the likeliest first. Empty if it is about nobody."""

    of: Annotated[Subject | None, AnyCase] = about(
        "Whom it is asked of: the holder, the event's target, or each one that `to` finds.", None
    )
    unless: Flag = about(
        "Reverses the condition: the ability acts only if it does not hold.", False
    )

    @property
    def is_certain(self) -> bool:
        """Whether it always holds, so that it cannot stop abilities from triggering each other."""
        return False

    def subject(self, setting: Setting) -> Subject | None:
        """Whom it is asked about in this setting, or None if nobody there has a suitable role."""
        if not self.judges:
            return (self.of if _roles(setting)[self.of] else None) if self.of else Subject.SELF
        return self.subject_among(self.judges, setting)

    def subject_among(self, judged: tuple[str, ...], setting: Setting) -> Subject | None:
        roles = _roles(setting)
        subjects = [self.of] if self.of else [*Subject]
        suited = (each for role in judged for each in subjects if roles[each] == role)
        return next(suited, None)

    def why_not(self, setting: Setting) -> str | None:
        """Why it cannot work in this setting, or None if it can."""
        if self.subject(setting):
            return None
        whom = either(map(a_or_an, self.judges)) if self.judges else "somebody"
        named = f"of = {shown(self.of.value)} is" if self.of else "there is"
        return f"{self.word} is asked of {whom}, and {named} none here"


def _roles(setting: Setting) -> dict[Subject, str | None]:
    target = setting.event.target_for(setting.holder)
    return dict(zip(Subject, (setting.holder, target, setting.reached), strict=True))


class Target(Word):
    """Whom an ability acts on."""

    named_by, sort = "who", "a target"
    finds: ClassVar[str]
    """The role of those whom it finds."""

    who: fields.Word = about("Whom the actions reach.")

    def role(self, holder: str, event: Event) -> str | None:
        """The role of those whom it finds for this holder and event, or None if it finds nobody."""
        return self.finds

    def why_not(self, setting: Setting) -> str | None:
        return None


class Action(Word):
    """What an ability does."""

    named_by, sort = "action", "an action"
    acts_on: ClassVar[tuple[str, ...]]
    """The roles that it can act on. If empty, it acts once, no matter who is found."""
    causes: ClassVar[tuple[str, ...]] = ()
    """The events that it triggers for its own holder. The table check uses them to find loops."""

    action: fields.Word = about("What is done.")

    def why_not(self, setting: Setting) -> str | None:
        if not self.acts_on or setting.reached in self.acts_on:
            return None
        return (
            f"{self.word} acts on {either(map(a_or_an, self.acts_on))}, and not on "
            f"{a_or_an(setting.reached)}; say whom it is for with `to`"
        )


def a_or_an(role: str) -> str:
    return f"{'an' if role[0] in 'aeiou' else 'a'} {role}"
