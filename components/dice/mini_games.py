"""The mode that a roll has entered. What a player cannot see is in `Hidden` alone."""

from dataclasses import dataclass

from components.amounts import Amount, Positive
from config.schemas.dice.lucky import TriggerSource
from ecs.catalog import hidden

ALARM = -1
"""Among the numbers of the treasures, which count from 0."""


@dataclass(frozen=True, slots=True)
class Entry:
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
    """By building, 1 for a shield; or by door, its treasure or `ALARM`."""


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
    """From the left, each building's place in its mode's list."""
    slaps: list[Slap | None]
    """By building."""
    slaps_left: Amount
    aimed_at: Amount | None = None
    needle_ticks: Amount = 0


@dataclass(slots=True)
class Heist:
    doors: list[int | None]
    """What each has shown."""
    left: bool = False
