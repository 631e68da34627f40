"""A fight, its round, its fighters and their statuses."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Len

from components.amounts import Amount, Positive
from config.engine.abilities.runner import Tally
from config.schemas.sweep.enemy import MOST_FOUGHT, Armor, Rank

HERO = -1
"""Among the numbers of the enemies, which count from 0."""


@dataclass(slots=True)
class Fight:
    level_index: Positive
    node_depth: Amount
    foes: Annotated[list[int], Len(1, MOST_FOUGHT)]
    """Entities, the leader first. The dead keep their places, and the summoned come last."""
    target: Amount = 0
    boards: Amount = 0
    """Installed so far."""
    items_found: Amount = 0
    """On the boards between the first and this one."""
    clears: Amount = 0
    perfect_clears: Amount = 0
    mistakes: Amount = 0
    rank: Rank = Rank.ORDINARY
    shield: Amount = 0
    """The hero's."""
    attack_gained: int = 0
    """By the hero, in this fight."""


@dataclass(slots=True)
class Round:
    number: Positive
    action_points: Amount
    damage_a: Amount = 0
    damage_b: Amount = 0
    locked: Amount = 0
    mistakes: Amount = 0
    ending: bool = False
    """From the command that ends it until the tick's upkeep."""
    heat: Amount = 0
    """More damage A, from lava and abilities. It passes the cap."""
    opened: Amount = 0
    """Cells."""
    spare_points: Amount = 0
    """Those that were left when it was ended."""
    points_owed: int = 0
    """Added to the next round's."""


@dataclass(slots=True)
class Foe:
    hp: Amount
    full_hp: Positive
    atk: Amount
    ambushes: Amount = 0
    """Gained this round."""
    immune_rounds: Amount = 0
    """Until it can be weakened again."""
    kind: str | None = None
    """Its row of the bestiary. With none, it is the enemy of the fight's place."""
    shield: Amount = 0
    armour: Armor | None = None
    """In place of its kind's."""
    first_round: Positive = 1
    """That in which it plays the first beat of its pattern."""


@dataclass(frozen=True, slots=True)
class Status:
    """An entity. Independent copies that end together are the stacks of one."""

    owner: int
    effect_id: str
    stacks: Positive
    settlements: Positive


class FightTally(Tally):
    """It starts afresh with each fight."""
