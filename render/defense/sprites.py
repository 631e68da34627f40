"""Draws the pictures of a whole crowd at once, each turned the way that its enemy faces."""

from collections.abc import Sequence

import numpy as np

from config.schemas.run.pictures import Picture
from render.api import Shapes
from render.defense.board import Array
from render.engine.drawing.shapes import COLOUR, CORNER, GLOW, HEIGHT, WIDTH, X, Y
from render.parts.art import swing
from render.parts.pictures import draw_picture

_SIDE = 40
"""The size at which the pictures are composed, which decides how thick their outlines are."""


class Sprites:
    """The shapes of some pictures, by number. They have no glow, since a crowd's would be slow."""

    def __init__(self, pictures: Sequence[Picture]) -> None:
        shapes, ends = Shapes(), []
        for picture in pictures:
            if picture:
                draw_picture(shapes, 0, 0, _SIDE, picture)
            ends.append(shapes.count)
        self._rows, self._counts = shapes.rows, np.diff(ends, prepend=0)
        self._firsts = np.array(ends) - self._counts
        self._rows[:, GLOW] = 0

    def draw(
        self,
        canvas: Shapes,
        numbers: Array,
        place: tuple[Array, Array],
        sides: Array,
        aim: tuple[Array, Array],
        opacities: Array,
    ) -> None:
        """The top of each picture points along its `aim`."""
        counts = self._counts[numbers]
        owners = np.repeat(np.arange(len(numbers)), counts)
        if not len(owners):
            return
        starts = self._firsts[numbers] - (counts.cumsum() - counts)
        rows = canvas.extend(len(owners))
        rows[:] = self._rows[starts[owners] + np.arange(len(owners))]
        rows[:, (X, Y, WIDTH, HEIGHT, CORNER)] *= sides[owners, None] / _SIDE
        swing(rows, place[0][owners], place[1][owners], (aim[0][owners], aim[1][owners]))
        rows[:, COLOUR.stop - 1] *= opacities[owners]
