"""Finds room for a note on a screen that was not laid out for one."""

import math
from collections.abc import Sequence

import numpy as np

from render.engine.drawing import shapes, theme
from render.engine.drawing.rect import Rect
from render.engine.drawing.shapes import Shapes

_STEP = 4
_GRID = theme.HEIGHT // _STEP, theme.WIDTH // _STEP
_NEVER = 1e9
_PER_TOOLTIP_STEP = 0.02
_PER_UNIT_AWAY = 0.03
"""What it costs to cover a square step of something with a tooltip, and to lie a unit from the
screen's bottom right corner. Covering the middle of a shape costs 1."""
_PER_LETTER = 3.0
_ABOUT = (-3, -3), (-3, 3), (3, -3), (3, 3)
"""A letter is also counted at these steps from its middle, so that a note keeps clear of text."""


def quietest_room(
    drawn: Shapes, width: float, height: float, blocked: Sequence[Rect], explained: Sequence[Rect]
) -> Rect | None:
    """The place that hides the least, and nothing that is `blocked`. None if there is no room.

    `explained` are the areas that have tooltips.
    """
    costs, rows = np.zeros(_GRID), drawn.rows
    places = (rows[:, [shapes.Y, shapes.X]] // _STEP).astype(int)
    letters = places[rows[:, shapes.SIDES] == shapes.GLYPH]
    for spots, cost in ((places, 1.0), *((letters + each, _PER_LETTER) for each in _ABOUT)):
        np.add.at(costs, tuple(np.clip(spots, 0, np.subtract(_GRID, 1)).T), cost)
    for areas, cost in ((explained, _PER_TOOLTIP_STEP), (blocked, _NEVER)):
        for area in areas:
            costs[_steps(area.top, area.bottom), _steps(area.left, area.right)] += cost
    edge = theme.MARGIN // _STEP
    across, down = math.ceil(width / _STEP), math.ceil(height / _STEP)
    sums = np.pad(costs[edge:-edge, edge:-edge].cumsum(0).cumsum(1), ((1, 0), (1, 0)))
    hidden = sums[down:, across:] - sums[:-down, across:] - sums[down:, :-across]
    hidden += sums[:-down, :-across]
    top, left = (np.indices(hidden.shape) + edge) * _STEP
    hidden += _PER_UNIT_AWAY * np.hypot(theme.WIDTH - width - left, theme.HEIGHT - height - top)
    if hidden.min() >= _NEVER / 2:
        return None
    best = hidden.argmin()
    return Rect(float(left.flat[best]), float(top.flat[best]), width, height)


def _steps(start: float, end: float) -> slice:
    return slice(max(int(start // _STEP), 0), max(math.ceil(end / _STEP), 0))
