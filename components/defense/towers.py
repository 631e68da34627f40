"""Placed towers, their shots, and the stats that they fire with."""

from enum import IntEnum
from typing import Annotated, NamedTuple

from annotated_types import Ge, Interval

from components.defense.abilities import NONE
from ecs.arrays import Ints
from ecs.catalog import scratch
from ecs.pool import NOBODY
from ecs.records import Pooled, PooledEntity, Record, Records

Unit = Annotated[float, Interval(ge=-2, le=2)]
"""One component of a unit vector. The bounds are loose, since rounding may take it past 1."""


class Targeting(IntEnum):
    FIRST = 0
    LAST = 1
    STRONGEST = 2
    WEAKEST = 3
    NEAREST = 4


class Tower(PooledEntity):
    x: float
    y: float
    weapon: int
    """Its row in the armoury, which also says which carried tower it is, and its form."""
    target: int = NOBODY
    lead_x: float = 0.0
    lead_y: float = 0.0
    """`lead_x` and `lead_y` are where a shot would meet its target."""
    aim_x: Unit = 0.0
    aim_y: Unit = -1.0
    lined_up: int = 0
    reload_ticks: float = 0.0
    """The ticks until it can fire. It goes below 0 in a tower that stores shots."""
    targeting: Annotated[int, Interval(ge=0, lt=len(Targeting))] = Targeting.FIRST
    locked: int = 0
    """Whether it keeps a target from shot to shot."""
    spent: Annotated[int, Ge(0)]
    kills: int = 0
    first_credit: int = NONE
    """Its first row of the ledger. It is set in the tick after the tower is placed."""
    cast_as: int = NONE
    """Its `weapon` when auras were last cast, or a mark that it was idle then."""


class Shot(Pooled):
    tower: int
    weapon: int
    target: int
    x: float
    y: float
    dx: Unit
    dy: Unit
    goal_x: float
    goal_y: float
    """The goal is where it will meet its target. It stops moving once the target is gone."""


class Weapon(Record):
    """One carried tower in one form, in cells and ticks."""

    slot: int
    level: int
    """Counted from 0.

    The next level is the next row, and the last level has a row for each fork.
    """
    price: int
    """At level 0, the price of a first copy. At other levels, the price of the upgrade."""
    reach: float
    blind: float
    turn_cos: float
    turn_sin: float
    reload_ticks: float
    stored_ticks: float
    most_shots: int
    """The most shots that it can fire in one tick."""
    is_beam: int
    is_shell: int
    shot_pace: float
    radius: float
    damage: float
    pellets: int
    armour_met: float
    """The share of an enemy's armour that counts."""
    ignores_shields: int
    element: int
    power: float
    """What quality and level multiply its hits by."""
    rank: int
    """The row of the same weapon when it is not on lava."""


@scratch
class Armoury(NamedTuple):
    """The carried towers' stats, as compiled systems see them."""

    weapons: Records[Weapon]
    """In a battle with heat, every weapon has a second row, with its stats on lava."""
    forms: int
    """How many rows each carried tower has. A form is a level and, at the last level, a fork."""
    slots: int
    armour_floor: float
    slow_floor: float
    memo: Ints
    """Placed towers' rows, for `recall_row`."""
