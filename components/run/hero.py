"""The hero who delves, and what they carry."""

from dataclasses import dataclass, field

from components.amounts import Amount, Positive


@dataclass(slots=True)
class Vitals:
    hp: Amount


@dataclass(slots=True)
class Pack:
    """What the hero carries from fight to fight. Each level begins with a new pack."""

    items: dict[str, Positive] = field(default_factory=dict)
    """How many of each item there are, by its id in reward.toml."""
    aids: dict[str, Positive] = field(default_factory=dict)
    """How many of each aid there are, by its id in aux_item.toml."""
    banked_points: Amount = 0


@dataclass(slots=True)
class Lineup:
    """The rows of the bestiary that have been dealt to the level's delves."""

    enemies: dict[str, str] = field(default_factory=dict)
    """Keyed by "DEPTH/LANE". Any other delve has the enemy that enemy.toml gives its place."""
