"""The cells as the player sees them, and the ripple in which they open."""

import numpy as np

from components.amounts import Cell
from components.sweep.board import NO_NUMBER, Buried, Cells, Mark, Tile
from config.schemas import Config
from render.api import SETTINGS, Canvas, Colour, Rect, icons, theme
from render.engine.drawing.shapes import Values
from render.engine.drawing.theme import Style
from render.sweep import grounds
from render.sweep.camera import Camera
from render.sweep.grounds import Places
from render.sweep.scenery import Palette, palette_of

_RIPPLE_SECONDS_PER_CELL, _SHRINK_SECONDS, _LONGEST_RIPPLE_SECONDS = 0.035, 0.16, 0.6
_LEGIBLE = 16

NUMBERS = (
    theme.of_hex("6fb4ff"),
    theme.of_hex("72e88e", colour_blind="f5e05a"),
    theme.of_hex("ff7a85", colour_blind="ff6a00"),
    theme.of_hex("cb95ff", colour_blind="fafafa"),
    theme.of_hex("ffa05c", colour_blind="e08fc0"),
    theme.of_hex("4fe3e0", colour_blind="2fc9a0"),
    theme.of_hex("fdfdfd", colour_blind="7f7fff"),
    theme.of_hex("aab4c8"),
)
"""Minesweeper's own colours for 1 to 8, brightened for a dark ground."""
_MAP_COLOURS = np.array(
    [theme.TILE, theme.PANEL, theme.ENERGY, theme.ACCENT, theme.DANGER, theme.TILE], np.float32
)
"""The colour of a cell on the small map, indexed by its `Mark`."""


class BoardArt:
    def __init__(self, cells: Cells, config: Config) -> None:
        self.cells, self.biome = cells, config.biome.get(cells.biome)
        self._y, self._x = np.mgrid[: cells.marks.shape[0], : cells.marks.shape[1]]
        self._opens_at = np.where(cells.marks == Mark.OPEN, -np.inf, np.inf)

    @property
    def palette(self) -> Palette:
        return palette_of(self.biome)

    def ripple_from(self, cell: Cell, now: float, *, afresh: bool = False) -> None:
        """Start a ripple over the newly opened cells, or with `afresh` over all open ones."""
        new = (self.cells.marks == Mark.OPEN) & ((self._opens_at == np.inf) | afresh)
        delay = np.hypot(self._x - cell[0], self._y - cell[1]) * _RIPPLE_SECONDS_PER_CELL
        opens_at = now + np.minimum(delay, _LONGEST_RIPPLE_SECONDS)[new]
        self._opens_at[new] = -np.inf if SETTINGS.reduced_motion else opens_at

    def is_rippling(self, now: float) -> bool:
        return bool((np.isfinite(self._opens_at) & (now < self._opens_at + _SHRINK_SECONDS)).any())

    def area(self, camera: Camera) -> Rect:
        (height, width), cell = self.cells.marks.shape, camera.cell
        middle = camera.middle_of(width / 2 - 0.5, height / 2 - 0.5)
        return Rect.around(*middle, width * cell, height * cell)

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
        canvas.shape(x[bare], y[bare], side, self.palette.opened, corner=corner)
        canvas.shape(
            x[covered], y[covered], side * cover[covered], self.palette.closed, corner=corner
        )
        _grounds(canvas, x, y, self.cells.tiles[seen], marks, side)
        thickness = np.where(marks == Mark.OPEN, 0.08, 0.26)[fog]
        canvas.shape(x[fog], y[fog], side, grounds.FOG, corner=corner, fill=thickness, stroke=1)
        dusted = (numbers != NO_NUMBER) & (marks != Mark.OPEN)  # a dark ground for its number
        canvas.shape(x[dusted], y[dusted], side * 0.62, theme.PANEL)
        shown = (cover < 0.5) | (marks != Mark.OPEN)
        for number, colour in enumerate(NUMBERS, start=1):
            these = shown & (numbers == number)
            if cell >= _LEGIBLE:
                canvas.stamp(str(number), x[these], y[these], Style(int(cell * 0.58), True), colour)
            else:
                canvas.shape(x[these], y[these], cell / 2, colour)
        veiled = fog & (numbers == NO_NUMBER) & (marks == Mark.OPEN)
        grounds.mist(canvas, x[veiled], y[veiled], cell * 0.5)
        _marks(canvas, x, y, marks, cell)

    def draw_bubbles(self, canvas: Canvas, camera: Camera, now: float) -> None:
        """Draw bubbles in each cell of lava that has no mark and no number."""
        cells = self.cells
        bare = (
            (cells.tiles == Tile.LAVA) & (cells.marks == Mark.CLOSED) & (cells.numbers == NO_NUMBER)
        )
        x, y = camera.middle_of(self._x[bare], self._y[bare])
        grounds.bubbles(canvas, x, y, camera.cell * 0.92, now)

    def draw_buried(self, canvas: Canvas, camera: Camera, buried: Buried) -> None:
        """Show the mines that were never found."""
        unfound = (buried.mines == 1) & (self.cells.marks == Mark.CLOSED)
        x, y = camera.middle_of(self._x[unfound], self._y[unfound])
        canvas.shape(x, y, camera.cell * 0.7, theme.faded(theme.NIGHT, 0.6))
        mine(canvas, x, y, camera.cell * 0.5, theme.TEXT)

    def draw_small(self, canvas: Canvas, area: Rect, camera: Camera) -> None:
        """Draw a small map of the whole board, with a frame round what is in view."""
        scale = area.width / self.cells.marks.shape[1]
        x = (area.left + (self._x + 0.5) * scale).ravel()
        y = (area.top + (self._y + 0.5) * scale).ravel()
        canvas.shape(x, y, scale + 0.5, _MAP_COLOURS[self.cells.marks.ravel()], corner=0)
        view = camera.in_view
        width, height = min(view.width * scale, area.width), min(view.height * scale, area.height)
        frame = Rect.around(area.left + view.x * scale, area.top + view.y * scale, width, height)
        canvas.box(frame, theme.WHITE, corner=2, fill=0.06, stroke=1.5)


