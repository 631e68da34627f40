"""The cells as the player sees them, and the ripple in which they open."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from components.amounts import Cell
from components.sweep.board import NO_NUMBER, Cells, Mark
from config.engine.player.settings import SETTINGS
from render.api import Canvas, Rect, icons, theme
from render.engine.drawing.shapes import Values
from render.engine.drawing.theme import Style
from render.sweep.camera import Camera

_RIPPLE_SECONDS_PER_CELL, _SHRINK_SECONDS, _LONGEST_RIPPLE_SECONDS = 0.035, 0.16, 0.6
_LEGIBLE = 16

FOG = theme.of_hex("c3b5ee")
_NUMBERS = (
    theme.of_hex("6fb4ff", colour_blind="8f9bff"),
    theme.HEALTH,
    theme.of_hex("ff7a85", colour_blind="ff6a00"),
    *map(theme.of_hex, ("c993ff", "ffa05c", "4fe3e0", "ffffff", "aab4c8")),
)
"""Minesweeper's own colours for 1 to 8, brightened for a dark ground."""
_MAP_COLOURS = np.array(
    [theme.TILE, theme.PANEL, theme.ENERGY, theme.ACCENT, theme.DANGER, theme.TILE], np.float32
)
"""By `Mark`."""


class BoardArt:
    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self._y, self._x = np.mgrid[: cells.marks.shape[0], : cells.marks.shape[1]]
        self._opens_at = np.where(cells.marks == Mark.OPEN, -np.inf, np.inf)

    def ripple_from(self, cell: Cell, now: float, *, afresh: bool = False) -> None:
        """Over the cells that have opened since the last one."""
        new = (self.cells.marks == Mark.OPEN) & ((self._opens_at == np.inf) | afresh)
        delay = np.hypot(self._x - cell[0], self._y - cell[1]) * _RIPPLE_SECONDS_PER_CELL
        opens_at = now + np.minimum(delay, _LONGEST_RIPPLE_SECONDS)[new]
        self._opens_at[new] = -np.inf if SETTINGS.reduced_motion else opens_at

    def draw(self, canvas: Canvas, camera: Camera, now: float) -> None:
        view, cell = camera.in_view, camera.cell
        across, down = abs(self._x + 0.5 - view.x), abs(self._y + 0.5 - view.y)
        seen = (across <= view.width / 2 + 1) & (down <= view.height / 2 + 1)
        x, y = camera.middle_of(self._x[seen], self._y[seen])
        marks, numbers = self.cells.marks[seen], self.cells.numbers[seen]
        fog = self.cells.fog[seen] == 1
        side, corner = cell - max(cell // 13, 1), cell / 8
        cover = np.clip(1 - (now - self._opens_at[seen]) / _SHRINK_SECONDS, 0, 1)
        cover[marks == Mark.EXPOSED] = 0
        bare, covered = cover < 1, cover > 0
        canvas.shape(x[bare], y[bare], side, theme.PANEL, corner=corner)
        canvas.shape(x[covered], y[covered], side * cover[covered], theme.TILE, corner=corner)
        thickness = np.where(marks == Mark.OPEN, 0.08, 0.26)[fog]
        canvas.shape(x[fog], y[fog], side, FOG, corner=corner, fill=thickness, stroke=1)
        dusted = (numbers != NO_NUMBER) & (marks != Mark.OPEN)  # a dark ground for its number
        canvas.shape(x[dusted], y[dusted], side * 0.62, theme.PANEL)
        shown = (cover < 0.5) | (marks != Mark.OPEN)
        for number, colour in enumerate(_NUMBERS, start=1):
            these = shown & (numbers == number)
            if cell >= _LEGIBLE:
                canvas.stamp(str(number), x[these], y[these], Style(int(cell * 0.58), True), colour)
            else:
                canvas.shape(x[these], y[these], cell / 2, colour)
        veiled = fog & (numbers == NO_NUMBER) & (marks == Mark.OPEN)
        _mist(canvas, x[veiled], y[veiled], cell * 0.5)
        _marks(canvas, x, y, marks, cell)

    def draw_small(self, canvas: Canvas, area: Rect, camera: Camera) -> None:
        """The whole board, with a frame round what is in view."""
        scale = area.width / self.cells.marks.shape[1]
        x = (area.left + (self._x + 0.5) * scale).ravel()
        y = (area.top + (self._y + 0.5) * scale).ravel()
        canvas.shape(x, y, scale + 0.5, _MAP_COLOURS[self.cells.marks.ravel()], corner=0)
        view = camera.in_view
        width, height = min(view.width * scale, area.width), min(view.height * scale, area.height)
        frame = Rect.around(area.left + view.x * scale, area.top + view.y * scale, width, height)
        canvas.box(frame, theme.WHITE, corner=2, fill=0.06, stroke=1.5)


def _marks(
    canvas: Canvas, x: NDArray[Any], y: NDArray[Any], marks: NDArray[Any], cell: float
) -> None:
    flagged, locked = marks == Mark.FLAG, marks == Mark.LOCKED
    exposed, safe = marks == Mark.EXPOSED, marks == Mark.SAFE
    icons.flag(canvas, x[flagged], y[flagged], cell * 0.6, theme.ENERGY)
    icons.flag(canvas, x[locked], y[locked], cell * 0.46, theme.ACCENT)
    canvas.shape(x[locked], y[locked], cell * 0.76, theme.ACCENT, fill=0.1, stroke=cell / 28)
    mine(canvas, x[exposed], y[exposed], cell * 0.62)
    icons.tick(canvas, x[safe] + cell * 0.26, y[safe] - cell * 0.26, cell / 4, theme.HEALTH)


def mine(canvas: Canvas, x: Values, y: Values, size: float) -> None:
    for aim in (icons.UP, (1, 0), (0.7071, 0.7071), (0.7071, -0.7071)):
        canvas.shape(x, y, size, theme.DANGER, height=size / 9, aim=aim)
    canvas.shape(x, y, size * 0.66, theme.DANGER, glow=size / 2)


def _mist(canvas: Canvas, x: Values, y: Values, size: float) -> None:
    """In place of a number that fog hides."""
    for line, shift in ((-1, -1), (0, 1), (1, -0.5)):
        canvas.shape(x + shift * size / 8, y + line * size / 3.5, size * 0.8, FOG, height=size / 9)
