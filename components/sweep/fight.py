"""A fight, its round, its fighters and their statuses."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Len

from components.amounts import Amount, Positive
from config.engine.abilities.runner import Tally
from config.schemas.sweep.enemy import MOST_FOUGHT, Armor, Rank

HERO = -1
"""The hero's number as a fighter. The enemies are numbered from 0."""


@dataclass(slots=True)
class Fight:
    level_index: Positive
    node_depth: Amount
    foes: Annotated[list[int], Len(1, MOST_FOUGHT)]
    """The enemies' entities, leader first.

    The dead keep their places, and the summoned come last.
    """
    target: Amount = 0
    boards: Amount = 0
    """How many boards the fight has had, counting the current one."""
    items_found: Amount = 0
    """How many items the player found on the boards between the first and the current one."""
    clears: Amount = 0
    perfect_clears: Amount = 0
    mistakes: Amount = 0
    rank: Rank = Rank.ORDINARY
    shield: Amount = 0
    """The hero's shield."""
    attack_gained: int = 0
    """What abilities have added to the hero's attack in this fight."""


@dataclass(slots=True)
class Round:
    number: Positive
    action_points: Amount
    damage_a: Amount = 0
    """The charge from opened cells, which the window calls Crush."""
    damage_b: Amount = 0
    """The charge from right flags, which the window calls Pierce."""
    locked: Amount = 0
    """How many flags have been judged right in this round."""
    mistakes: Amount = 0
    ending: bool = False
    """True from the command that ends the round until the settlement's upkeep."""
    heat: Amount = 0
    """Extra damage A from lava and abilities, which is not held to the cap."""
    opened: Amount = 0
    """How many cells have been opened in this round."""
    spare_points: Amount = 0
    """The action points that were left when the round was ended."""
    points_owed: int = 0
    """The action points that the next round gains, or loses if this is negative."""


@dataclass(slots=True)
class Foe:
    """One enemy in the fight."""

    hp: Amount
    full_hp: Positive
    atk: Amount
    ambushes: Amount = 0
    """The stacks of ambush that it has gained in this round."""
    immune_rounds: Amount = 0
    """How many rounds must pass before it can be weakened again."""
    kind: str | None = None
    """Its row of the bestiary, or None if it is the enemy that enemy.toml has for this place."""
    shield: Amount = 0
    armour: Armor | None = None
    """The armour that an ability has given it in place of its kind's."""
    first_round: Positive = 1
    """The round in which it plays the first beat of its pattern."""


@dataclass(frozen=True, slots=True)
class Status:
    """A status on one fighter. Independent copies that end together are kept as stacks of one."""

    owner: int
    effect_id: str
    stacks: Positive
    settlements: Positive
    """How many more settlements it lasts."""


class FightTally(Tally):
    """How often each ability has been set off. It starts afresh with each fight."""
