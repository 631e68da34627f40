"""Placed towers, their shots, and the stats that they fire with."""

from enum import IntEnum
from typing import Annotated, NamedTuple

from annotated_types import Ge, Interval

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
    """Its row in the armoury, which also says its design and its level."""
    target: int = NOBODY
    lead_x: float = 0.0
    lead_y: float = 0.0
    """Where a shot would meet its target."""
    aim_x: Unit = 0.0
    aim_y: Unit = -1.0
    lined_up: int = 0
    reload_ticks: Annotated[float, Ge(-1)] = 0.0
    targeting: Annotated[int, Interval(ge=0, lt=len(Targeting))] = Targeting.FIRST
    locked: int = 0
    """Whether it keeps a target from shot to shot."""
    spent: Annotated[int, Ge(0)]
    hit_damage: float = 0.0
    burn_damage: float = 0.0
    kills: int = 0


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
    """One carried design at one level, in cells and ticks."""

    slot: int
    level: int
    """From 0. The next level is the next row."""
    price: int
    """Of a first copy at level 0, or of the upgrade to this level."""
    reach: float
    turn_cos: float
    turn_sin: float
    reload_ticks: float
    is_beam: int
    is_shell: int
    shot_pace: float
    radius: float
    damage: float
    element: int
    burn_per_tick: float
    burn_ticks: int
    slow: float
    slow_ticks: int


@scratch
class Armoury(NamedTuple):
    weapons: Records[Weapon]
    levels: int
    most_shots: int
    """That one tower can fire in one tick."""
    memo: Ints
    """Placed towers' rows, for `recall_row`."""
