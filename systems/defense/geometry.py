"""Geometry from + - * / and sqrt alone, which give the same bits on every machine."""

import math
from functools import lru_cache

from components.defense.enemies import Enemy
from ecs.game import TICKS_PER_SECOND
from ecs.kernel import routine

_SERIES_TERMS = 16
# A shot barely faster than its target would otherwise be sent far off the map.
LONGEST_LEAD_TICKS = 2.0 * TICKS_PER_SECOND


@lru_cache(maxsize=256)
def cosine_and_sine(degrees: float) -> tuple[float, float]:
    """Computed by Taylor series, since the C library's results differ by platform.

    An angle above 180 degrees counts as 180.
    """
    angle = min(degrees, 180) * math.pi / 180
    cosine = sine = 1.0
    for term in range(2 * _SERIES_TERMS, 0, -2):
        cosine = 1 - cosine * angle * angle / (term * (term - 1))
        sine = 1 - sine * angle * angle / (term * (term + 1))
    return cosine, sine * angle


@routine
def distance_squared(x: float, y: float, enemy: Enemy) -> float:
    return (enemy.x - x) * (enemy.x - x) + (enemy.y - y) * (enemy.y - y)


@routine
def distance_along(x: float, y: float, dx: float, dy: float, enemy: Enemy) -> float:
    return (enemy.x - x) * dx + (enemy.y - y) * dy


@routine
def meeting_point(x: float, y: float, shot_pace: float, enemy: Enemy) -> tuple[float, float]:
    """Where a shot from (x, y) would meet an enemy that keeps its course.

    Enemies move before shots do, so the enemy has already had the first tick of the chase.
    """
    stride = enemy.pace * enemy.slow
    slack = shot_pace * shot_pace - stride * stride
    if slack <= 0:
        return enemy.x, enemy.y
    vx, vy = enemy.dx * stride, enemy.dy * stride
    gap_x, gap_y = enemy.x - vx - x, enemy.y - vy - y
    flight = gap_x * vx + gap_y * vy
    ticks = (flight + math.sqrt(flight * flight + slack * (gap_x * gap_x + gap_y * gap_y))) / slack
    ahead = min(max(ticks - 1, 0.0), LONGEST_LEAD_TICKS)
    return enemy.x + vx * ahead, enemy.y + vy * ahead
