"""What comes and goes on the ground: lava and its warning, barricades and rubble."""

import math

import numpy as np

from components.amounts import Cell
from components.defense.terrain import Ground, Obstacles, Volcano
from render.api import Canvas, Colour, icons, theme
from render.defense.board import Board
from render.engine.drawing.shapes import Values
from systems.defense.towers.targeting import reach_onto

LAVA = theme.of_hex("ff5a1f")


def draw_lava(canvas: Canvas, board: Board, volcano: Volcano, seconds: float) -> None:
    cell, beat = board.cell, (1 + math.sin(seconds * 5)) / 2
    molten, warning = theme.faded(LAVA, 0.3 + 0.05 * beat), theme.faded(LAVA, 0.45 + 0.5 * beat)
    x, y = board.middles_of(volcano.lava)
    canvas.shape(x, y, cell * 0.98, molten, corner=cell / 5, glow=cell / 4)
    x, y = board.middles_of(volcano.coming)
    canvas.shape(x, y, cell * 0.9, warning, corner=cell / 5, fill=0.06, stroke=2)
    icons.flame(canvas, x + cell * 0.26, y - cell * 0.22, cell / 4)


def draw_obstacles(canvas: Canvas, board: Board, obstacles: Obstacles) -> None:
    barricade(canvas, *board.middles_of(obstacles.barricades), board.cell, theme.MUTED)
    x, y = board.middles_of(obstacles.rubble)
    for across, down, size in ((-0.18, 0.14, 0.4), (0.2, 0.18, 0.3), (0.04, -0.16, 0.34)):
        stone = x + across * board.cell, y + down * board.cell, size * board.cell
        canvas.shape(*stone, theme.DISABLED, sides=5, corner=1, aim=(0.6, 0.8), fill=0.5, stroke=1)


def barricade(canvas: Canvas, x: Values, y: Values, cell: float, colour: Colour) -> None:
    canvas.shape(x, y, cell * 0.84, colour, corner=cell / 10, fill=0.25, stroke=1.5)
    for side in (-1, 1):
        canvas.shape(x, y, cell * 0.86, colour, height=cell / 10, aim=(0.7071, 0.7071 * side))


def draw_reach(
    canvas: Canvas,
    board: Board,
    ground: Ground,
    cell: Cell,
    span: tuple[float, float],
    colour: Colour,
) -> None:
    """On slopes a ring is true only of level ground, so this lights the road that is in reach."""
    here, roads = cell[1] * ground.width + cell[0], np.flatnonzero(ground.walkable).tolist()
    (blind, reach), seen = span, []
    for there in roads:
        distance = math.dist(cell[::-1], divmod(there, ground.width))
        if blind <= distance <= reach_onto(ground, reach, here, there):
            seen.append(there)
    light = theme.faded(colour, 0.22)
    canvas.shape(*board.middles_of(seen), board.cell * 0.7, light, corner=board.cell / 5)
