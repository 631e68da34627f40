"""All that a game may import to draw and be played. These names work in later releases."""

from arcade import key

from config.engine.player.figures import figure, percent
from config.engine.player.settings import SETTINGS
from config.engine.player.words import listed, local, words
from render.engine import sound
from render.engine.drawing import icons, theme
from render.engine.drawing.canvas import LEFT, MIDDLE, RIGHT, WHOLE, Canvas
from render.engine.drawing.particles import Particles
from render.engine.drawing.rect import Point, Rect
from render.engine.drawing.shapes import ROUND, Shapes
from render.engine.drawing.theme import Colour
from render.engine.screen import Screen
from render.engine.widgets.keys import ARROWS, BACK_KEYS, ENTER_KEYS, NUMBER_KEYS
from render.engine.widgets.pager import Pager
from render.engine.widgets.ui import Action, Look, Ui

# fmt: off
__all__ = [  # noqa: RUF022
    "Screen", "Ui", "Action", "Look", "Pager",
    "key", "ARROWS", "ENTER_KEYS", "BACK_KEYS", "NUMBER_KEYS",
    "Canvas", "Shapes", "Particles", "theme", "icons", "Colour", "ROUND", "sound",
    "Rect", "Point", "WHOLE", "LEFT", "MIDDLE", "RIGHT",
    "words", "local", "listed", "figure", "percent", "SETTINGS",
]
# fmt: on
