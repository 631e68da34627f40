"""The hero who delves, and what they carry."""

from dataclasses import dataclass, field

from components.amounts import Amount, Positive


@dataclass(slots=True)
class Vitals:
    hp: Amount


@dataclass(slots=True)
class Pack:
    """It lasts for a level."""

    items: dict[str, Positive] = field(default_factory=dict)
    """By row of the reward table."""
    aids: dict[str, Positive] = field(default_factory=dict)
    """By row of the aux item table."""
    banked_points: Amount = 0


@dataclass(slots=True)
class Lineup:
    """The rows of the bestiary that have been dealt to the level's delves."""

    enemies: dict[str, str] = field(default_factory=dict)
    """By "DEPTH/LANE". A delve that is not here has the enemy of its place."""
