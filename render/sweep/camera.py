"""Which part of a board is in view. One that is too large to read whole can be zoomed and moved."""

from typing import Any, TypeVar

from numpy.typing import NDArray

from components.amounts import Cell
from render.api import Point, Rect

V = TypeVar("V", float, NDArray[Any])

_LARGEST, _READABLE = 64, 26
_STEPS = (18, _READABLE, 36, 48)
_SIDE_WIDTH = 128


class Camera:
    def __init__(self, area: Rect, width: int, height: int, focus: Point) -> None:
        self.size, self.area, self.side = (width, height), area, None
        """`side` is room for a small map, if one is needed."""
        if min(area.width / width, area.height / height) < _READABLE:
            self.side, self.area = area.cut_right(_SIDE_WIDTH)
        whole = int(min(self.area.width / width, self.area.height / height, _LARGEST))
        self._steps = [whole, *(step for step in _STEPS if step > whole and self.side)]
        self.cell = max(whole, _READABLE)
        """The side of a cell, in canvas units."""
        self.look_at(focus)

    def look_at(self, middle: Point) -> None:
        """Centre the view on a point, given in cells, as far as the board's edges allow."""
        spans = self.area.width / self.cell, self.area.height / self.cell
        x, y = (
            size / 2 if span >= size else min(max(wanted, span / 2), size - span / 2)
            for wanted, span, size in zip(middle, spans, self.size, strict=True)
        )
        self._middle = x, y

    def zoom(self, steps: int, about: Point | None) -> None:
        """Zoom in, or with negative steps out. The cell under `about` stays where it is."""
        anchor = about if about and self.area.holds(about) else (self.area.x, self.area.y)
        x, y = self._in_cells(anchor)
        place = self._steps.index(self.cell) + steps
        self.cell = self._steps[min(max(place, 0), len(self._steps) - 1)]
        across, down = anchor[0] - self.area.x, anchor[1] - self.area.y
        self.look_at((x - across / self.cell, y - down / self.cell))

    def reveal(self, cell: Cell) -> None:
        """Move just enough to show a cell and those around it."""
        view = self.in_view.inset(2.5)
        x, y = cell[0] + 0.5, cell[1] + 0.5
        dx, dy = x - min(max(x, view.left), view.right), y - min(max(y, view.top), view.bottom)
        self.look_at((view.x + dx, view.y + dy))

    @property
    def in_view(self) -> Rect:
        """The part of the board that is in view, measured in cells."""
        return Rect.around(*self._middle, self.area.width / self.cell, self.area.height / self.cell)

    def middle_of(self, x: V, y: V) -> tuple[V, V]:
        return (
            self.area.x + (x + 0.5 - self._middle[0]) * self.cell,
            self.area.y + (y + 0.5 - self._middle[1]) * self.cell,
        )

    def area_of(self, cell: Cell, radius: int = 0) -> Rect:
        side = self.cell * (2 * radius + 1)
        return Rect.around(*self.middle_of(cell[0], cell[1]), side, side)

    def cell_at(self, point: Point | None) -> Cell | None:
        if point is None or not self.area.holds(point):
            return None
        x, y = self._in_cells(point)
        return (int(x), int(y)) if Rect(0, 0, *self.size).holds((x, y)) else None

    def _in_cells(self, point: Point) -> Point:
        return (
            self._middle[0] + (point[0] - self.area.x) / self.cell,
            self._middle[1] + (point[1] - self.area.y) / self.cell,
        )
