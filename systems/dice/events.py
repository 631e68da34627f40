"""What a game of Dice reports, beside each roll's `Trace`."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Built:
    building: str


@dataclass(frozen=True, slots=True)
class Slapped:
    building: int


@dataclass(frozen=True, slots=True)
class Opened:
    door: int


@dataclass(frozen=True, slots=True)
class Collected:
    roll_number: int
    coins: int


@dataclass(frozen=True, slots=True)
class CharmTaken:
    charm: str
    dropped: str | None


@dataclass(frozen=True, slots=True)
class RivalBuilt:
    levels: int


@dataclass(frozen=True, slots=True)
class RaidSighted:
    rolls: int
    """The rolls that can still be spent before it lands."""


@dataclass(frozen=True, slots=True)
class GuardsHired:
    coins: int


@dataclass(frozen=True, slots=True)
class Raided:
    """What a raid took."""

    coins: int = 0
    rolls: int = 0
    building: str | None = None
    levels: int = 0
    """The levels that were knocked off that building."""
    repelled: bool = False
