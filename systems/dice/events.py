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
