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


class Does(IntEnum):
    """What an effect does. Damage is credited under these too."""

    HIT = 0
    CRITICAL = 1
    EXECUTE = 2
    SHATTER = 3
    BURN = 4
    SLOW = 5
    FREEZE = 6
    VENOM = 7
    PIERCE = 8
    CHAIN = 9
    SPREAD = 10
    BURST = 11
    KNOCK = 12


class Tower(PooledEntity):
    x: float
    y: float
    weapon: int
    """Its row in the armoury, which also says which carried tower it is, and its level."""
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
    hit_damage: float = 0.0
    burn_damage: float = 0.0
    critical_damage: float = 0.0
    execute_damage: float = 0.0
    shatter_damage: float = 0.0
    kills: int = 0
    venom_damage: float = 0.0
    pierce_damage: float = 0.0
    chain_damage: float = 0.0
    burst_damage: float = 0.0
    knock_damage: float = 0.0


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
    """One carried tower at one level, in cells and ticks."""

    slot: int
    level: int
    """From 0. The next level is the next row."""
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
    first_effect: int
    effect_count: int
    later_count: int
    """Of the effects after those, which have systems of their own."""


class Effect(Record):
    """What a weapon's tags add to each hit. `does` says which of the other fields count."""

    does: int
    chance: float
    bonus: float
    below_share: float
    burn_per_tick: float
    slow: float
    ticks: int
    frost: int
    freeze_ticks: int
    immune_ticks: int
    share: float
    cells: float
    jumps: int


@scratch
class Armoury(NamedTuple):
    weapons: Records[Weapon]
    """In heat they all come twice, the second time as they are on lava."""
    effects: Records[Effect]
    levels: int
    slots: int
    armour_floor: float
    slow_floor: float
    memo: Ints
    """Placed towers' rows, for `recall_row`."""
    chained: Ints
    """The rows of the enemies that a chain has been to."""
