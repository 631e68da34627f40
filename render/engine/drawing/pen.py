"""Draws a picture in its own units, about a point, at any size and angle."""

import math
from dataclasses import dataclass
from typing import Any

from render.engine.drawing import theme
from render.engine.drawing.rect import Point
from render.engine.drawing.shapes import ROUND, Shapes
from render.engine.drawing.theme import Colour


@dataclass(frozen=True, slots=True)
class Pen:
    canvas: Shapes
    x: float
    y: float
    unit: float
    degrees: float = 0
    """How far the picture is turned. All of a pen's angles are clockwise."""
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
        if sides > 2:  # its width lies across the way that it points
            width, height = height, width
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

    def solid(
        self, x: float, y: float, size: float | tuple[float, float], colour: Colour, **form: Any
    ) -> None:
        """A glowing outline around a tinted body, which hides what lies behind it."""
        self.shape(x, y, size, theme.FIELD, **form | {"fill": 1, "glow": 0})
        usual: dict[str, Any] = {"fill": 0.2, "stroke": 1.5, "glow": 5}
        self.shape(x, y, size, colour, **usual | form)

    def line(self, start: Point, end: Point, width: float, colour: Colour, **finish: Any) -> None:
        length, degrees = _bearing(start, end)
        x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        self.shape(x, y, (width, length + width), colour, degrees=degrees, **finish)

    def spike(self, foot: Point, tip: Point, width: float, colour: Colour, **finish: Any) -> None:
        """A triangle, whose side of that width has its middle at the foot."""
        length, degrees = _bearing(foot, tip)
        x, y = (2 * foot[0] + tip[0]) / 3, (2 * foot[1] + tip[1]) / 3
        size = width * 2 / math.sqrt(3), length * 4 / 3
        self.shape(x, y, size, colour, sides=3, degrees=degrees, **finish)


def _bearing(start: Point, end: Point) -> tuple[float, float]:
    """The distance, and the angle clockwise from straight up."""
    across, down = end[0] - start[0], end[1] - start[1]
    return math.hypot(across, down), math.degrees(math.atan2(across, -down))
