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
    """What the player sees on a cell."""

    CLOSED = 0
    OPEN = 1
    FLAG = 2
    """A flag that has not been judged yet."""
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
    """The number that each cell shows, or NO_NUMBER if it shows none."""
    fog: IntGrid
    """1 where fog lies, and otherwise 0."""
    tiles: IntGrid
    mines: Amount
    regions: dict[Ground, str] = field(default_factory=dict)
    """The rows of the variation table that its fog, lava and ice follow."""
    counting: str | None = None
    """The id of its global variation, which changes the cells that a number counts."""
    steps: Steps = ALL_AROUND
    """The offsets from a cell to each of the cells that its number counts."""
    biome: str | None = None
    flawless: bool = True
    """Whether the player has made no mistake and taken no hint on this board."""
    dug: Amount = 0
    """How many safe cells the player has opened."""
    found: list[str] = field(default_factory=list)
    """The ids of the rewards that those cells held."""

    @property
    def variant(self) -> str | None:
        """The id of the variation that its fog follows, if it has any fog."""
        return self.regions.get(Ground.FOG)


@hidden
@dataclass(slots=True)
class Buried:
    """The mines and rewards under the cells, which the player cannot see."""

    mines: IntGrid
    rewards: IntGrid
    """For each cell, the index of its reward in `names`, or NO_REWARD."""
    names: list[str]
    for_clearing: str
    """The id of the reward that clearing the board pays."""
    items_given: Amount = 0
    """How many items were buried in the fight's boards after the first, this one included.

    Each makes another less likely.
    """
