"""Text as instances: each character is drawn once into an atlas, at the size of real pixels.

Labels then share the shapes' one draw call and their order, and a changing number costs no more
than a fixed one.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from render.engine.drawing import shapes
from render.engine.drawing.fonts import font_for
from render.engine.drawing.theme import Style

_ATLAS_SIDE = 2048
_NEGATIVE = re.compile(r"(?<![-\w])-(?=\d)", re.ASCII)
"""A hyphen that is the sign of a number, and so is drawn as a minus sign."""


class Line(NamedTuple):
    """A line of text in canvas units, measured from its left end and half its height."""

    rows: NDArray[np.float32]
    width: float


class _Glyph(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    atlas_x: int
    atlas_y: int


class Glyphs:
    """The atlas, which holds one scale of the canvas at a time."""

    def __init__(self, context: ArcadeContext) -> None:
        self.texture = context.texture((_ATLAS_SIDE, _ATLAS_SIDE), components=1)
        self.line = lru_cache(maxsize=2048)(self._lay_out)
        self._glyph = lru_cache(maxsize=None)(self._draw)
        self.start_over(1.0)

    def start_over(self, scale: float) -> None:
        self.scale = scale
        self.full = False
        """Some character found no room. Starting over will keep only those still in use."""
        for cache in (self.line, self._glyph, _advance):  # the last two keep fonts alive
            cache.cache_clear()
        self._x = self._y = self._shelf_height = 0

    def _lay_out(self, text: str, style: Style) -> Line:
        text = _NEGATIVE.sub("\N{MINUS SIGN}", text)
        pixels = max(round(style.height * self.scale), 1)
        baseline = round(-font_for("H", pixels, style.bold).getbbox("H", anchor="ls")[1] / 2)
        rows, pen = np.zeros((len(text), shapes.FLOATS), np.float32), 0.0
        for row, (character, following) in zip(rows, pairwise(text + " "), strict=True):
            font = font_for(character, pixels, style.bold)
            glyph = self._glyph(character, font)
            row[shapes.X] = round(pen) + glyph.left + glyph.width / 2
            row[shapes.Y] = baseline + glyph.top + glyph.height / 2
            row[[shapes.WIDTH, shapes.HEIGHT]] = glyph.width, glyph.height
            row[[shapes.FILL, shapes.STROKE]] = glyph.atlas_x, glyph.atlas_y
            pen += _advance(font, character, following)
        rows[:, : shapes.AIM_X] /= self.scale
        rows[:, [shapes.AIM_X, shapes.SIDES]] = 1, shapes.GLYPH
        return Line(rows, pen / self.scale)

    def _draw(self, character: str, font: ImageFont.FreeTypeFont) -> _Glyph:
        left, top, right, bottom = map(int, font.getbbox(character, anchor="ls"))
        width, height = right - left, bottom - top
        if self._x + width > _ATLAS_SIDE:
            self._x, self._y, self._shelf_height = 0, self._y + self._shelf_height, 0
        self.full |= self._y + height > _ATLAS_SIDE
        if self.full or not (width and height):
            return _Glyph(0, 0, 0, 0, 0, 0)
        image = Image.new("L", (width, height))
        ImageDraw.Draw(image).text((-left, -top), character, 255, font, anchor="ls")
        self.texture.write(image.tobytes(), viewport=(self._x, self._y, width, height))
        self._x, self._shelf_height = self._x + width, max(self._shelf_height, height)
        return _Glyph(left, top, width, height, self._x - width, self._y)


@lru_cache(maxsize=8192)
def _advance(font: ImageFont.FreeTypeFont, character: str, following: str) -> float:
    return font.getlength(character + following) - font.getlength(following)
