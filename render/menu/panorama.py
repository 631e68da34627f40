"""The top of the main menu: the title as a mosaic, over a landscape that the games share."""

import numpy as np

from config.schemas import Config
from render.api import MIDDLE, WHOLE, Canvas, Rect, theme, words
from render.parts import sky
from render.run.games import games

AREA = WHOLE._replace(height=288)

_NAME = "Tessera"
_MOSAIC = (
    "##### #####  ####  #### ##### ####   ### ",
    "  #   #     #     #     #     #   # #   #",
    "  #   #     #     #     #     #   # #   #",
    "  #   ####   ###   ###  ####  ####  #####",
    "  #   #         #     # #     # #   #   #",
    "  #   #         #     # #     #  #  #   #",
    "  #   ##### ####  ####  ##### #   # #   #",
)
_DOWN, _ACROSS = np.nonzero([[tile == "#" for tile in line] for line in _MOSAIC])
_PITCH = 14
_TITLE = Rect.around(AREA.x, 78, _PITCH * len(_MOSAIC[0]), _PITCH * len(_MOSAIC))
_HUES = 165 + 4.6 * _ACROSS + 5 * _DOWN + 9 * np.sin(_ACROSS * 12.9 + _DOWN * 78.2)
_COLOURS = np.array([theme.of_hue(hue % 360) for hue in _HUES])


def panorama(canvas: Canvas, config: Config, seconds: float) -> None:
    sky.landscape(canvas, AREA, sky.NIGHT, sun=(0.87, 0.24))
    canvas.keep()
    sky.stars(canvas, AREA.cut_top(110)[0].inset(8), seconds)
    stretches = AREA.cut_bottom(200)[0].columns(len(games()), gap=0)
    for game, stretch in zip(games().values(), stretches, strict=True):
        game.art.parade(canvas, stretch, config, seconds)
    if (title := words("window.title")) == _NAME:
        _mosaic(canvas, seconds)
    else:  # a mod has given the game another name
        canvas.text(title, _TITLE, theme.Style(64, bold=True), align=MIDDLE)
    motto = Rect(0, _TITLE.bottom + 10, WHOLE.width, 24)
    canvas.text(words("main.motto"), motto, theme.BODY, theme.TEXT, MIDDLE)


def _mosaic(canvas: Canvas, seconds: float) -> None:
    """A gleam crosses it now and then."""
    gleam = np.clip(1 - abs(_ACROSS + _DOWN / 2 + 8 - seconds * 16 % 110) / 4, 0, 1)
    colours = _COLOURS + (1 - _COLOURS) * gleam[:, None] * 0.8
    x, y = _TITLE.left + (_ACROSS + 0.5) * _PITCH, _TITLE.top + (_DOWN + 0.5) * _PITCH
    canvas.shape(x, y, _PITCH - 2, colours, corner=2.5, glow=7)
