"""The gradient and stars of every sky, and the wide view behind the menu and a run's ending."""

import math
from typing import NamedTuple

import numpy as np

from render.api import Canvas, Colour, Rect, Shapes, theme
from render.engine.drawing.particles import sunflower
from render.engine.drawing.pen import Pen
from render.parts.lands.palette import mixed

GROUND = 40
"""The depth of the strip at a landscape's foot. Everything stands on its upper edge."""

_MOST_BANDS, _THINNEST_BAND = 48, 4
_ASHES = np.arange(60)
_ROCKETS, _SPARKS, _ROCKET_SECONDS = 7, 26, 2.6
SCATTER = 0.618
"""The golden ratio. The fractions of its multiples spread evenly between 0 and 1."""


class Hour(NamedTuple):
    zenith: Colour
    horizon: Colour
    peaks: Colour
    light: Colour
    """Of its sun or moon."""


NIGHT = Hour(theme.NIGHT, *map(theme.of_hex, ("1d2c5e", "111a3a", "dfe8ff")))
DAWN = Hour(*map(theme.of_hex, ("0d1638", "8a4f52", "2a2148", "ffd9a0")))
DUSK = Hour(theme.NIGHT, *map(theme.of_hex, ("431a30", "1c1022", "c9566a")))


def gradient(canvas: Shapes, area: Rect, zenith: Colour, horizon: Colour) -> None:
    """In bands, which change the most near the horizon."""
    count = min(math.ceil(area.height / _THINNEST_BAND), _MOST_BANDS)
    down = (np.arange(count) + 0.5) / count
    colours = zenith + np.outer(down**2, np.subtract(horizon, zenith))
    x, y = np.full(count, area.x), area.top + down * area.height + 0.5
    canvas.shape(x, y, area.width, colours, height=area.height / count + 2, corner=0)


def landscape(canvas: Canvas, area: Rect, hour: Hour, sun: tuple[float, float]) -> None:
    """All that does not move. `sun` is its place, in shares of the sky's width and height."""
    ground, sky = area.cut_bottom(GROUND, gap=0)
    gradient(canvas, sky, hour.zenith, hour.horizon)
    canvas.shape(
        sky.left + sun[0] * sky.width, sky.top + sun[1] * sky.height, 54, hour.light, glow=70
    )
    _peaks(canvas, sky, hour)
    canvas.box(ground, theme.FIELD, corner=0)
    canvas.box(ground._replace(height=3), theme.LINE, corner=0)


def _peaks(canvas: Canvas, sky: Rect, hour: Hour) -> None:
    """Two ranges, which are lowest in the middle so that a title has the sky to itself."""
    pen, far = Pen(canvas, sky.left, sky.bottom, 1), mixed(hour.peaks, hour.horizon, 0.5)
    for count, tallest, colour in ((9, 0.62, far), (13, 0.36, hour.peaks)):
        for number in range(count):
            across, jag = (number + 0.5) / count, (number * SCATTER + count) % 1
            height = min(sky.height, 300) * tallest * (0.3 + abs(across - 0.5) + 0.25 * jag)
            x = across * sky.width
            width = min(2.3 * sky.width / count, 2 * x, 2 * (sky.width - x))
            pen.spike((x, 1), (x, -height), width, colour)


def stars(canvas: Shapes, area: Rect, seconds: float = 0, count: int = 36) -> None:
    """They twinkle as the seconds pass."""
    numbers = np.arange(count)
    across, down = numbers * SCATTER % 1, numbers * numbers * 0.414 % 1
    twinkle = 2 + 0.7 * np.sin(seconds * 1.3 + numbers * 2.1)
    x, y = area.left + across * area.width, area.top + down * area.height
    canvas.shape(x, y, twinkle, theme.faded(NIGHT.light, 0.45))


def fireworks(canvas: Canvas, area: Rect, seconds: float) -> None:
    """They burst in turn, to either side of the middle."""
    dx, dy = sunflower(_SPARKS)
    for rocket in range(_ROCKETS):
        salvo, age = divmod(seconds / _ROCKET_SECONDS + rocket / _ROCKETS, 1)
        luck = (salvo * _ROCKETS + rocket) * SCATTER % 1
        x = area.x + (-1) ** rocket * area.width * (0.23 + 0.21 * luck)
        y = area.top + area.height * (0.2 + 0.6 * (luck * 7 % 1)) + 26 * age**2
        colour, reach = theme.faded(theme.of_hue(luck * 360), 1 - age**2), 62 * age**0.4
        length = np.hypot(dx, dy)
        at, aim = (x + dx * reach, y + dy * reach), (dx / length, dy / length)
        canvas.shape(*at, 11 - 8 * age, colour, height=2.6, aim=aim, glow=5)


def ashes(canvas: Canvas, area: Rect, seconds: float) -> None:
    """They drift upwards."""
    rise = (_ASHES * _ASHES * 0.414 + seconds * (0.03 + _ASHES % 5 * 0.008)) % 1
    x = area.left + _ASHES * SCATTER % 1 * area.width + 12 * np.sin(seconds * 0.6 + _ASHES)
    colour = theme.faded(theme.ORANGE, 0.7)
    canvas.shape(x, area.bottom - rise * area.height, 6 - 5 * rise, colour, sides=4, glow=4)
