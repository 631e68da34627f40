"""What abilities leave in a battle: statuses, counts and timers, orders, and the ledger."""

from typing import Annotated, ClassVar

from annotated_types import Ge

from components.amounts import Amount
from ecs.pool import NOBODY
from ecs.records import Pooled, Single

NONE = -1
"""In place of a row of a table, or of the ledger."""

Size = Annotated[float, Ge(0)]


class Credit(Pooled):
    """A row of the ledger: what one ability, in one holder's hands, has done to enemies' health."""

    is_lasting: ClassVar[bool] = True

    tower: int = NOBODY
    """Its holder, if that is a placed tower. The row stays when the tower is sold."""
    slot: int = NONE
    """Which of the carried towers that is a copy of."""
    ability: int = NONE
    """A row of the ability table, or NONE for a tower's plain hits."""
    dealt: Size = 0.0
    healed: Size = 0.0


class Status(Pooled):
    """One dose of a status, or one change of a stat, on an enemy or a tower."""

    holder: int
    on_tower: bool = False
    status: int = NONE
    """A row of the status table, or NONE for the change of one stat."""
    stat: int = NONE
    strength: float
    """What the status's percents are multiplied by; or the change, as a share."""
    per_tick: Size = 0.0
    """Damage."""
    ticks: Amount
    """With any immunity that follows. A new row with none removes the doses before it: as many as
    its strength, or with 0 all."""
    credit: Amount
    first_hp: float = 0.0
    """An enemy's health when it was given."""
    is_aura: bool = False
    """Whether it is put on afresh in every tick."""
    is_new: bool = True
    """Until it has been weighed against the holder's other doses."""
    next_row: int = NONE
    """That of the holder's next dose. It is worked out again before it is read."""


class Holding(Pooled):
    """The counts of one ability that has any, for one holder. Rows are in order of those two."""

    holder: int
    """NOBODY stands for the battle itself."""
    on_tower: bool = False
    place: Amount
    """Among a tower's skills, or else among all of the battle's."""
    ticks: Amount = 0
    """Until its timer runs out."""
    occasions: Amount = 0
    uses: Amount = 0
    ready_tick: Amount = 0
    is_warned: bool = False
    """Whether the time for its warning has come."""
    is_coming: bool = False
    """Whether its conditions held then, so that the warning was given."""


class Shove(Pooled):
    """A push, which moves its enemy once the tick's hits and timers are done."""

    enemy: int
    dx: float
    dy: float
    """The way from which it came."""
    cells: Size
    immune_ticks: Amount
    credit: Amount


class GroundOrder(Pooled):
    """A change of the ground, which is made at the start of the next tick."""

    is_lava: bool
    is_warning: bool
    pools: Amount
    """At random on the road. With none, there is one at `x` and `y`."""
    x: float
    y: float
    radius: Size
    ticks: Amount


class Roll(Single):
    """How far the battle's abilities have caught up with it."""

    first_credit: int = NONE
    """The ledger's row for the battle's first skill. The other skills' rows follow."""
    enlisted: Amount = 0
    """The highest id whose abilities have their rows."""
    greeted: Amount = 0
    """The highest id whose arrival has been an event."""
    waves_started: Amount = 0
    waves_ended: Amount = 0
    summoned: Amount = 0
    """Beyond those that the tables foresee."""
    cooling_tick: Amount = 0
    """When some lava next cools, or 0."""
