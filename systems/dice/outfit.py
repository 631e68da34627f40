"""The outfit: the dice as the held charms have changed them, with those charms' lasting effects."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from config.schemas.dice.game import Perk
from config.schemas.dice.rules import DiceSetRow

Faces = tuple[str, ...]


class Power(NamedTuple):
    """An ability, and the charm or other holding that gives it."""

    source: str
    ability_id: str


class Bend(NamedTuple):
    """A percent by which an ability scales the weights of some lucky results."""

    results: tuple[str, ...]
    percent: int
    by: Power


@dataclass(slots=True, eq=False)
class Outfit:
    """It begins as a plain set of dice, and each lasting action then changes it."""

    dice_set: DiceSetRow
    sides: list[Faces]
    """The faces of each die."""
    powers: tuple[Power, ...] = ()
    """The abilities that can act with these dice."""
    changed_by: dict[tuple[int, int], Power] = field(default_factory=dict)
    """For a die and one of its sides, the ability that has changed that side."""
    bends: tuple[Bend, ...] = ()
    perks: Counter[Perk] = field(default_factory=Counter)
    shaping: tuple[str, ...] = ()
    """The ids of the abilities that change what the dice come to show."""
