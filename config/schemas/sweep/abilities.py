"""The abilities of a Sweep fight. Their words are in `systems/sweep/abilities`."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Annotated

from config.engine.abilities.holding import HeldAs
from config.engine.abilities.words import Ability
from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import Name, RefersTo
from config.engine.schema.table import rule


class Role(StrEnum):
    HERO = auto()
    ENEMY = auto()
    REWARD = auto()


FIGHTERS = Role.HERO, Role.ENEMY
ALWAYS = "always"
_STANDING, _FLEETING = ("change", "waive"), ("chance", "times")

_Names = Annotated[tuple[Name, ...], RefersTo("sweep_ability")]
OfHero = Annotated[_Names, HeldAs((Role.HERO,))]
OfEnemy = Annotated[_Names, HeldAs((Role.ENEMY,))]
OfReward = Annotated[_Names, HeldAs((Role.REWARD,))]


class SweepAbilityRow(Ability):
    """What the hero, enemies and rewards do in a Sweep fight. Each lists those that it holds."""

    vocabulary = "systems.sweep.abilities"

    @rule
    def _standing_words_go_together(self, tables: object) -> Iterator[Problem]:
        """`always` goes with `change` and `waive` alone, and has no `every`, chance or `times`."""
        is_standing = self.when.word == ALWAYS
        for place, action in enumerate(self.do):
            if (action.word in _STANDING) != is_standing:
                advice = "use change or waive, or another event" if is_standing else "use always"
                message = f"{action.word} does not suit the event {self.when.word}; {advice}"
                yield Problem(Category.CROSS_FIELD, ("do", place), message)
        if is_standing and self.when.every > 1:
            message = "what always holds has no occasions to count; remove every"
            yield Problem(Category.CROSS_FIELD, ("when", "every"), message)
        for place, condition in enumerate(self.only_if):
            if is_standing and condition.word in _FLEETING:
                message = f"what always holds cannot depend on {condition.word}; remove it"
                yield Problem(Category.CROSS_FIELD, ("only_if", place), message)
