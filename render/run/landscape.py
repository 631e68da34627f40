"""The landscape behind the map and behind an event. It is dim, and nothing in it moves."""

from collections.abc import Iterator

import numpy as np

from render.api import Canvas, Rect, theme
from render.engine.drawing.pen import Pen
from render.engine.drawing.shapes import COLOUR
from render.parts.lands.palette import SNOW, mixed
from render.parts.lands.vista import draw_vista
from render.parts.sky import SCATTER, gradient, stars
from render.run.seat import Seat
from systems.setting import mode_row, theme_of

GROUND = 24
"""How far above the foot of a landscape things stand."""

_LEAST_ASPECT = 2.0
"""A land's vista needs a picture at least so many times as wide as it is tall."""
_BRIGHTEST, _VEIL = 0.36, 0.42
"""No part of a vista may be so bright that text over it is hard to read."""
_CAVE_HUE = 265


def landscape(canvas: Canvas, area: Rect, seat: Seat) -> None:
    """The act's land under a veil of night. A mode with no land and no battles is underground."""
    land = theme_of(seat.world, seat.config)
    canvas.box(area, theme.NIGHT, corner=0)
    if land or mode_row(seat.world, seat.config).has_battles:
        vista, sky = area.cut_bottom(min(area.height, area.width / _LEAST_ASPECT), gap=0)
        stars(canvas, sky.inset(8), count=24 * (sky.height > 16))
        first = canvas.count
        draw_vista(canvas, vista, land, with_moon=False)
        colours = canvas.rows[first:, COLOUR][:, :3]
        colours /= np.maximum(colours.max(axis=1, keepdims=True) / _BRIGHTEST, 1)
        canvas.box(area, theme.faded(theme.FIELD, _VEIL), corner=0)
        _crescent(canvas, area.right - 32, area.top + 26)
    else:
        _cave(canvas, area)
    canvas.box(area.inset(-5), theme.NIGHT, corner=theme.CORNER + 5, fill=0, stroke=5)
    canvas.box(area, theme.RAISED, fill=0, stroke=1)


def _crescent(canvas: Canvas, x: float, y: float) -> None:
    canvas.shape(x, y, 26, SNOW)
    canvas.shape(x - 6, y - 4, 23, mixed(theme.NIGHT, theme.FIELD, _VEIL + 0.2))


def _scattered(width: float, step: float, margin: float) -> Iterator[tuple[float, float]]:
    """A place about every `step` across, each with a share from 0 to 1 to vary it by."""
    for number in range(1, int(width / step) + 1):
        yield margin + (width - 2 * margin) * (number * SCATTER % 1), number * 0.414 % 1


def _cave(canvas: Canvas, area: Rect) -> None:
    colour, (floor, air) = theme.of_hue(_CAVE_HUE), area.cut_bottom(GROUND, gap=0)
    gradient(canvas, air, theme.FIELD, mixed(theme.FIELD, colour, 0.09))
    pen = Pen(canvas, air.left, air.bottom, 1)
    for x, share in _scattered(air.width, 26, margin=22):
        rock = mixed(theme.FIELD, colour, 0.09 + 0.1 * share)
        pen.spike((x, -air.height), (x, 14 + 50 * share**2 - air.height), 22 + 20 * share, rock)
        pen.spike((air.width - x, 0), (air.width - x, -10 - 44 * share**2), 20 + 22 * share, rock)
    for x, share in _scattered(air.width, 130, margin=40):
        for lean in (-24, 0, 28):
            gem, size = theme.faded(theme.CYAN, 0.3), (7, 16 + 12 * share - abs(lean) / 4)
            pen.shape(x + lean / 4, -size[1] / 3, size, gem, sides=4, degrees=lean, glow=6)
    canvas.box(floor, mixed(theme.FIELD, colour, 0.1), corner=0)
    canvas.box(floor._replace(height=1.5), mixed(theme.FIELD, colour, 0.35), corner=0)
