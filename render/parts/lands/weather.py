"""Rain, snow, embers and fireflies. Where each speck is follows from the time alone."""

from typing import NamedTuple

import numpy as np

from config.engine.player.settings import SETTINGS
from config.schemas.run.scenery import Scenery, Weather
from render.api import Rect, Shapes, theme
from render.parts.lands.palette import SNOW


class _Drift(NamedTuple):
    """In canvas units and seconds."""

    specks: int
    """In an area as large as the whole screen."""
    velocity: tuple[float, float]
    sway: float
    size: tuple[float, float]
    """Along its way, and across it."""
    glow: float
    alpha: float


_DRIFTS = {
    Weather.FIREFLIES: _Drift(40, (5, -3), 22, (2.6, 2.6), 5, 0.8),
    Weather.RAIN: _Drift(70, (-90, 420), 0, (17, 1.1), 0, 0.3),
    Weather.SNOW: _Drift(90, (-16, 34), 9, (3.4, 3.4), 0, 0.6),
    Weather.EMBERS: _Drift(60, (14, -38), 10, (4.5, 2), 3, 0.85),
}
_ACROSS, _DOWN, _NEARNESS, _PHASE = np.random.default_rng(0).random((4, 90))


def draw_weather(canvas: Shapes, area: Rect, scenery: Scenery, seconds: float) -> None:
    if SETTINGS.reduced_motion or not (drift := _DRIFTS.get(scenery.weather)):
        return
    share = (area.width * area.height / (theme.WIDTH * theme.HEIGHT)) ** 0.8
    some = slice(round(drift.specks * share))
    near, phase, (dx, dy) = 0.6 + 0.6 * _NEARNESS[some], _PHASE[some] * 40, drift.velocity
    sway, speed = drift.sway * np.sin(seconds * 0.8 * near + phase), np.hypot(dx, dy)
    x = area.left + (_ACROSS[some] * area.width + dx * near * seconds + sway) % area.width
    y = area.top + (_DOWN[some] * area.height + dy * near * seconds) % area.height
    colours = np.empty((len(x), 4))
    colours[:] = theme.faded(theme.of_hue(scenery.light_hue) if drift.glow else SNOW, drift.alpha)
    if drift.glow:
        colours[:, 3] *= 0.55 + 0.45 * np.sin(seconds * 2 + phase)
    (length, width), aim = drift.size, (dx / speed, dy / speed)
    canvas.shape(x, y, length * near, colours, height=width * near, aim=aim, glow=drift.glow)
