"""What comes and goes on the ground: lava and its warning, barricades and rubble."""

import math

import numpy as np

from components.defense.terrain import Obstacles, Volcano
from render.api import Canvas, Colour, Shapes, icons, theme
from render.defense.board import Board
from render.engine.drawing.shapes import Values
from render.parts.lands.palette import CRUST, LAVA, MAGMA

_PLATES = ((-0.22, -0.22, 0.52), (0.24, -0.2, 0.46), (-0.2, 0.25, 0.44), (0.23, 0.24, 0.5))
"""Of the crust on a cell of lava: the place and the size of each."""


def lava(canvas: Shapes, x: Values, y: Values, cell: float, luck: Values) -> None:
    """Plates of crust, with the melt glowing between them. `luck` turns the plates."""
    canvas.shape(x, y, cell * 1.12, LAVA, corner=cell / 3.5, glow=cell / 2)
    melt = x + np.cos(luck * 3) * cell / 5, y + np.sin(luck * 3) * cell / 5
    canvas.shape(*melt, cell / 5, MAGMA, glow=cell / 2)
    for number, (across, down, size) in enumerate(_PLATES):
        turn, at = luck * (number + 1.3), (x + across * cell, y + down * cell)
        sides, aim = 5 + number % 2, (np.cos(turn), np.sin(turn))
        width = size * cell * (1 + 0.22 * np.sin(turn * 2.7))
        canvas.shape(*at, width, CRUST, sides=sides, corner=cell / 16, aim=aim)


def lava_warning(canvas: Shapes, x: Values, y: Values, cell: float, beat: float) -> None:
    warning = theme.faded(MAGMA, 0.45 + 0.5 * beat)
    canvas.shape(x, y, cell * 0.9, warning, corner=cell / 5, fill=0.08, stroke=2)
    icons.flame(canvas, x + cell * 0.24, y - cell * 0.2, cell / 3.4)


def draw_lava(canvas: Shapes, board: Board, volcano: Volcano) -> None:
    lava(canvas, *board.middles_of(volcano.lava), board.cell, np.array(volcano.lava))


def draw_lava_stirring(canvas: Canvas, board: Board, volcano: Volcano, seconds: float) -> None:
    """The bubbles in the lava, and the cells on which the next eruption will fall."""
    if volcano.lava:
        x, y = board.middles_of(volcano.lava)
        age = (np.array(volcano.lava) * 0.618 + seconds * 0.6) % 1
        colours = np.tile(MAGMA, (len(x), 1))
        colours[:, 3] = 1 - age
        canvas.shape(x, y, board.cell * (0.1 + 0.3 * age), colours, fill=0.3, stroke=1.5)
    if volcano.coming:
        beat = (1 + math.sin(seconds * 5)) / 2
        lava_warning(canvas, *board.middles_of(volcano.coming), board.cell, beat)


def draw_obstacles(canvas: Canvas, board: Board, obstacles: Obstacles) -> None:
    barricade(canvas, *board.middles_of(obstacles.barricades), board.cell, theme.MUTED)
    rubble(canvas, *board.middles_of(obstacles.rubble), board.cell)


def rubble(canvas: Canvas, x: Values, y: Values, cell: float) -> None:
    for across, down, size in ((-0.18, 0.14, 0.4), (0.2, 0.18, 0.3), (0.04, -0.16, 0.34)):
        stone = x + across * cell, y + down * cell, size * cell
        canvas.shape(*stone, theme.DISABLED, sides=5, corner=1, aim=(0.6, 0.8), fill=0.5, stroke=1)


def barricade(canvas: Canvas, x: Values, y: Values, cell: float, colour: Colour) -> None:
    canvas.shape(x, y, cell * 0.84, colour, corner=cell / 10, fill=0.25, stroke=1.5)
    for side in (-1, 1):
        canvas.shape(x, y, cell * 0.86, colour, height=cell / 10, aim=(0.7071, 0.7071 * side))
