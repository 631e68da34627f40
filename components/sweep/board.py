"""The board, in two components: what the player can see, and what they cannot."""

from dataclasses import dataclass, field
from enum import IntEnum

from components.amounts import Amount
from ecs.arrays import IntGrid
from ecs.catalog import hidden

NO_NUMBER = -1
NO_REWARD = -1


class Mark(IntEnum):
    CLOSED = 0
    OPEN = 1
    FLAG = 2
    """Not yet judged."""
    LOCKED = 3
    """A flag that was judged right."""
    EXPOSED = 4
    """A mine that was dug."""
    SAFE = 5
    """Closed, but known to hold no mine."""


@dataclass(slots=True)
class Cells:
    """All that bots, hints, the forecast and the window may read of a board."""

    marks: IntGrid
    numbers: IntGrid
    """NO_NUMBER where none shows."""
    fog: IntGrid
    variant: str | None
    """The fog's row."""
    mines: Amount
    flawless: bool = True
    """There has been no mistake and no hint."""
    dug: Amount = 0
    """The safe cells that the player has opened."""
    found: list[str] = field(default_factory=list)
    """The rewards that they held."""


@hidden
@dataclass(slots=True)
class Buried:
    mines: IntGrid
    rewards: IntGrid
    """Places in `names`, or NO_REWARD."""
    names: list[str]
    for_clearing: str
    items_given: Amount = 0
    """Buried in the fight's boards after the first, this one included. Each makes another rarer."""
