"""Normal dice in their tray: bouncing in, and at rest."""

import math

from components.dice.trace import Trace
from render.api import Canvas, Point
from render.dice import layout
from render.dice.art.faces import die
from systems.dice.outfit import Faces

END = 0.75
"""The seconds from a throw until the dice rest."""
_BEFORE_REROLL, _REROLL_STARTS = 0.45, 0.68
"""When the first throw lands and when a reroll starts, as shares of `END`."""
_LARGEST = 92
_TURNS_A_SECOND = 13


def places(count: int) -> tuple[list[Point], float]:
    """Where the dice come to rest, and their size."""
    cells = layout.DICE.centred(count, _LARGEST + 18)
    return [(cell.x, layout.TRAY.y - 4) for cell in cells], min(cells[0].width * 0.84, _LARGEST)


def resting(canvas: Canvas, faces: tuple[str, ...]) -> None:
    points, size = places(len(faces))
    for point, face in zip(points, faces, strict=True):
        die(canvas, point, size, face)


def tumbling(canvas: Canvas, trace: Trace, sides: list[Faces], seconds: float) -> None:
    """Draw dice as they land, from left to right. A held die lies still, and a reroll hops."""
    points, size = places(len(trace.faces))
    run_in = points[0][0] - layout.DICE.left - size * 0.6
    again = {step.die for step in trace.charms if step.action == "reroll"}
    whole = END * (_BEFORE_REROLL if again else 1)
    for number, ((x, y), face) in enumerate(zip(points, trace.faces, strict=True)):
        left = max(1 - seconds / (whole * (0.7 + 0.25 * (number + 1) / len(points))), 0)
        x -= run_in * max(1 - seconds / (whole * 0.7), 0) ** 2 * (number not in trace.held)
        if number in trace.held:
            left = 0
        elif number in again and seconds < END * _REROLL_STARTS:
            face = (trace.first_faces or trace.faces)[number]
        elif number in again:
            left = 0.7 * max(END - seconds, 0) / (END * (1 - _REROLL_STARTS))
        if left > 0.2:
            own = sides[number]
            face = own[(int(seconds * _TURNS_A_SECOND) * 5 + number * 2) % len(own)]
        bounce = abs(math.sin(left * left * 2.5 * math.pi)) * left
        scale = 1 - 0.3 * left**0.5 + 0.1 * bounce
        die(canvas, (x, y - 34 * bounce), size * scale, face, -540 * left**2)
