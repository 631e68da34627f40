"""The wide landscape behind the main menu and a run's ending: its sky, peaks and weather."""

from typing import NamedTuple

import numpy as np

from render.api import Canvas, Colour, Rect, theme
from render.engine.drawing.particles import sunflower
from render.engine.drawing.pen import Pen

GROUND = 40
"""The depth of the strip at a landscape's foot. Everything stands on its upper edge."""

_BANDS = 48
_STARS, _ASHES = np.arange(36), np.arange(60)
_ROCKETS, _SPARKS, _ROCKET_SECONDS = 7, 26, 2.6
_SCATTER = 0.618  # the golden ratio spreads its multiples evenly


class Hour(NamedTuple):
    zenith: Colour
    horizon: Colour
    peaks: Colour
    light: Colour
    """Of its sun or moon."""


NIGHT = Hour(theme.NIGHT, *map(theme.of_hex, ("1d2c5e", "111a3a", "dfe8ff")))
DAWN = Hour(*map(theme.of_hex, ("0d1638", "8a4f52", "2a2148", "ffd9a0")))
DUSK = Hour(theme.NIGHT, *map(theme.of_hex, ("431a30", "1c1022", "c9566a")))


def landscape(canvas: Canvas, area: Rect, hour: Hour, sun: tuple[float, float]) -> None:
    """All that does not move. `sun` is its place, in shares of the sky's width and height."""
    ground, sky = area.cut_bottom(GROUND, gap=0)
    down = (np.arange(_BANDS) + 0.5) / _BANDS
    colours = hour.zenith + np.outer(down**2, np.subtract(hour.horizon, hour.zenith))
    middles, band = np.full(_BANDS, sky.x), sky.height / _BANDS + 2
    canvas.shape(middles, sky.top + down * sky.height, sky.width, colours, height=band, corner=0)
    canvas.shape(
        sky.left + sun[0] * sky.width, sky.top + sun[1] * sky.height, 54, hour.light, glow=70
    )
    _peaks(canvas, sky, hour)
    canvas.box(ground, theme.FIELD, corner=0)
    canvas.box(ground._replace(height=3), theme.LINE, corner=0)


def _peaks(canvas: Canvas, sky: Rect, hour: Hour) -> None:
    """Two ranges, which are lowest in the middle so that a title has the sky to itself."""
    pen, far = Pen(canvas, sky.left, sky.bottom, 1), _mixed(hour.peaks, hour.horizon)
    for count, tallest, colour in ((9, 0.62, far), (13, 0.36, hour.peaks)):
        for number in range(count):
            across, jag = (number + 0.5) / count, (number * _SCATTER + count) % 1
            height = min(sky.height, 300) * tallest * (0.3 + abs(across - 0.5) + 0.25 * jag)
            x = across * sky.width
            width = min(2.3 * sky.width / count, 2 * x, 2 * (sky.width - x))
            pen.spike((x, 1), (x, -height), width, colour)


def _mixed(one: Colour, other: Colour) -> Colour:
    red, green, blue, alpha = ((a + b) / 2 for a, b in zip(one, other, strict=True))
    return red, green, blue, alpha


def stars(canvas: Canvas, area: Rect, seconds: float) -> None:
    across, down = _STARS * _SCATTER % 1, _STARS * _STARS * 0.414 % 1
    twinkle = 2 + 0.7 * np.sin(seconds * 1.3 + _STARS * 2.1)
    x, y = area.left + across * area.width, area.top + down * area.height
    canvas.shape(x, y, twinkle, theme.faded(NIGHT.light, 0.45))


def fireworks(canvas: Canvas, area: Rect, seconds: float) -> None:
    """They burst in turn, to either side of the middle."""
    dx, dy = sunflower(_SPARKS)
    for rocket in range(_ROCKETS):
        salvo, age = divmod(seconds / _ROCKET_SECONDS + rocket / _ROCKETS, 1)
        luck = (salvo * _ROCKETS + rocket) * _SCATTER % 1
        x = area.x + (-1) ** rocket * area.width * (0.23 + 0.21 * luck)
        y = area.top + area.height * (0.2 + 0.6 * (luck * 7 % 1)) + 26 * age**2
        colour, reach = theme.faded(theme.of_hue(luck * 360), 1 - age**2), 62 * age**0.4
        length = np.hypot(dx, dy)
        at, aim = (x + dx * reach, y + dy * reach), (dx / length, dy / length)
        canvas.shape(*at, 11 - 8 * age, colour, height=2.6, aim=aim, glow=5)


def ashes(canvas: Canvas, area: Rect, seconds: float) -> None:
    """They drift upwards."""
    rise = (_ASHES * _ASHES * 0.414 + seconds * (0.03 + _ASHES % 5 * 0.008)) % 1
    x = area.left + _ASHES * _SCATTER % 1 * area.width + 12 * np.sin(seconds * 0.6 + _ASHES)
    colour = theme.faded(theme.ORANGE, 0.7)
    canvas.shape(x, area.bottom - rise * area.height, 6 - 5 * rise, colour, sides=4, glow=4)
