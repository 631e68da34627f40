"""The map on the canvas: where each cell lies, and the ways from the gates to the bases."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from components.defense.terrain import STEP_X, STEP_Y, FlowField, Ground
from config.schemas.defense.map import BUILDABLE, Tile
from render.api import Canvas, Point, Rect, icons, theme

Array = NDArray[Any]
V = TypeVar("V", float, Array)

_LARGEST_CELL = 72
_DETAILED_FROM = 16
_TEETH = [(math.cos(math.tau * n / 8), math.sin(math.tau * n / 8)) for n in range(8)]


class _Flow(NamedTuple):
    field: FlowField
    cells: Array
    ways: Array


class Board:
    def __init__(self, layout: tuple[str, ...], ground: Ground, area: Rect) -> None:
        self.heights = ground.heights.reshape(-1, ground.width) if ground.most_steps else None
        self.tiles = np.array([list(line) for line in layout])
        height, width = self.tiles.shape
        self.cell = min(area.width / width, area.height / height, _LARGEST_CELL)
        """The side of a cell, in canvas units."""
        self.detailed = self.cell >= _DETAILED_FROM
        """Whether bars, pips and arrows are large enough to read."""
        self.area = Rect.around(area.x, area.y, width * self.cell, height * self.cell)
        self._flow: _Flow | None = None
        self._bases, self._gates = self.middles(Tile.BASE), self.middles(Tile.SPAWN)

    def at(self, x: V, y: V) -> tuple[V, V]:
        """From cells to the canvas."""
        return self.area.left + x * self.cell, self.area.top + y * self.cell

    def cell_at(self, point: Point | None) -> tuple[int, int] | None:
        if point is None or not self.area.holds(point):
            return None
        x, y = (point[0] - self.area.left) / self.cell, (point[1] - self.area.top) / self.cell
        height, width = self.tiles.shape
        return min(int(x), width - 1), min(int(y), height - 1)

    def area_of(self, cell: tuple[int, int]) -> Rect:
        return Rect(*self.at(cell[0], cell[1]), self.cell, self.cell)

    def middles_of(self, cells: Sequence[int] | Array) -> tuple[Array, Array]:
        """On the canvas, for cells that are given by number."""
        y, x = divmod(np.asarray(cells, np.int64), self.tiles.shape[1])
        return self.at(x + 0.5, y + 0.5)

    def is_spot(self, cell: tuple[int, int]) -> bool:
        return bool(self.tiles[cell[1], cell[0]] in BUILDABLE)

    def spots(self) -> NDArray[np.int64]:
        """The cells that can be built on, as rows of x and y."""
        return np.argwhere(np.isin(self.tiles, BUILDABLE))[:, ::-1]

    def draw_landmarks(self, canvas: Canvas) -> None:
        """The gates and the bases, as far as they stand still."""
        size = self.cell * 0.84
        draw_gate(canvas, *self._gates, size, has_teeth=self.detailed)
        plinth: dict[str, Any] = {"sides": 6, "corner": 2, "aim": icons.UP}
        canvas.shape(*self._bases, self.cell * 1.24, theme.NIGHT, **plinth)
        edge = theme.faded(theme.ACCENT, 0.45)
        canvas.shape(
            *self._bases, self.cell * 1.24, edge, fill=0.1, stroke=1, glow=size / 2, **plinth
        )
        icons.hexagon(canvas, *self._bases, self.cell * 0.96)

    def draw(self, canvas: Canvas, seconds: float, field: FlowField, planned: bool = False) -> None:
        """The ways, and the gates' pulse. A `planned` field is one that building would give."""
        if self.detailed:
            self._draw_flow(canvas, seconds, field, planned)
        swell = 1 - seconds % 1.6 / 1.6
        pulse = theme.faded(theme.DANGER, 1 - swell)
        canvas.shape(*self._gates, self.cell * 0.6 * swell, pulse, fill=0.25)

    def light_spots(self, canvas: Canvas) -> None:
        size, light = self.cell * 0.78, theme.faded(theme.ACCENT, 0.6)
        look = {"corner": size / 5, "fill": 0.12, "stroke": min(size / 8, 1.3)}
        canvas.shape(*self.middles(Tile.SPOT), size, light, aim=(1, 0), **look)

    def _draw_flow(self, canvas: Canvas, seconds: float, field: FlowField, planned: bool) -> None:
        """Arrows, with a pulse of light that runs along them to the base."""
        if not self._flow or self._flow.field is not field:
            self._flow = _flow_from_gates(field)
        _, cells, ways = self._flow
        (x, y), dx, dy = self.middles_of(cells), np.take(STEP_X, ways), np.take(STEP_Y, ways)
        pulse = (1 - (field.distances[cells] / 7 + seconds / 2) % 1) ** 3
        colours = np.tile(theme.ACCENT if planned else theme.SHIELD, (len(x), 1))
        colours[:, 3] = (0.55 if planned else 0.2) + 0.36 * pulse
        x, y, size = x + dx * self.cell / 2, y + dy * self.cell / 2, self.cell / 5
        canvas.shape(x, y, size, colours, sides=3, corner=1, aim=(dx, dy))

    def middles(self, tile: Tile) -> tuple[Array, Array]:
        y, x = np.nonzero(self.tiles == tile.value)
        return self.at(x + 0.5, y + 0.5)


def draw_gate(canvas: Canvas, x: V, y: V, size: float, has_teeth: bool = True) -> None:
    canvas.shape(x, y, size, theme.NIGHT)
    canvas.shape(x, y, size, theme.DANGER, fill=0.08, stroke=size / 18, glow=size / 2.2)
    for dx, dy in _TEETH if has_teeth else ():
        at, aim = (x + dx * size * 0.41, y + dy * size * 0.41), (-dx, -dy)
        canvas.shape(*at, size / 4.5, theme.DANGER, sides=3, corner=0, aim=aim)


def _flow_from_gates(field: FlowField) -> _Flow:
    steps: list[tuple[int, int]] = []
    front = set(field.gates.tolist())
    seen = set(front)
    ways = range(len(STEP_X))
    while front:
        leaving = [(c, way) for c in sorted(front) for way in ways if field.exits[c] >> way & 1]
        steps += leaving
        front = {cell + STEP_Y[way] * field.width + STEP_X[way] for cell, way in leaving} - seen
        seen |= front
    return _Flow(field, *np.array(steps, np.int64).reshape(-1, 2).T)
