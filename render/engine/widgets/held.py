"""The keys that are being held down, and the way that they steer."""

import math

from render.engine.drawing.rect import Point
from render.engine.widgets.keys import ARROWS, LEFT_BUTTON

_STEERING = ARROWS | dict(zip(b"dsaw", ARROWS.values(), strict=True))
_SLACK = 12
"""How near the pointer must be for the steering to stop."""


class HeldKeys:
    def __init__(self) -> None:
        self._down: dict[int, int] = {}
        """The keys that are down, each with the key that a US keyboard has in its place."""
        self._held: dict[int, int] = {}
        """The same, with any key that went down in this frame, so that no quick tap is missed."""

    def __contains__(self, key: int) -> bool:
        return key in self._held

    def hold(self, key: int, place: str | None = None) -> None:
        self._down[key] = self._held[key] = ord(place) if place else key

    def release(self, key: int | None) -> None:
        self._down.pop(key or 0, None)

    def release_all(self) -> None:
        self._down, self._held = {}, {}

    def end_frame(self) -> None:
        self._held = dict(self._down)

    def steering(self, start: Point | None, pointer: Point | None) -> tuple[int, int]:
        """One of eight ways, or none. A pointer that is held down outweighs the keys."""
        ways: set[Point] = {_STEERING.get(place, (0, 0)) for place in self._held.values()}
        x, y, slack = sum(x for x, _ in ways), sum(y for _, y in ways), 0.0
        if start and pointer and LEFT_BUTTON in self:
            x, y = pointer[0] - start[0], pointer[1] - start[1]
            slack = max(_SLACK, math.hypot(x, y) * math.sin(math.pi / 8))
        return int(x > slack) - int(x < -slack), int(y > slack) - int(y < -slack)
