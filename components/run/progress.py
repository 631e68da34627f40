"""How far a run has come."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from components.amounts import Amount, Positive


class Outcome(StrEnum):
    WON = auto()
    LOST = auto()


@dataclass(slots=True)
class Run:
    mode: str
    level_index: Positive = 1
    node_depth: Amount = 0
    """Within the level, of the node that it is in, is about to enter, or ended at."""
    nodes_cleared: Amount = 0
    outcome: Outcome | None = None
    stranded: bool = False
    """It was lost for want of a tower."""


@dataclass(slots=True)
class Chronicle:
    """What the summary tells."""

    notes: list[str] = field(default_factory=list)
    """For each node entered, the name of its event or of its grade, if it has one."""
    events: list[str] = field(default_factory=list)
    """The rows of the events met."""
    foes_met: list[str] = field(default_factory=list)
    figures: dict[str, Amount] = field(default_factory=dict)
    """The sums of the nodes' own."""
    kills: Amount = 0
    gold_won: Amount = 0
    parts_gained: Amount = 0


@dataclass(frozen=True, slots=True)
class NodeResult:
    """What a node's game leaves for the run as it ends."""

    outcome: Outcome
    grade: str = ""
    kills: Amount = 0
    figures: dict[str, Amount] = field(default_factory=dict)
    """Whatever else its game counts."""
    gold: Amount = 0
    bonus_gold: Amount = 0
    parts: Amount = 0
    drops: Amount = 0
    choices: Amount = 0
    """The player takes one of this many more parts."""
    wear: Amount = 0
