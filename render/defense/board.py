"""The map on the canvas: where each cell lies, and how the ground looks."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from components.defense.terrain import STEP_X, STEP_Y, FlowField, Ground
from config.schemas.defense.map import BUILDABLE, WALKABLE, Tile
from render.api import Canvas, Point, Rect, Shapes, icons, theme

Array = NDArray[Any]
V = TypeVar("V", float, Array)

_LARGEST_CELL = 72
_DETAILED_FROM = 16


class _Flow(NamedTuple):
    field: FlowField
    cells: Array
    ways: Array


class Board:
    def __init__(self, layout: tuple[str, ...], ground: Ground, area: Rect) -> None:
        self._heights = ground.heights.reshape(-1, ground.width) if ground.most_steps else None
        self._tiles = np.array([list(line) for line in layout])
        height, width = self._tiles.shape
        self.cell = min(area.width / width, area.height / height, _LARGEST_CELL)
        """The side of a cell, in canvas units."""
        self.detailed = self.cell >= _DETAILED_FROM
        """Whether bars, pips and arrows are large enough to read."""
        self.area = Rect.around(area.x, area.y, width * self.cell, height * self.cell)
        self._ground = Shapes()
        self._paint_ground()
        self._flow: _Flow | None = None
        self._bases, self._gates = self._middles(Tile.BASE), self._middles(Tile.SPAWN)

    def at(self, x: V, y: V) -> tuple[V, V]:
        """From cells to the canvas."""
        return self.area.left + x * self.cell, self.area.top + y * self.cell

    def cell_at(self, point: Point | None) -> tuple[int, int] | None:
        if point is None or not self.area.holds(point):
            return None
        x, y = (point[0] - self.area.left) / self.cell, (point[1] - self.area.top) / self.cell
        height, width = self._tiles.shape
        return min(int(x), width - 1), min(int(y), height - 1)

    def area_of(self, cell: tuple[int, int]) -> Rect:
        return Rect(*self.at(cell[0], cell[1]), self.cell, self.cell)

    def middles_of(self, cells: Sequence[int] | Array) -> tuple[Array, Array]:
        """From the cells' numbers."""
        y, x = divmod(np.asarray(cells, np.int64), self._tiles.shape[1])
        return self.at(x + 0.5, y + 0.5)

    def is_spot(self, cell: tuple[int, int]) -> bool:
        return bool(self._tiles[cell[1], cell[0]] in BUILDABLE)

    def spots(self) -> NDArray[np.int64]:
        """Rows of x and y."""
        return np.argwhere(np.isin(self._tiles, BUILDABLE))[:, ::-1]

    def draw_ground(self, canvas: Canvas) -> None:
        canvas.extend(self._ground.count)[:] = self._ground.rows
        if self._heights is not None and self.cell >= 2 * _DETAILED_FROM:
            used = np.isin(self._tiles, (*WALKABLE, Tile.SPOT))
            for height in np.unique(self._heights[used]).tolist():
                y, x = np.nonzero(used & (self._heights == height))
                canvas.stamp(str(height), *self.at(x + 0.26, y + 0.28), theme.SMALL, theme.DISABLED)

    def draw(self, canvas: Canvas, seconds: float, field: FlowField, planned: bool = False) -> None:
        """The ways, the gates and the bases. A `planned` field is one that building would give."""
        if self.detailed:
            self._draw_flow(canvas, seconds, field, planned)
        size = self.cell * 0.84
        canvas.shape(*self._gates, size, theme.NIGHT)
        canvas.shape(*self._gates, size, theme.DANGER, fill=0.08, stroke=size / 18, glow=size / 3)
        swell = 1 - seconds % 1.6 / 1.6
        canvas.shape(*self._gates, size * swell, theme.faded(theme.DANGER, 1 - swell), fill=0.25)
        canvas.shape(*self._bases, self.cell, theme.NIGHT, sides=6, corner=2, aim=icons.UP)
        icons.hexagon(canvas, *self._bases, self.cell)

    def light_spots(self, canvas: Canvas) -> None:
        self._outline_spots(canvas, theme.faded(theme.ACCENT, 0.55), fill=0.12)

    def _draw_flow(self, canvas: Canvas, seconds: float, field: FlowField, planned: bool) -> None:
        """Arrows, with a pulse of light that runs along them to the base."""
        if not self._flow or self._flow.field is not field:
            self._flow = _flow_from_gates(field)
        _, cells, ways = self._flow
        (x, y), dx, dy = self.middles_of(cells), np.take(STEP_X, ways), np.take(STEP_Y, ways)
        pulse = (1 - (field.distances[cells] / 7 + seconds / 2) % 1) ** 3
        colours = np.tile(theme.ACCENT if planned else theme.SHIELD, (len(x), 1))
        colours[:, 3] = (0.55 if planned else 0.14) + 0.32 * pulse
        x, y, size = x + dx * self.cell / 2, y + dy * self.cell / 2, self.cell / 5
        canvas.shape(x, y, size, colours, sides=3, corner=1, aim=(dx, dy))

    def _paint_ground(self) -> None:
        self._paint_relief()
        road = np.isin(self._tiles, WALKABLE)
        for share, colour in ((0.8, theme.LINE), (0.76, theme.GROUND)):
            for transposed in (False, True):
                line, start, end = _runs(road.T if transposed else road)
                along, across = (start + end) / 2, line + 0.5
                at = self.at(across, along) if transposed else self.at(along, across)
                length, width = (end - start - 1 + share) * self.cell, share * self.cell
                aim = icons.UP if transposed else (1, 0)
                self._ground.shape(*at, length, colour, height=width, corner=width / 3, aim=aim)
        open_ground = self._middles(Tile.GROUND)
        self._ground.shape(*open_ground, self.cell + 1, theme.RAISED, corner=2)
        self._ground.shape(*open_ground, self.cell * 0.96, theme.GROUND, corner=3)
        self._outline_spots(self._ground, theme.LINE, fill=0.16)
        if self.detailed:
            self._ground.shape(*self._middles(Tile.BLOCKED), 2.5, theme.faded(theme.LINE, 0.6))
            icons.cross(self._ground, *self._middles(Tile.SPOT), self.cell / 5, theme.LINE)

    def _paint_relief(self) -> None:
        """Higher land is lighter, and a cliff is a dark drop with teeth."""
        if self._heights is not None:
            tints = np.tile(theme.TILE, (self._heights.size, 1))
            tints[:, 3] = self._heights.ravel() * 0.09
            everywhere = self.middles_of(np.arange(self._heights.size))
            self._ground.shape(*everywhere, self.cell - 1, tints, corner=3)
        x, y = self._middles(Tile.CLIFF)
        self._ground.shape(x, y, self.cell * 0.94, theme.NIGHT, corner=3)
        red = theme.faded(theme.DANGER, 0.35)
        for across in (-0.27, 0, 0.27):
            tooth = x + across * self.cell, y + (abs(across) - 0.2) * -self.cell / 2
            self._ground.shape(*tooth, self.cell * 0.34, red, sides=3, corner=0, aim=(0, 1))

    def _outline_spots(self, canvas: Shapes, colour: theme.Colour, fill: float) -> None:
        size = self.cell * 0.78
        look = {"corner": size / 5, "fill": fill, "stroke": min(size / 8, 1.2)}
        canvas.shape(*self._middles(Tile.SPOT), size, colour, aim=(1, 0), **look)

    def _middles(self, tile: Tile) -> tuple[Array, Array]:
        y, x = np.nonzero(self._tiles == tile.value)
        return self.at(x + 0.5, y + 0.5)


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


def _runs(marked: NDArray[np.bool_]) -> tuple[Array, Array, Array]:
    """The line, start and end of each stretch of two or more marked cells."""
    lines, edges = np.nonzero(np.diff(marked, prepend=False, append=False))
    line, start, end = lines[::2], edges[::2], edges[1::2]
    long = end - start > 1
    return line[long], start[long], end[long]
