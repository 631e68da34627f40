"""The waterfront, a building on it at any stage of growth, and the ship of a raid."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from config.schemas import Config
from config.schemas.dice.game import Outline
from render.api import Canvas, Colour, Rect, theme
from render.dice.art.outlines import OUTLINES, STAGES
from render.engine.drawing.pen import Pen
from render.parts.sky import GROUND, stars

_TALLEST = 132
_RIPPLES = np.arange(26)
_PLANNED = 0.11
"""The opacity of what is still to be built."""


def night_sky(canvas: Canvas, area: Rect) -> None:
    """The backdrop of a waterfront that has a panel to itself."""
    canvas.box(area, theme.FIELD)
    stars(canvas, area.cut_bottom(GROUND)[1].inset(14, 10), 0)


def glints(canvas: Canvas, area: Rect, seconds: float = 0) -> None:
    """Draw the glints that sway on the water of a waterfront."""
    x, y = _scatter(area.cut_bottom(GROUND)[0].inset(40, 9), _RIPPLES)
    x, length = x + 8 * np.sin(seconds * 0.7 + _RIPPLES), 16 + _RIPPLES * 7 % 30
    canvas.shape(x, y + 3, length, theme.TILE, height=2)


def waterfront(canvas: Canvas, area: Rect, count: int, headroom: float = 0) -> list[Pen]:
    """Draw the sea, and return a pen for each plot. No building reaches into the `headroom`."""
    sea, sky = area.cut_bottom(GROUND, gap=0)
    canvas.box(sea, theme.GROUND)
    canvas.box(sea._replace(height=7), theme.LINE, corner=2)
    plots = area.centred(count, area.width / 5, gap=6)
    unit = min(plots[0].width / 112, (sky.height - 10 - headroom) / _TALLEST)
    return [Pen(canvas, plot.x, sea.top, unit) for plot in plots]


def harbour(
    canvas: Canvas,
    area: Rect,
    config: Config,
    levels: Mapping[str, int],
    swell: Mapping[str, float] | None = None,
    headroom: float = 0,
) -> None:
    """Draw a waterfront with its buildings. `swell` scales any that has just grown."""
    pens = waterfront(canvas, area, len(levels), headroom)
    for pen, (name, built) in zip(pens, levels.items(), strict=True):
        row, unit = config.dice_building[name], pen.unit * (swell or {}).get(name, 1)
        colour, share = theme.of_hue(row.hue), built / len(row.prices)
        building(Pen(canvas, pen.x, pen.y, unit), row.outline, colour, share)
        for line in range(round(share * 4)):
            width = 60 - 11 * line + 7 * np.sin(line * 2 + pen.x)
            canvas.shape(pen.x, pen.y + 13 + 7 * line, width, theme.faded(colour, 0.4), height=2)


def _scatter(area: Rect, numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Points that are spread evenly over an area, with no pattern that shows."""
    across, down = (numbers * 0.618 + 1 / 3) % 1, numbers * numbers * 0.414 % 1
    return area.left + area.width * across, area.top + area.height * down


def building(pen: Pen, outline: Outline, colour: Colour, share: float) -> None:
    """Draw a building of which a `share` is built. Only a finished one shows its last stage."""
    stage = STAGES if share >= 1 else min(round(share * STAGES + 0.4), STAGES - 1)
    if stage < STAGES:
        OUTLINES[outline](replace(pen, opacity=_PLANNED), colour, STAGES)
    if stage:
        OUTLINES[outline](pen, colour, stage)


def rubble(pen: Pen, colour: Colour) -> None:
    for x, size, degrees in ((-28, 18, 20), (22, 24, -35), (-4, 30, 50), (36, 12, 10)):
        y, sides = -size * 0.36, 4 + size % 2
        pen.shape(x, y, size, colour, sides=sides, degrees=degrees, fill=0.15, stroke=1.5)


def ship(pen: Pen, colour: Colour) -> None:
    """Draw a ship that sails to the left, with its waterline at the pen."""
    pen.shape(0, -30, (2.5, 52), theme.TEXT)
    pen.shape(-13, -33, 40, colour, sides=3, degrees=-90, corner=1, fill=0.8, glow=8)
    pen.shape(10, -27, 28, colour, sides=3, degrees=90, corner=1, fill=0.5, stroke=1)
    pen.solid(0, -4, (62, 16), colour, corner=7, fill=0.35, glow=6)
    pen.shape(-4, -12, (76, 3), colour)
