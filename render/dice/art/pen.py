"""Draws a picture in its own units, about a point, at any size and angle."""

import math
from dataclasses import dataclass

from render.api import ROUND, Colour, Shapes, theme


@dataclass(frozen=True, slots=True)
class Pen:
    canvas: Shapes
    x: float
    y: float
    unit: float
    degrees: float = 0
    """Clockwise, as all its angles are."""
    opacity: float = 1

    def shape(
        self,
        x: float,
        y: float,
        size: float | tuple[float, float],
        colour: Colour,
        *,
        degrees: float = 0,
        sides: int = 0,
        corner: float = ROUND,
        fill: float = 1,
        stroke: float = 0,
        glow: float = 0,
    ) -> None:
        """A polygon points upward. `stroke` and `glow` are in the canvas's units."""
        width, height = size if isinstance(size, tuple) else (size, size)
        own = math.radians(self.degrees)
        turn = math.radians(self.degrees + degrees - 90 * (sides > 2))
        self.canvas.shape(
            self.x + self.unit * (x * math.cos(own) - y * math.sin(own)),
            self.y + self.unit * (x * math.sin(own) + y * math.cos(own)),
            width * self.unit,
            theme.faded(colour, self.opacity),
            height=height * self.unit,
            sides=sides,
            corner=(0 if sides and corner == ROUND else corner) * self.unit,
            aim=(math.cos(turn), math.sin(turn)),
            fill=fill,
            stroke=stroke,
            glow=glow,
        )
