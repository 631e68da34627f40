"""A fight, its round, its fighters and their statuses."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Len

from components.amounts import Amount, Positive
from config.engine.abilities.runner import Tally

HERO = -1
"""Among the numbers of the enemies, which count from 0."""


@dataclass(slots=True)
class Fight:
    level_index: Positive
    node_depth: Amount
    foes: Annotated[list[int], Len(1, 3)]
    """Entities. The dead keep their places."""
    target: Amount = 0
    boards: Amount = 0
    """Installed so far."""
    items_found: Amount = 0
    """On the boards between the first and this one."""
    clears: Amount = 0
    perfect_clears: Amount = 0
    mistakes: Amount = 0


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


@dataclass(slots=True)
class Foe:
    hp: Amount
    full_hp: Positive
    atk: Amount
    ambushes: Amount = 0
    """Gained this round."""
    immune_rounds: Amount = 0
    """Until it can be weakened again."""


@dataclass(frozen=True, slots=True)
class Status:
    """An entity. Independent copies that end together are the stacks of one."""

    owner: int
    effect_id: str
    stacks: Positive
    settlements: Positive


class FightTally(Tally):
    """It starts afresh with each fight."""
