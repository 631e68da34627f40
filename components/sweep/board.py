"""The board, in two components: what the player can see, and what they cannot."""

from dataclasses import dataclass, field
from enum import IntEnum

from components.amounts import Amount
from config.schemas.sweep.board import Ground
from config.schemas.sweep.variation import ALL_AROUND, Steps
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


class Tile(IntEnum):
    """What a cell is made of, until it is opened."""

    PLAIN = 0
    LAVA = 1
    ICE = 2
    CRACKED = 3
    """Ice that has been dug once. It is no longer in the way."""


@dataclass(slots=True)
class Cells:
    """All that bots, hints, the forecast and the window may read of a board."""

    marks: IntGrid
    numbers: IntGrid
    """NO_NUMBER where none shows."""
    fog: IntGrid
    tiles: IntGrid
    mines: Amount
    regions: dict[Ground, str] = field(default_factory=dict)
    """The rows of the variation table that its fog, lava and ice follow."""
    counting: str | None = None
    """The row of its global variation."""
    steps: Steps = ALL_AROUND
    """From a number to each cell that it counts."""
    biome: str | None = None
    flawless: bool = True
    """There has been no mistake and no hint."""
    dug: Amount = 0
    """The safe cells that the player has opened."""
    found: list[str] = field(default_factory=list)
    """The rewards that they held."""

    @property
    def variant(self) -> str | None:
        """The fog's row."""
        return self.regions.get(Ground.FOG)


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
