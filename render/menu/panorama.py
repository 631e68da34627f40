"""The top of the main menu: the title as a mosaic, over a landscape that the games share."""

from collections.abc import Iterator

import numpy as np

from config.schemas import Config
from render.api import MIDDLE, WHOLE, Canvas, Rect, theme, words
from render.parts import sky
from render.run.games import Art, games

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
_X, _Y = _TITLE.left + (_ACROSS + 0.5) * _PITCH, _TITLE.top + (_DOWN + 0.5) * _PITCH
_HUES = 165 + 4.6 * _ACROSS + 5 * _DOWN + 9 * np.sin(_ACROSS * 12.9 + _DOWN * 78.2)
_COLOURS = np.array([theme.of_hue(hue % 360) for hue in _HUES])


def still(canvas: Canvas, config: Config) -> None:
    sky.landscape(canvas, AREA, sky.NIGHT, sun=(0.87, 0.24))
    for art, stretch in _stretches():
        art.parade(canvas, stretch, config)
    if (title := words("window.title")) == _NAME:
        canvas.shape(_X, _Y, _PITCH - 2, _COLOURS, corner=2.5, glow=7)
    else:  # a mod has given the game another name
        canvas.text(title, _TITLE, theme.Style(64, bold=True), align=MIDDLE)
    motto = Rect(0, _TITLE.bottom + 10, WHOLE.width, 24)
    canvas.text(words("main.motto"), motto, theme.BODY, theme.TEXT, MIDDLE)


def moving(canvas: Canvas, config: Config, seconds: float) -> None:
    """The stars twinkle, the games go about their business, and a gleam crosses the title."""
    for side in AREA.cut_top(100)[0].inset(8).columns(2, gap=_TITLE.width + 20):
        sky.stars(canvas, side, seconds + side.left)
    for art, stretch in _stretches():
        if art.bustle:
            art.bustle(canvas, stretch, config, seconds)
    if words("window.title") == _NAME:
        gleam = 1 - abs(_ACROSS + _DOWN / 2 + 8 - seconds * 16 % 110) / 4
        lit = gleam > 0
        colours = np.ones((lit.sum(), 4))
        colours[:, -1] = 0.8 * gleam[lit]
        canvas.shape(_X[lit], _Y[lit], _PITCH - 2, colours, corner=2.5)


def _stretches() -> Iterator[tuple[Art, Rect]]:
    places = AREA.cut_bottom(200)[0].columns(len(games()), gap=0)
    return zip((game.art for game in games().values()), places, strict=True)
