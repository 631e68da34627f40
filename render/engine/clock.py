"""Turns the time between frames into ticks."""

from dataclasses import dataclass

from ecs.game import TICKS_PER_SECOND

SPEEDS = (1, 2, 4, 16)

LONGEST_FRAME_SECONDS = 0.1
"""A slower frame slows the game, rather than piling up ticks that slow the next one more."""


@dataclass(slots=True)
class Clock:
    speed: int = 1
    paused: bool = False
    into_tick: float = 0.0
    """The share of the next tick that has passed, by which drawing interpolates."""
    ticks_per_second: int = TICKS_PER_SECOND

    def ticks_due(self, seconds: float, speed: float | None = None) -> int:
        """How many ticks fall in so many seconds, at the clock's speed or the given one."""
        if self.paused:
            return 0
        passed = min(seconds, LONGEST_FRAME_SECONDS) * self.ticks_per_second * (speed or self.speed)
        ticks, self.into_tick = divmod(self.into_tick + passed, 1)
        return int(ticks)
