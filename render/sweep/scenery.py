"""A biome's look: the colours of its cells, and what lies around its boards."""

from collections.abc import Callable
from colorsys import hsv_to_rgb
from typing import NamedTuple

import numpy as np

from config.schemas.sweep.variation import BiomeRow, Motif
from render.api import SETTINGS, Canvas, Colour, Rect, icons, theme
from render.sweep.grounds import Places

_PIECE = 26
_WELL_SPREAD = 0.7548776662, 0.5698402910, 0.6180339887
"""The fractional parts of their multiples fill a box evenly, and fall into no rows."""


class Palette(NamedTuple):
    field: Colour
    opened: Colour
    closed: Colour
    light: Colour


def palette_of(biome: BiomeRow | None) -> Palette:
    """The colour-blind get plain cells, since lava would not stand out from a marsh's."""
    if not biome or SETTINGS.colour_blind:
        return Palette(theme.FIELD, theme.PANEL, theme.TILE, theme.MUTED)
    shades = (0.62, 0.11), (0.5, 0.16), (0.44, 0.37), (0.5, 1.0)
    return Palette(*((*hsv_to_rgb(biome.hue / 360, *shade), 1.0) for shade in shades))


def scenery(canvas: Canvas, area: Rect, board: Rect, biome: BiomeRow, now: float) -> None:
    """Scatter a biome's motif over the part of the area that the board leaves free."""
    area, board = area.inset(_PIECE / 3), board.inset(-_PIECE / 2)
    count = int(area.width * area.height / (1.5 * _PIECE) ** 2)
    across, down, phase = np.outer(_WELL_SPREAD, np.arange(count)) % 1
    fall = _FALLS.get(biome.motif, 0) * now * (0.5 + phase)
    x, y = area.left + across * area.width, area.top + (down * area.height + fall) % area.height
    colour = theme.faded(palette_of(biome).light, 0.3)
    beside = (abs(x - board.x) > board.width / 2) | (abs(y - board.y) > board.height / 2)
    _MOTIFS[biome.motif](
        canvas, x[beside], y[beside], _PIECE * (0.55 + 0.45 * phase[beside]), colour
    )


def emblem(canvas: Canvas, x: float, y: float, size: float, biome: BiomeRow) -> None:
    xs, ys, sizes = np.array([[x], [y], [size]])
    _MOTIFS[biome.motif](canvas, xs, ys, sizes, palette_of(biome).light)


def _grass(canvas: Canvas, x: Places, y: Places, size: Places, colour: Colour) -> None:
    for lean, share in ((-0.5, 0.7), (0, 0.95), (0.5, 0.7)):
        rise, blade = (1 - lean**2) ** 0.5, size * share
        middle = x + lean * (blade / 2 + size / 5), y + (size - rise * blade) / 2
        canvas.shape(*middle, blade, colour, height=size / 9, aim=(lean, -rise))


def _snow(canvas: Canvas, x: Places, y: Places, size: Places, colour: Colour) -> None:
    for aim in (icons.UP, (0.866, 0.5), (0.866, -0.5)):
        canvas.shape(x, y, size * 0.8, colour, height=size / 11, aim=aim)


def _stones(canvas: Canvas, x: Places, y: Places, size: Places, colour: Colour) -> None:
    for across, down in ((-0.26, 0.2), (0.26, 0.2), (0, -0.2)):
        place = x + across * size, y + down * size
        canvas.shape(*place, size * 0.48, colour, height=size / 3, corner=1, fill=0.3, stroke=1)


def _ripples(canvas: Canvas, x: Places, y: Places, size: Places, colour: Colour) -> None:
    for share in (1.1, 0.55):
        canvas.shape(x, y, size * share, colour, height=size * share / 2, fill=0, stroke=1.2)


def _embers(canvas: Canvas, x: Places, y: Places, size: Places, colour: Colour) -> None:
    for across, down, share in ((-0.15, 0.2, 0.5), (0.25, -0.25, 0.28)):
        place = x + across * size, y + down * size
        canvas.shape(*place, size * share, colour, sides=4, corner=1, glow=size / 3)


def _crystals(canvas: Canvas, x: Places, y: Places, size: Places, colour: Colour) -> None:
    for across, down, share in ((-0.14, 0, 0.95), (0.32, 0.2, 0.5)):
        place, finish = (x + across * size, y + down * size), {"fill": 0.3, "stroke": 1}
        canvas.shape(*place, size * share, colour, sides=6, corner=0, aim=icons.UP, **finish)


def _chequers(canvas: Canvas, x: Places, y: Places, size: Places, colour: Colour) -> None:
    canvas.shape(x, y, size * 0.9, colour, corner=0, fill=0, stroke=1)
    for shift in (-0.225, 0.225):
        canvas.shape(x + shift * size, y + shift * size, size * 0.45, colour, corner=0)


def _stars(canvas: Canvas, x: Places, y: Places, size: Places, colour: Colour) -> None:
    canvas.shape(x, y, size * 0.4, colour, sides=4, corner=0, glow=size / 3)
    for aim in (icons.UP, (1, 0)):
        canvas.shape(x, y, size * 0.9, colour, height=size / 14, aim=aim)


_MOTIFS: dict[Motif, Callable[[Canvas, Places, Places, Places, Colour], None]] = {
    Motif.GRASS: _grass,
    Motif.SNOW: _snow,
    Motif.STONES: _stones,
    Motif.RIPPLES: _ripples,
    Motif.EMBERS: _embers,
    Motif.CRYSTALS: _crystals,
    Motif.CHEQUERS: _chequers,
    Motif.STARS: _stars,
}
_FALLS = {Motif.SNOW: 14, Motif.EMBERS: -18}
"""How fast a motif drifts down, in canvas units a second."""
