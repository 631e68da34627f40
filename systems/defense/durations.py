"""Turns the seconds that tables give into the ticks that a battle counts."""

from ecs.game import TICKS_PER_SECOND


def whole_ticks(seconds: float) -> int:
    """The nearest number of ticks, but at least one for any time at all."""
    return max(round(seconds * TICKS_PER_SECOND), int(seconds > 0))
