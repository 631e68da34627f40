"""Enemies, those still to come, and their kinds."""

from typing import Annotated, ClassVar, NamedTuple

from annotated_types import Ge, Gt, Interval

from components.amounts import Amount
from ecs.arrays import FloatGrid
from ecs.catalog import scratch
from ecs.records import Pooled, PooledEntity, Record, Records

Step = Annotated[float, Interval(ge=-1, le=1)]


class Enemy(PooledEntity):
    """An enemy on the map.

    It is `gone` once dead or at a base, but can be hit until the tick ends.
    """

    # What a search reads comes first, so that it fetches little of each record.
    x: float
    y: float
    hp: float
    cell: int
    """The cell that it is walking to."""
    leg: Annotated[float, Interval(ge=0, le=1)]
    """How far it is from `cell`."""
    dx: Step
    dy: Step
    pace: Annotated[float, Ge(0)]
    """Its speed in cells a tick, before `slow` is applied."""
    slow: Annotated[float, Interval(ge=0, le=1)] = 1.0
    """The share of its pace that it keeps. It is 0 while the enemy is frozen."""
    slow_ticks: int = 0
    frost: int = 0
    """Percent of the way to a freeze. Below 0, it counts the ticks until frost can build."""
    burn_ticks: int = 0
    burn_per_tick: float = 0.0
    burn_credit: Annotated[int, Ge(0)] = 0
    """The row of the ledger to which its burn is credited."""
    kind: int
    full_hp: Annotated[float, Gt(0)]
    shield_hits: int = 0
    phases_begun: Annotated[int, Ge(0)] = 0


class Squad(Pooled):
    """Enemies of a wave that have yet to enter."""

    kind: int
    left: Annotated[int, Interval(ge=1, le=2**24)]
    wait_ticks: float
    gap_ticks: float
    hp_scale: Annotated[float, Gt(0)]


class Cohort(Pooled):
    """What has become of the enemies of one kind that appeared between one wave and the next.

    Ids rise, so an enemy's cohort is the last of its kind whose `first_enemy` is not after it.
    """

    is_lasting: ClassVar[bool] = True

    wave: Amount
    kind: int
    first_enemy: Amount
    entered: Amount
    entry_ticks: Amount
    """The sum of the ticks at which they appeared."""
    exit_ticks: Amount = 0
    """The sum of the ticks at which they died or leaked."""
    killed: Amount = 0
    leaked: Amount = 0
    base_damage: Amount = 0
    damage_taken: Annotated[float, Ge(0)] = 0.0
    """The health that its members were missing when they died or leaked."""


class Kind(Record):
    """A row of the enemy table, in cells and ticks."""

    hp: float
    pace: float
    radius: float
    armour: float
    shield_hits: int
    bounty: int
    base_damage: int
    is_boss: bool
    """A boss that arrives destroys the base."""
    drop_chance: float
    first_phase: int
    phase_count: int
    flag_set: int
    """The flags of the statuses that it always has, as bits."""


class PhaseStats(Record):
    """One phase of a kind."""

    hp_share: float
    pace: float
    shield_hits: int


@scratch
class EnemyTable(NamedTuple):
    """The enemy table as compiled systems see it. A kind's number is its place in that table."""

    kinds: Records[Kind]
    phases: Records[PhaseStats]
    exposure: FloatGrid
    """By kind and element, the share of damage that is taken."""
    largest_radius: float
    lane_spread: float
    brood_gap: float
