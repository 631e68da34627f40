"""The mini-game that a roll has led to. What a player cannot see is in `Hidden` alone."""

from dataclasses import dataclass

from components.amounts import Amount, Positive
from config.schemas.dice.lucky import TriggerSource
from ecs.catalog import hidden

ALARM = -1
"""What a door with an alarm holds. The kinds of treasure are numbered from 0."""


@dataclass(frozen=True, slots=True)
class Entry:
    """The row of lucky_mode.toml that a roll has entered. It is there until that mode has paid."""

    roll_number: Positive
    trigger_source: TriggerSource
    result_key: str | None
    target_key: str
    mode_key: str
    multiplier_percent: Positive


@hidden
@dataclass(slots=True)
class Hidden:
    contents: list[int]
    """In Slap Down, 1 for each building with a shield.

    In a heist, each door's treasure or `ALARM`.
    """


@dataclass(frozen=True, slots=True)
class Slap:
    centred: bool
    shielded: bool
    coins: Amount
    needle_ticks: Amount
    """How long the needle had swung."""


@dataclass(slots=True)
class SlapDown:
    marks: list[Amount]
    """For each building from the left, its index in its mode's list of buildings."""
    slaps: list[Slap | None]
    """For each building, how it was slapped, or None if it has not been."""
    slaps_left: Amount
    aimed_at: Amount | None = None
    needle_ticks: Amount = 0


@dataclass(slots=True)
class Heist:
    doors: list[int | None]
    """What each door has shown, or None if it is still closed."""
    left: bool = False
