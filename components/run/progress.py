"""How far a run has come."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from annotated_types import Ge


class Outcome(StrEnum):
    WON = auto()
    LOST = auto()


@dataclass(slots=True)
class Run:
    mode: str
    level_index: Annotated[int, Ge(1)] = 1
    nodes_cleared: Annotated[int, Ge(0)] = 0
    outcome: Outcome | None = None


@dataclass(slots=True)
class NodeResult:
    """What a node's game leaves for the run as it ends."""

    outcome: Outcome
