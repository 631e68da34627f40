"""The night, the quay and the sea that a row of buildings stands in."""

from collections.abc import Mapping

import numpy as np

from config.schemas import Config
from render.dice.buildings import building
from render.dice.pen import Pen
from render.engine.drawing import theme
from render.engine.drawing.canvas import Canvas
from render.engine.drawing.rect import Rect

_SEA = 40
_TALLEST = 132
_STARS, _RIPPLES = np.arange(34), np.arange(26)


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
