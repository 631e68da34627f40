"""The state that abilities keep in a battle: statuses, counts, timers, orders and the ledger.

The ledger is the pool of `Credit` rows. Whatever changes an enemy's health names one of them, so
that each point of damage can be traced to a tower and an ability.
"""

from typing import Annotated, ClassVar

from annotated_types import Ge

from components.amounts import Amount
from ecs.pool import NOBODY
from ecs.records import Pooled, Single

NONE = -1
"""Stands for no row, in a field that holds a row of a table or of the ledger."""

Size = Annotated[float, Ge(0)]


class Credit(Pooled):
    """A row of the ledger: the damage and healing done by one ability of one holder."""

    is_lasting: ClassVar[bool] = True

    tower: int = NOBODY
    """The id of the holder, if that is a placed tower. The row stays when the tower is sold."""
    slot: int = NONE
    """The slot of the carried tower that the placed tower is a copy of."""
    ability: int = NONE
    """A row of the ability table, or NONE for a tower's plain hits."""
    dealt: Size = 0.0
    healed: Size = 0.0


class Status(Pooled):
    """A dose: one application of a status, or of a change to one stat, on an enemy or a tower."""

    holder: int
    on_tower: bool = False
    status: int = NONE
    """A row of the status table, or NONE for the change of one stat."""
    stat: int = NONE
    strength: float
    """For a status, what its percents are multiplied by. For a stat, the change as a share."""
    per_tick: Size = 0.0
    """The damage that it deals in each tick."""
    ticks: Amount
    """The ticks left, including any immunity that follows.

    A new row with 0 ticks is an order to remove older doses. `strength` says how many, and 0 means
    all.
    """
    credit: Amount
    """The row of the ledger for the ability that gave it."""
    first_hp: float = 0.0
    """The enemy's health when the dose was given."""
    is_aura: bool = False
    """Whether an aura gave it. Such a dose lasts until the auras are cast again."""
    is_new: bool = True
    """True until `weigh_doses` has merged it with the holder's other doses."""
    next_row: int = NONE
    """The row of the holder's next dose.

    `weigh_doses` rebuilds these links before they are read.
    """


class Holding(Pooled):
    """One holder's timer and counts for one skill. Rows are sorted by `holder` and `place`."""

    holder: int
    """NOBODY stands for the battle itself."""
    on_tower: bool = False
    place: Amount
    """The skill's index among a tower's own skills or, for other holders, in `Book.skills`."""
    ticks: Amount = 0
    """The ticks left on its timer."""
    occasions: Amount = 0
    uses: Amount = 0
    ready_tick: Amount = 0
    is_warned: bool = False
    """Whether its timer has reached the warning, or its health threshold has been crossed."""
    is_coming: bool = False
    """Whether its conditions held at the time of the warning, so that it is going to act."""


class Shove(Pooled):
    """A push, which moves its enemy once the tick's hits and timers are done."""

    enemy: int
    dx: float
    dy: float
    """`dx` and `dy` are the direction in which the shot was going, or 0 if no shot caused it."""
    cells: Size
    immune_ticks: Amount
    credit: Amount


class GroundOrder(Pooled):
    """A change of the ground, which is made at the start of the next tick."""

    is_lava: bool
    is_warning: bool
    pools: Amount
    """How many pools to put at random on the road. With 0, there is one, at `x` and `y`."""
    x: float
    y: float
    radius: Size
    ticks: Amount


class Roll(Single):
    """Records which arrivals and waves the battle's abilities have already dealt with."""

    first_credit: int = NONE
    """The ledger's row for `Book.skills[0]`. The rows of the other skills follow it."""
    enlisted: Amount = 0
    """The highest id of a tower or an enemy that has been given its ledger rows and counts."""
    greeted: Amount = 0
    """The highest id for which the event `spawned` or `built` has been raised."""
    towers_cast: int = NONE
    """How many towers stood when all the auras were last cast, or NONE if they must be again."""
    waves_started: Amount = 0
    waves_ended: Amount = 0
    summoned: Amount = 0
    """How many enemies have come from summons that the tables cannot foresee."""
    cooling_tick: Amount = 0
    """The next tick at which some lava cools, or 0 if none will."""
