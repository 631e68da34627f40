"""What a battle reports. Later systems of the same tick act on some of it."""

from dataclasses import dataclass

from ecs.records import Record

AT_A_GATE = -1


class Fired(Record):
    tower: int
    target: int
    weapon: int
    x: float
    y: float
    dx: float
    dy: float


class Impact(Record):
    """A bullet meets an enemy, a shell bursts, or a beam leaves its tower."""

    tower: int
    weapon: int
    enemy: int
    """The enemy that a bullet met, or NOBODY for a shell or a beam."""
    x: float
    y: float
    dx: float
    dy: float
    length: float
    """The length of a beam, or else 0."""


class Hit(Record):
    """What one impact did to one enemy, over all its pellets."""

    impact: int
    """The row of its `Impact` among this tick's."""
    enemy: int
    x: float
    y: float
    damage: float
    blocked: int
    """Whether a shield stopped every pellet."""
    critical: int


class Arc(Record):
    """An ability's chain jumps from one enemy to the next, or its line joins two towers."""

    ability: int
    enemy: int
    x: float
    y: float
    from_x: float
    from_y: float


class Reached(Record):
    """An ability has looked for its targets within a circle."""

    ability: int
    x: float
    y: float
    radius: float


class Warned(Record):
    """A timer is about to act."""

    ability: int
    holder: int
    x: float
    y: float


class PhaseBegan(Record):
    kind: int
    x: float
    y: float


class Killed(Record):
    enemy: int
    kind: int
    x: float
    y: float
    dropped: int


class Leaked(Record):
    enemy: int
    kind: int
    x: float
    y: float
    hp: float


class SpawnOrder(Record):
    """Enemies that appear at the end of this tick."""

    kind: int
    count: int
    hp_scale: float
    cell: int = AT_A_GATE
    """If not AT_A_GATE, this and the fields below give the position of their parent."""
    leg: float = 0.0
    dx: float = 0.0
    dy: float = 0.0


@dataclass(frozen=True, slots=True)
class WaveStarted:
    number: int


@dataclass(frozen=True, slots=True)
class Built:
    """A tower was placed or upgraded."""

    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Sold:
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Pressed:
    """The player pressed a tower's button."""

    x: float
    y: float
    has_acted: bool
    """Whether any of its abilities met its conditions and found a target."""


@dataclass(frozen=True, slots=True)
class Erupted:
    pass


@dataclass(frozen=True, slots=True)
class ItemUsed:
    item: str
