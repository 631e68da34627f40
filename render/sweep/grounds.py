"""How fog, lava and ice look on a cell, and the sign of each variation."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from config.schemas.sweep.board import Ground
from config.schemas.sweep.variation import FARTHEST_STEP, VariationRow
from render.api import Canvas, icons, theme
from render.engine.drawing.shapes import Values

Places = NDArray[Any]

FOG = theme.of_hex("c3b5ee")
COLOURS = {Ground.FOG: FOG, Ground.LAVA: theme.ORANGE, Ground.ICE: theme.CYAN, None: theme.ENERGY}
"""The colour of each kind of variation. None stands for the global ones."""

_CRUST, _MELT = theme.of_hex("6b1d12"), theme.of_hex("ff6a24")
_ICE, _FROST = theme.of_hex("5fa8d3"), theme.of_hex("e2f7ff")
_DIAGONAL = 0.7071, -0.7071
_BUBBLES = (-0.2, 0.17, 0.3), (0.2, -0.16, 0.22), (0.22, 0.24, 0.13), (-0.19, -0.24, 0.11)
"""Each bubble in lava, as its x, y and size in shares of a cell."""
_CRACKS = (
    (-0.42, -0.3, -0.1, -0.06),
    (-0.1, -0.06, 0.1, 0.1),
    (0.1, 0.1, 0.42, 0.2),
    (-0.1, -0.06, 0.12, -0.42),
    (0.1, 0.1, -0.08, 0.42),
)
"""Each crack in ice, as the x and y of its two ends in shares of a cell."""


def lava(canvas: Canvas, x: Places, y: Places, side: float) -> None:
    canvas.shape(x, y, side, _CRUST, corner=side / 8)
    canvas.shape(x, y, side, _MELT, corner=side / 8, fill=0.12, stroke=max(side / 30, 1))


def bubbles(canvas: Canvas, x: Places, y: Places, side: float, now: float) -> None:
    """Draw the bubbles that swell and sink in lava."""
    for across, down, size in _BUBBLES:
        swell = 1 + 0.25 * np.sin(1.6 * now + 40 * size + (x + 2 * y) / side)
        place, finish = (x + across * side, y + down * side), max(side / 30, 1)
        canvas.shape(*place, size * swell * side, _MELT, fill=0.55, stroke=finish, glow=side / 6)


def ice(canvas: Canvas, x: Places, y: Places, side: float) -> None:
    canvas.shape(x, y, side, _ICE, corner=side / 8, fill=0.72)
    canvas.shape(x, y, side, _FROST, corner=side / 8, fill=0, stroke=max(side / 26, 1))
    shine = theme.faded(_FROST, 0.7)
    for shift, length in ((-0.24, 0.36), (-0.14, 0.5), (0.27, 0.24)):
        place = x + shift * side, y + shift * side
        canvas.shape(*place, length * side, shine, height=side / 20, aim=_DIAGONAL)


def cracked_ice(canvas: Canvas, x: Places, y: Places, side: float) -> None:
    canvas.shape(x, y, side, _ICE, corner=side / 8, fill=0.2)
    for left, top, right, bottom in _CRACKS:
        length = float(np.hypot(right - left, bottom - top))
        aim = (right - left) / length, (bottom - top) / length
        middle = x + (left + right) / 2 * side, y + (top + bottom) / 2 * side
        canvas.shape(*middle, length * side + 1, _FROST, height=max(side / 28, 1), aim=aim)


def mist(canvas: Canvas, x: Values, y: Values, size: float) -> None:
    """Draw the wisps that stand in place of a number that fog hides."""
    for line, shift in ((-1, -1), (0, 1), (1, -0.5)):
        canvas.shape(x + shift * size / 8, y + line * size / 3.5, size * 0.8, FOG, height=size / 9)


def ground_sign(canvas: Canvas, x: float, y: float, size: float, ground: Ground) -> None:
    signs = {Ground.FOG: mist, Ground.LAVA: icons.flame, Ground.ICE: icons.snowflake}
    signs[ground](canvas, x, y, size)


def variation_sign(canvas: Canvas, x: float, y: float, size: float, row: VariationRow) -> None:
    """Draw a variation's sign. A global one's is a map of the cells that a number counts."""
    if row.kind:
        ground_sign(canvas, x, y, size * 0.8, row.kind)
        return
    pitch = size / (2 * FARTHEST_STEP + 1)
    across, down = np.array(row.steps).T * pitch
    canvas.shape(x, y, pitch * 0.8, theme.WHITE)
    canvas.shape(x + across, y + down, pitch * 0.85, COLOURS[None], corner=pitch / 6)
