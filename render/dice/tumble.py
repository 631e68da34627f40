"""Normal dice in their tray: bouncing in, and at rest."""

import math

from render.api import Canvas, Point
from render.dice import layout
from render.dice.art.faces import die

END = 0.75
"""In seconds."""
_LARGEST = 92
_TURNS_A_SECOND = 13


def places(count: int) -> tuple[list[Point], float]:
    """Where the dice come to rest, and their size."""
    cells = layout.TRAY.inset(16, 0).centred(count, _LARGEST + 18)
    return [(cell.x, layout.TRAY.y - 4) for cell in cells], min(cells[0].width - 16, _LARGEST)


def resting(canvas: Canvas, faces: tuple[str, ...]) -> None:
    points, size = places(len(faces))
    for point, face in zip(points, faces, strict=True):
        die(canvas, point, size, face)


def tumbling(
    canvas: Canvas, faces: tuple[str, ...], sides: tuple[str, ...], seconds: float
) -> None:
    """They land from left to right."""
    points, size = places(len(faces))
    run_in = points[0][0] - layout.TRAY.left - size * 0.6
    for number, ((x, y), face) in enumerate(zip(points, faces, strict=True)):
        left = max(1 - seconds / (END * (0.7 + 0.25 * (number + 1) / len(faces))), 0)
        if left > 0.2:
            face = sides[(int(seconds * _TURNS_A_SECOND) * 5 + number * 2) % len(sides)]
        bounce = abs(math.sin(left * left * 2.5 * math.pi)) * left
        at = x - run_in * max(1 - seconds / (END * 0.7), 0) ** 2, y - 34 * bounce
        die(canvas, at, size * (1 - 0.3 * left**0.5 + 0.1 * bounce), face, -540 * left**2)