def _grounds(
    canvas: Canvas, x: Places, y: Places, tiles: Places, marks: Places, side: float
) -> None:
    lava, ice, cracked = (tiles == each for each in (Tile.LAVA, Tile.ICE, Tile.CRACKED))
    grounds.lava(canvas, x[lava], y[lava], side)
    grounds.ice(canvas, x[ice], y[ice], side)
    grounds.cracked_ice(canvas, x[cracked], y[cracked], side)
    flagged = (tiles != Tile.PLAIN) & ((marks == Mark.FLAG) | (marks == Mark.LOCKED))
    canvas.shape(x[flagged], y[flagged], side * 0.82, theme.PANEL, fill=0.85)
    ticked = (tiles != Tile.PLAIN) & (marks == Mark.SAFE)
    canvas.shape(x[ticked] + side * 0.28, y[ticked] - side * 0.28, side * 0.4, theme.PANEL)


def _marks(canvas: Canvas, x: Places, y: Places, marks: Places, cell: float) -> None:
    flagged, locked = marks == Mark.FLAG, marks == Mark.LOCKED
    exposed, safe = marks == Mark.EXPOSED, marks == Mark.SAFE
    icons.flag(canvas, x[flagged], y[flagged], cell * 0.6, theme.ENERGY)
    icons.flag(canvas, x[locked], y[locked], cell * 0.46, theme.ACCENT)
    canvas.shape(x[locked], y[locked], cell * 0.76, theme.ACCENT, fill=0.1, stroke=cell / 28)
    mine(canvas, x[exposed], y[exposed], cell * 0.62)
    icons.tick(canvas, x[safe] + cell * 0.26, y[safe] - cell * 0.26, cell / 4, theme.HEALTH)


def mine(canvas: Canvas, x: Values, y: Values, size: float, colour: Colour = theme.DANGER) -> None:
    for aim in (icons.UP, (1, 0), (0.7071, 0.7071), (0.7071, -0.7071)):
        canvas.shape(x, y, size, colour, height=size / 9, aim=aim)
    canvas.shape(x, y, size * 0.66, colour, glow=size / 2)
