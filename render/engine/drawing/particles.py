"""Shapes that move, change size and fade by themselves. They never touch the game."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from config.engine.player.settings import SETTINGS
from render.engine.drawing import shapes
from render.engine.drawing.rect import Point
from render.engine.drawing.shapes import Shapes, Values
from render.engine.drawing.theme import Colour

_MOST = 2000
_GOLDEN_ANGLE = 2.39996

_BORN, _SECONDS, _EASE, _TO_X, _TO_Y, _GROWTH, _FADE = range(7)


class Particles:
    """A fixed number of particles, in which new ones replace the oldest."""

    def __init__(self) -> None:
        self.brush = Shapes()
        """Draw particles here as they start, then `release` them."""
        self.now = 0.0
        self._shapes = np.zeros((_MOST, shapes.FLOATS), np.float32)
        self._motions = np.zeros((_MOST, _FADE + 1))
        self._next = 0

    def release(
        self,
        seconds: Values,
        *,
        to: tuple[Values, Values] | None = None,
        growth: float = 1,
        ease: float = 0.5,
        fade: float = 1,
        informs: bool = False,
    ) -> None:
        """Set off what the brush holds. An `ease` under 1 starts fast, and over 1 ends fast.

        Reduced motion shows only what `informs`, which then lies still as it would have ended.
        """
        rows = self.brush.rows[: 0 if SETTINGS.reduced_motion and not informs else None]
        if not len(rows):
            self.brush.count = 0
            return
        motions: NDArray[Any] = np.empty((len(rows), _FADE + 1))
        to_x, to_y = to or (rows[:, shapes.X], rows[:, shapes.Y])
        if SETTINGS.reduced_motion:
            rows[:, shapes.X], rows[:, shapes.Y] = to_x, to_y
            rows[:, (shapes.WIDTH, shapes.HEIGHT)] *= growth
            growth = 1
        for column, value in enumerate((self.now, seconds, ease, to_x, to_y, growth, fade)):
            motions[:, column] = value
        places = (self._next + np.arange(len(rows))) % _MOST
        self._shapes[places], self._motions[places] = rows, motions
        self._next = (self._next + len(rows)) % _MOST
        self.brush.count = 0

    def burst(self, at: Point, colour: Colour, reach: float, count: int) -> None:
        """A ring, and so many sparks that fly out from a point."""
        (dx, dy), brush = sunflower(count), self.brush
        brush.shape(np.full(count, at[0]), at[1], 11, colour, sides=4, corner=0, glow=8)
        self.release(0.7, to=(at[0] + dx * reach, at[1] + dy * reach), growth=0.4)
        brush.shape(*at, reach / 3, colour, fill=0.2, stroke=2)
        self.release(0.35, growth=4)

    def draw(self, canvas: Shapes) -> None:
        alive = self.now - self._motions[:, _BORN] < self._motions[:, _SECONDS]
        motions = self._motions[alive]
        rows = canvas.extend(len(motions))
        rows[:] = self._shapes[alive]
        age = (self.now - motions[:, _BORN]) / motions[:, _SECONDS]
        progress = age ** motions[:, _EASE]
        for column, goal in ((shapes.X, _TO_X), (shapes.Y, _TO_Y)):
            rows[:, column] += (motions[:, goal] - rows[:, column]) * progress
        for column in (shapes.WIDTH, shapes.HEIGHT):
            rows[:, column] *= 1 + (motions[:, _GROWTH] - 1) * progress
        rows[:, -1] *= 1 - age * motions[:, _FADE]


def sunflower(count: int) -> tuple[np.ndarray, np.ndarray]:
    """Points spread evenly over the unit disc."""
    numbers = np.arange(count)
    radius, angle = np.sqrt((numbers + 1) / count), numbers * _GOLDEN_ANGLE
    return radius * np.cos(angle), radius * np.sin(angle)
