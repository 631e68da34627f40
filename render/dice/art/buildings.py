"""The waterfront, and a building on it at any stage of growth. One is about 100 units wide."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from config.schemas import Config
from config.schemas.dice.game import Outline
from render.api import Canvas, Colour, Rect, theme
from render.dice.art.pen import Pen

_SEA = 40
_TALLEST = 132
_STARS, _RIPPLES = np.arange(34), np.arange(26)
_STAGES = 3
_PLANNED = 0.11
"""The opacity of what is still to be built."""


def waterfront(canvas: Canvas, area: Rect, count: int, seconds: float) -> list[Pen]:
    """Returns a pen on each of `count` plots."""
    canvas.box(area, theme.FIELD)
    sea, sky = area.cut_bottom(_SEA, gap=0)
    stars, glints = _scatter(sky.inset(14, 10), _STARS, 0), _scatter(sea.inset(40, 9), _RIPPLES, 1)
    twinkle = 2 + 0.6 * np.sin(seconds * 1.3 + _STARS * 2.1)
    canvas.shape(*stars, twinkle, theme.faded(theme.MUTED, 0.6))
    canvas.box(sea, theme.GROUND)
    x, length = glints[0] + 8 * np.sin(seconds * 0.7 + _RIPPLES), 16 + _RIPPLES * 7 % 30
    canvas.shape(x, glints[1] + 3, length, theme.TILE, height=2)
    canvas.box(sea._replace(height=7), theme.LINE, corner=2)
    plots = area.centred(count, area.width / 5, gap=6)
    unit = min(plots[0].width / 112, (sky.height - 10) / _TALLEST)
    return [Pen(canvas, plot.x, sea.top, unit) for plot in plots]


def harbour_scene(
    canvas: Canvas,
    area: Rect,
    config: Config,
    levels: Mapping[str, int],
    seconds: float = 0,
    swell: Mapping[str, float] | None = None,
) -> None:
    """`swell` scales any building that has just grown."""
    pens = waterfront(canvas, area, len(levels), seconds)
    for pen, (name, built) in zip(pens, levels.items(), strict=True):
        row, unit = config.dice_building[name], pen.unit * (swell or {}).get(name, 1)
        colour, share = theme.of_hue(row.hue), built / len(row.prices)
        building(Pen(canvas, pen.x, pen.y, unit), row.outline, colour, share)
        for line in range(round(share * 4)):
            width = 60 - 11 * line + 7 * np.sin(seconds * 1.6 + line * 2 + pen.x)
            canvas.shape(pen.x, pen.y + 13 + 7 * line, width, theme.faded(colour, 0.4), height=2)


def _scatter(area: Rect, numbers: np.ndarray, salt: int) -> tuple[np.ndarray, np.ndarray]:
    """Evenly, and with no pattern that shows."""
    across, down = (numbers * 0.618 + salt / 3) % 1, numbers * numbers * 0.414 % 1
    return area.left + area.width * across, area.top + area.height * down


def building(pen: Pen, outline: Outline, colour: Colour, share: float) -> None:
    """`share` is how much of it is built. Only all of it shows the last stage."""
    stage = _STAGES if share >= 1 else min(round(share * _STAGES + 0.4), _STAGES - 1)
    if stage < _STAGES:
        _OUTLINES[outline](replace(pen, opacity=_PLANNED), colour, _STAGES)
    if stage:
        _OUTLINES[outline](pen, colour, stage)


def rubble(pen: Pen, colour: Colour) -> None:
    for x, size, degrees in ((-28, 18, 20), (22, 24, -35), (-4, 30, 50), (36, 12, 10)):
        y, sides = -size * 0.36, 4 + size % 2
        pen.shape(x, y, size, colour, sides=sides, degrees=degrees, fill=0.15, stroke=1.5)


def _block(pen: Pen, colour: Colour, x: float, floor: float, width: float, height: float) -> None:
    at = x, -floor - height / 2
    pen.shape(*at, (width, height), theme.FIELD, corner=2)
    pen.shape(*at, (width, height), colour, corner=2, fill=0.2, stroke=1.5, glow=5)


def _roof(pen: Pen, colour: Colour, x: float, floor: float, width: float) -> None:
    for side in (-1, 1):
        at = x + side * width / 4, -floor - width * 0.144
        pen.shape(*at, (width * 0.62, 4), colour, degrees=30 * side, glow=5)


def _windows(pen: Pen, floor: float, places: tuple[float, ...], lit: bool) -> None:
    for x in places:
        colour = theme.ENERGY if lit else theme.LINE
        pen.shape(x, -floor, (7, 9), colour, corner=1.5, glow=6 * lit)


def _market(pen: Pen, colour: Colour, stage: int) -> None:
    if stage == _STAGES:
        _block(pen, colour, 0, 38, 56, 30)
        _roof(pen, colour, 0, 68, 62)
        _windows(pen, 54, (-16, 0, 16), True)
        pen.shape(-4, -100, (26, 12), colour, glow=8)
        pen.shape(13, -100, 15, colour, sides=3, degrees=-90)
        pen.shape(-11, -101, 3, theme.FIELD)
    for x in (0,) if stage == 1 else (-23, 23):
        _block(pen, colour, x, 0, 40, 32)
        pen.shape(x, -9, (30, 4), colour)
        for stripe in range(5):
            stripes = theme.TEXT if stripe % 2 else colour
            pen.shape(x + (stripe - 2) * 9, -32, (9, 15), stripes, corner=4)


def _tavern(pen: Pen, colour: Colour, stage: int) -> None:
    done = stage == _STAGES
    _block(pen, colour, 0, 0, 62, 30)
    pen.shape(0, -10, (12, 20), colour, corner=3)
    _windows(pen, 16, (-19, 19), done)
    if stage > 1:
        _block(pen, colour, 0, 30, 72, 28)
        _windows(pen, 44, (-22, 0, 22), done)
    if done:
        _block(pen, colour, 22, 58, 9, 30)
        _roof(pen, colour, 0, 58, 80)
        for x, y, size in ((24, -95, 7), (29, -104, 10), (37, -113, 12)):
            pen.shape(x, y, size, theme.faded(theme.MUTED, 0.4))
        pen.shape(44, -27, 12, theme.ENERGY, fill=0.3, stroke=1.5, glow=6)
        pen.shape(41, -36, (14, 2), colour)


def _warehouse(pen: Pen, colour: Colour, stage: int) -> None:
    done, width = stage == _STAGES, 48 if stage == 1 else 72
    _block(pen, colour, -7, 0, width, 38)
    for side in (-1, 1):
        pen.shape(-7, -14, (34, 2), colour, degrees=42 * side)
    pen.shape(-7, -14, (28, 26), colour, corner=1, fill=0, stroke=1.5)
    for floor in range(0, 13 * stage, 13):
        _block(pen, theme.GOLD, 39, floor, 13, 13)
    if done:
        _block(pen, colour, -7, 38, width, 26)
        _windows(pen, 51, (-31, -15, 1, 17), True)
    _roof(pen, colour, -7, 64 if done else 38, width + 4)


def _shipyard(pen: Pen, colour: Colour, stage: int) -> None:
    _block(pen, colour, -40, 0, 7, 40 + 22 * stage)
    pen.shape(-26, -38 - 22 * stage, (44, 3), colour)
    pen.shape(-9, -31 - 22 * stage, (1, 14), colour)
    for x in (-12, 8, 28):
        pen.shape(x, -12, (3, 24), colour)
    if stage > 1:
        pen.shape(8, -20, (72, 22), theme.FIELD, corner=10)
        pen.shape(8, -20, (72, 22), colour, corner=10, fill=0.35, stroke=1.5, glow=5)
        pen.shape(8, -30, (80, 3), colour)
    if stage == _STAGES:
        pen.shape(14, -62, (2.5, 64), theme.TEXT)
        pen.shape(27, -62, 46, theme.TEXT, sides=3, degrees=90, corner=1, fill=0.7, glow=6)
        pen.shape(4, -54, 32, colour, sides=3, degrees=-90, corner=1, fill=0.7)
        for x in (-12, 8, 28):
            pen.shape(x, -20, 6, theme.ENERGY, glow=6)


def _lighthouse(pen: Pen, colour: Colour, stage: int) -> None:
    _block(pen, colour, 0, 0, 54, 10)
    for band in range(min(2 * stage, 5)):
        _block(pen, theme.TEXT if band % 2 else colour, 0, 10 + 16 * band, 36 - 3.5 * band, 16)
    if stage == _STAGES:
        for side in (-1, 1):
            beam = theme.faded(theme.ENERGY, 0.14)
            pen.shape(side * 28, -100, 52, beam, sides=3, degrees=-90 * side)
        pen.shape(0, -91, (32, 3), colour)
        pen.shape(0, -100, 14, theme.ENERGY, corner=3, glow=24)
        pen.shape(0, -113, 24, colour, sides=3, corner=1)


_OUTLINES: dict[Outline, Callable[[Pen, Colour, int], None]] = {
    Outline.MARKET: _market,
    Outline.TAVERN: _tavern,
    Outline.WAREHOUSE: _warehouse,
    Outline.SHIPYARD: _shipyard,
    Outline.LIGHTHOUSE: _lighthouse,
}
