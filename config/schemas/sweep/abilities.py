"""The abilities of a Sweep fight. Their words are in `systems/sweep/abilities`."""

from enum import StrEnum, auto
from typing import Annotated

from config.engine.abilities.holding import HeldAs
from config.engine.abilities.words import Ability
from config.engine.schema.fields import Name, RefersTo


class Role(StrEnum):
    HERO = auto()
    ENEMY = auto()
    REWARD = auto()


FIGHTERS = Role.HERO, Role.ENEMY

_Names = Annotated[tuple[Name, ...], RefersTo("sweep_ability")]
OfHero = Annotated[_Names, HeldAs((Role.HERO,))]
OfEnemy = Annotated[_Names, HeldAs((Role.ENEMY,))]
OfReward = Annotated[_Names, HeldAs((Role.REWARD,))]


class SweepAbilityRow(Ability):
    """What the hero, enemies and rewards do in a Sweep fight. Each lists those that it holds."""

    vocabulary = "systems.sweep.abilities"
