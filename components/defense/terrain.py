"""What lies on the map, and how compiled systems see it. A cell's number is `y * width + x`."""

from dataclasses import dataclass, field
from typing import NamedTuple

from components.amounts import Amount
from ecs.arrays import Ints
from ecs.catalog import scratch
from ecs.records import Record, Records

STEP_X = (1, 0, -1, 0)
STEP_Y = (0, 1, 0, -1)
"""The four ways out of a cell."""

EAST, SOUTH, WEST, NORTH = (1 << way for way in range(len(STEP_X)))

NO_WAY = -1


@dataclass(frozen=True, slots=True)
class GeneratedMap:
    """The map of a battle whose row of the map table is a recipe, in lines as a drawn map has."""

    layout: tuple[str, ...]
    heights: tuple[str, ...]


@dataclass(slots=True)
class Volcano:
    """Cells are given by number."""

    eruptions: Amount = 0
    lava: list[Amount] = field(default_factory=list)
    coming: list[Amount] = field(default_factory=list)
    cools_at: dict[int, Amount] = field(default_factory=dict)
    """By cell, the tick at which its lava cools. Other lava lasts until the next eruption."""


@dataclass(slots=True)
class Obstacles:
    """What blocks open ground beside towers, by the number of its cell."""

    barricades: list[Amount] = field(default_factory=list)
    rubble: list[Amount] = field(default_factory=list)
    """Left by what is sold, until no enemy is about. So none can be walked back and forth."""


@scratch
class FlowField(NamedTuple):
    """The shortest ways to a base, from every cell."""

    width: int
    distances: Ints
    """In steps; NO_WAY where there is no road, or it leads nowhere."""
    exits: Ints
    """A bit for each step that leads one nearer."""
    gates: Ints
    """The spawn cells."""
    has_rubble: bool = False


class Ranks(Record):
    """By each way of targeting that is the same for all towers. The lowest is shot first."""

    first: float
    last: float
    strongest: float
    weakest: float


@scratch
class Grid(NamedTuple):
    """The enemies in each cell, as linked lists of rows. Good until enemies move or go."""

    width: int
    height: int
    heads: Ints
    """For each cell, its first row or NO_ROW."""
    links: Ints
    """For each row, the next in its cell or NO_ROW."""
    lowest_ranks: Records[Ranks]
    """For each occupied cell, those of its best targets."""
    memo: Ints
    """Each enemy's row, for `recall_row`."""
    found: Ints
    """What the last search gathered."""
    open_heads: Ints
    open_links: Ints
    """Lists like the first, of only those whom healers, or an aura, could still help."""


@scratch
class Ground(NamedTuple):
    """Each array has a value for each cell."""

    width: int
    walkable: Ints
    """With nothing built."""
    starts: Ints
    """0 at a base, and NO_WAY elsewhere."""
    gates: Ints
    cliffs: Ints
    lava: Ints
    heights: Ints
    range_per_step: float
    speed_per_step: float
    most_steps: int
    """0 on level ground."""
