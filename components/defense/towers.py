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
"""Half of a unit vector, which rounding may take a little past 1."""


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
    """Where a shot would meet its target."""
    aim_x: Unit = 0.0
    aim_y: Unit = -1.0
    lined_up: int = 0
    reload_ticks: float = 0.0
    """Far below 0, it has shots stored."""
    targeting: Annotated[int, Interval(ge=0, lt=len(Targeting))] = Targeting.FIRST
    locked: int = 0
    """Whether it keeps a target from shot to shot."""
    spent: Annotated[int, Ge(0)]
    kills: int = 0
    first_credit: int = NONE
    """Its first row of the ledger, from the tick after it is placed."""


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
    """Where it would meet its target, or last would have."""


class Weapon(Record):
    """One carried tower in one form, in cells and ticks."""

    slot: int
    level: int
    """From 0. The next level is the next row, and the last level has a row for each fork."""
    price: int
    """Of a first copy at level 0, or of the upgrade to this level."""
    reach: float
    blind: float
    turn_cos: float
    turn_sin: float
    reload_ticks: float
    stored_ticks: float
    most_shots: int
    """That it can fire in one tick."""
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
    """Its row among the weapons that are not on lava."""


@scratch
class Armoury(NamedTuple):
    weapons: Records[Weapon]
    """In heat they all come twice, the second time as they are on lava."""
    forms: int
    """The rows of each carried tower. A form is a level and, at the last level, a fork."""
    slots: int
    armour_floor: float
    slow_floor: float
    memo: Ints
    """Placed towers' rows, for `recall_row`."""
