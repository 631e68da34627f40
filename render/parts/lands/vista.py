"""A land seen from afar: at the crossroads, and behind the map and events."""

from itertools import pairwise

from config.schemas.run.theme import ThemeRow
from render.api import Rect, Shapes, theme
from render.engine.drawing.pen import Pen
from render.parts.lands.palette import LAVA, MAGMA, SNOW, Palette, mixed, palette_of, scenery_of
from render.parts.lands.props import draw_prop
from render.parts.sky import SCATTER, gradient, stars

_PROP_PLACES = 3, 8, 0, 5, 9, 2, 6, 1, 7, 4
"""Counted from the left, for each prop from the farthest to the nearest."""
_GROUND = 0.2
"""The share of the picture's height that lies below the horizon."""


def draw_vista(canvas: Shapes, area: Rect, land: ThemeRow | None, with_moon: bool = True) -> None:
    """A land with heat has a volcano, one with slopes has peaks, and any other has hills."""
    scenery = scenery_of(land)
    colours, (ground, sky) = palette_of(scenery), area.cut_bottom(area.height * _GROUND, gap=0)
    gradient(canvas, sky, theme.NIGHT, mixed(colours.growth, colours.light, 0.3))
    stars(canvas, sky.cut_top(sky.height * 0.6)[0].inset(6), count=21)
    pen, wide = Pen(canvas, sky.x, sky.bottom, sky.height), sky.width / sky.height
    skyline = _volcano if land and land.heat else _peaks if land and land.slopes else _hills
    if with_moon and skyline is _hills:
        pen.shape(wide * 0.2, -0.5, 0.36, mixed(colours.light, SNOW, 0.5), glow=pen.unit * 0.35)
    elif with_moon and skyline is _peaks:
        pen.shape(wide * 0.38, -0.76, 0.17, SNOW, glow=pen.unit * 0.2)
    skyline(pen, wide, colours)
    canvas.shape(ground.x, ground.y, ground.width, colours.soil, height=ground.height, corner=0)
    canvas.shape(ground.x, ground.top, ground.width, colours.kerb, height=1.5, corner=0)
    for number, place in enumerate(_PROP_PLACES if scenery.props else ()):
        across, depth = place / max(_PROP_PLACES), (number + 1) / len(_PROP_PLACES)
        x, y = ground.left + ground.width * (0.07 + 0.86 * across), ground.height * 0.8 * depth
        at = Pen(canvas, x, ground.top + y, ground.height * (0.9 + depth / 2))
        draw_prop(at, scenery.props[place % len(scenery.props)], colours, number * SCATTER % 1)


def _hills(pen: Pen, wide: float, colours: Palette) -> None:
    for x, width, height, shade in (
        (-0.24, 0.52, 0.48, 0.25),
        (0.25, 0.5, 0.44, 0.4),
        (0, 0.66, 0.3, 0.6),
    ):
        hill = mixed(colours.growth, colours.deep, shade)
        pen.shape(x * wide, 0, (width * wide, height), hill, sides=40)
    mill, sail = -0.24 * wide, mixed(colours.stone, colours.light, 0.55)
    pen.spike((mill, -0.2), (mill, -0.66), 0.2, mixed(colours.stone, colours.light, 0.2))
    pen.shape(mill, -0.3, (0.035, 0.07), colours.light, glow=6)
    for dx, dy in ((0.2, -0.12), (0.12, 0.2), (-0.2, 0.12), (-0.12, -0.2)):
        pen.spike((mill + dx, -0.58 + dy), (mill, -0.58), 0.075, sail)


def _volcano(pen: Pen, wide: float, colours: Palette) -> None:
    rock, rim = mixed(colours.deep, colours.stone, 0.2), -0.56
    for x, height in ((-0.33, 0.34), (0.34, 0.42)):
        pen.spike((x * wide, 0), (x * wide, -height), wide * 0.32, mixed(rock, colours.growth, 0.4))
    for puff in range(4):
        smoke = theme.faded(colours.stone, 0.6 - 0.12 * puff)
        pen.shape(0.04 + 0.045 * puff**2, rim - 0.12 - 0.06 * puff, 0.16 + 0.04 * puff, smoke)
    pen.shape(0, rim, (0.24, 0.07), LAVA, glow=pen.unit * 0.42)
    for side in (-1, 1):
        pen.spike((side * 0.13, 0), (side * 0.13, rim - 0.02), 1.25, rock)
    pen.shape(0, rim / 2, (0.26, -rim), rock, corner=0)
    pen.shape(0, rim + 0.01, (0.25, 0.04), MAGMA, glow=8)
    for stream in (
        ((-0.05, rim), (-0.1, -0.36), (-0.22, -0.22), (-0.25, -0.02)),
        ((0.06, rim), (0.16, -0.3), (0.12, -0.16)),
    ):
        for start, end in pairwise(stream):
            pen.line(start, end, 0.026, LAVA, glow=7)
    for x, y in ((-0.2, -0.76), (-0.09, -0.86), (0.17, -0.72), (-0.3, -0.64)):
        pen.shape(x, y, 0.035, MAGMA, sides=4, glow=6)


def _peaks(pen: Pen, wide: float, colours: Palette) -> None:
    ranges = (
        (-0.34, 0.5, 0.5),
        (0.33, 0.46, 0.5),
        (-0.19, 0.68, 0.25),
        (0.18, 0.62, 0.25),
        (0, 0.9, 0),
    )
    for across, height, haze in ranges:
        x, rock = across * wide, mixed(colours.stone, colours.growth, haze)
        width, tip = min(height * 1.45, wide - 2 * abs(x)), (x, -height)
        pen.spike((x, 0), tip, width, mixed(rock, colours.deep, 0.4))
        pen.spike((x, 0), tip, width * 0.3, rock)
        pen.spike((x, -height * 0.68), tip, width * 0.32, mixed(SNOW, rock, haze))
        for side in (-1, 0, 1):
            foot = x + side * width * 0.106, -height * 0.685
            pen.spike(
                foot,
                (foot[0], -height * (0.56 + 0.05 * abs(side))),
                width * 0.106,
                mixed(SNOW, rock, haze),
            )
