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
    """The map that was generated for this battle from a recipe, in the format of a drawn map."""

    layout: tuple[str, ...]
    heights: tuple[str, ...]


@dataclass(slots=True)
class Volcano:
    """The state of the eruptions on a map. Cells are given by number."""

    eruptions: Amount = 0
    lava: list[Amount] = field(default_factory=list)
    coming: list[Amount] = field(default_factory=list)
    cools_at: dict[int, Amount] = field(default_factory=dict)
    """By cell, the tick at which its lava cools. Other lava lasts until the next eruption."""


@dataclass(slots=True)
class Obstacles:
    """The cells of open ground that are blocked by something other than a tower."""

    barricades: list[Amount] = field(default_factory=list)
    rubble: list[Amount] = field(default_factory=list)
    """Cells where something was sold.

    They stay blocked until no enemy is on the field, so that the player cannot walk enemies back
    and forth by selling and rebuilding.
    """


@scratch
class FlowField(NamedTuple):
    """The shortest ways to a base, from every cell."""

    width: int
    distances: Ints
    """Each cell's distance from a base in steps, or NO_WAY if no road leads from it to one."""
    exits: Ints
    """For each cell, a bit for each direction that leads one step nearer to a base."""
    gates: Ints
    """The spawn cells."""
    has_rubble: bool = False


class Ranks(Record):
    """An enemy's rank in each way of targeting that is the same for all towers.

    The lowest is shot.
    """

    first: float
    last: float
    strongest: float
    weakest: float


@scratch
class Grid(NamedTuple):
    """The enemies in each cell, as linked lists of rows.

    It is valid until enemies move or leave.
    """

    width: int
    height: int
    heads: Ints
    """For each cell, its first row or NO_ROW."""
    links: Ints
    """For each row, the next in its cell or NO_ROW."""
    lowest_ranks: Records[Ranks]
    """For each occupied cell, the lowest ranks among its enemies. Kept only in a crowd."""
    memo: Ints
    """Each enemy's row, for `recall_row`."""
    found: Ints
    """What the last search gathered."""
    open_heads: Ints
    open_links: Ints
    """Lists like `heads` and `links`, of the enemies that a healer or an aura could still help."""


@scratch
class Ground(NamedTuple):
    """The map without anything built on it. Each array but `gates` has a value for each cell."""

    width: int
    walkable: Ints
    """Whether enemies can cross the cell when nothing is built on it."""
    starts: Ints
    """The distances that a search starts from: 0 at a base, and NO_WAY elsewhere."""
    gates: Ints
    cliffs: Ints
    lava: Ints
    heights: Ints
    range_per_step: float
    speed_per_step: float
    most_steps: int
    """0 on level ground."""
