"""Where the arrow keys lead: from one widget to the next, and on and off a board."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from render.engine.drawing.canvas import WHOLE
from render.engine.drawing.rect import Point, Rect

Step = tuple[int, int]
_RIGHTWARDS = (1, 0)


class Board(NamedTuple):
    area: Rect
    move_cursor: Callable[[Step], bool]


class Focus:
    def __init__(self) -> None:
        self.area: Rect | None = None
        """What the arrow keys last went to. The pointer is then on it too."""
        self.board: Board | None = None
        """The board whose cursor the arrows move while no widget has the focus."""
        self._pointer_on_board: Point | None = None
        """Where the pointer was when the arrows left the board. Its cursor depends on that."""

    def follow(self, step: Step, stops: Iterable[Rect], pointer: Point | None) -> Point | None:
        """Move the board's cursor, or go to one of the stops. Return the pointer's new place."""
        board, origin = self.board, self.area
        if board and not origin:
            if board.move_cursor(step) or step != _RIGHTWARDS:
                return pointer
            self._pointer_on_board = pointer
            origin = board.area._replace(left=board.area.right, width=0)
        if not (found := nearest(stops, step, origin)):
            return pointer
        if board and found == board.area:
            self.area = None
            return self._pointer_on_board
        self.area = found
        return found.left + 1, found.y


def nearest(stops: Iterable[Rect], step: Step, origin: Rect | None) -> Rect | None:
    """The nearest stop that way, preferring one straight ahead.

    With no origin it looks from the middle of the screen, and behind if nothing lies ahead.
    """
    start, (dx, dy) = origin or WHOLE, step
    costs = {}
    for stop in stops:
        x, y = stop.x - start.x, stop.y - start.y
        ahead, aside = x * dx + y * dy, abs(x * dy + y * dx)
        if ahead > 1 or not origin:
            costs[stop] = ahead <= 1, abs(ahead) + 2 * aside
    return min(costs, key=costs.__getitem__, default=None)
