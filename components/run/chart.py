"""The map of a level, in a mode that branches."""

from dataclasses import dataclass, field
from typing import Annotated

from annotated_types import Len

from components.amounts import Amount
from config.schemas.run.modes import MOST_LANES, NodeKind


@dataclass(frozen=True, slots=True)
class Stop:
    kind: NodeKind
    exits: tuple[Amount, ...]
    """The lanes of the next depth to which it leads."""


@dataclass(slots=True)
class Chart:
    depths: list[Annotated[list[Stop], Len(1, MOST_LANES)]]
    lanes: list[Amount] = field(default_factory=list)
    """Those taken so far."""


@dataclass(frozen=True, slots=True)
class Crossroads:
    """The level's theme has yet to be chosen."""
