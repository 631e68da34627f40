"""Targets that need no search."""

from config.engine.abilities.grammar import Event, Setting
from config.schemas.run.abilities import Role
from systems.defense.abilities.words import Call, Target


class Holder(Target):
    """Its holder, as when `to` is left out."""

    word = "self"

    @property
    def is_steady(self) -> bool:
        return True

    def role(self, holder: str, event: Event) -> str | None:
        return holder

    def calls(self, setting: Setting) -> tuple[list[Call], list[Call]]:
        return [], []


class OfEvent(Holder):
    """The event's target."""

    word = "target"

    def role(self, holder: str, event: Event) -> str | None:
        return event.target


class TheBase(Holder):
    """The player's base."""

    word = "base"

    def role(self, holder: str, event: Event) -> str | None:
        return Role.BASE
