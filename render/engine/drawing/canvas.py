"""A frame in the making: shapes and text at the theme's size, scaled to fit the window."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import numpy as np
from arcade import ArcadeContext
from numpy.typing import NDArray

from config.engine.player.settings import SETTINGS
from render.engine.drawing import shapes, theme
from render.engine.drawing.backdrop import Backdrop, Placement
from render.engine.drawing.colour_blind import swap_colours
from render.engine.drawing.glyphs import Glyphs
from render.engine.drawing.rect import Point, Rect
from render.engine.drawing.shapes import ShapeProgram, Shapes
from render.engine.drawing.theme import Colour, Style
from render.engine.drawing.wrapping import wrap

LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0
WHOLE = Rect(0, 0, theme.WIDTH, theme.HEIGHT)


class Canvas(Shapes):
    def __init__(self, context: ArcadeContext) -> None:
        super().__init__()
        self._context = context
        self._program = ShapeProgram(context)
        self._glyphs = Glyphs(context)
        self.backdrop = Backdrop(context) if "llvmpipe" in context.info.RENDERER else None
        self.edition = 0
        """It rises whenever text must be laid out again, as after a change of size."""
        self.begin(theme.WIDTH, theme.HEIGHT)

    def begin(self, width: int, height: int, footer: float = 0) -> None:
        """Start an empty frame for a framebuffer of this many pixels.

        With a `footer`, everything shrinks to leave that much room under the screen.
        """
        self._size = width, height = max(width, 1), max(height, 1)
        whole = self._whole = WHOLE._replace(height=WHOLE.height + footer)
        scale = min(width / whole.width, height / whole.height)
        if scale != self._glyphs.scale or self._glyphs.full:
            self._glyphs.start_over(scale)
            self.edition += 1
        self._scale = scale
        self._origin = (width - whole.width * scale) // 2, (height - whole.height * scale) // 2
        self._clips = [(0, whole)]
        self.count = 0

    def keep(self) -> None:
        """Cache the shapes so far, which seldom change. Call it before anything is clipped.

        The last call in a frame is the one that counts.
        """
        if self.backdrop:
            self._clips = [(self.count, self._whole)]

    @property
    def has_kept_rows(self) -> bool:
        return self._clips[0][0] > 0

    def point_at(self, across: float, down: float) -> Point:
        """The place on the canvas at these shares of the window's width and height."""
        (width, height), (left, top) = self._size, self._origin
        return (across * width - left) / self._scale, (down * height - top) / self._scale

    def box(
        self,
        area: Rect,
        colour: Colour,
        *,
        corner: float = theme.CORNER,
        fill: float = 1,
        stroke: float = 0,
        glow: float = 0,
    ) -> None:
        finish = {"corner": corner, "fill": fill, "stroke": stroke, "glow": glow}
        self.shape(area.x, area.y, area.width, colour, height=area.height, aim=(1, 0), **finish)

    def text(
        self,
        text: str,
        area: Rect,
        style: Style = theme.BODY,
        colour: Colour = theme.TEXT,
        align: float = LEFT,
    ) -> float:
        """Draw one line, halfway down the area and cut short to fit. Return its width."""
        line = self._glyphs.line(text, style)
        while line.width > area.width + 0.5 and text:
            text = text[:-1]
            line = self._glyphs.line(text.rstrip() + "…", style)
        rows = self.extend(len(line.rows))
        rows[:] = line.rows
        rows[:, shapes.X] += self._snap(area.left + (area.width - line.width) * align)
        rows[:, shapes.Y] += self._snap(area.y)
        rows[:, shapes.COLOUR] = colour
        return line.width

    def stamp(
        self, text: str, x: NDArray[Any], y: NDArray[Any], style: Style, colour: Colour
    ) -> None:
        """Draw one short text many times, centred on each of these points."""
        line, scale = self._glyphs.line(text, style), self._scale
        rows = self.extend(len(x) * len(line.rows)).reshape(len(x), *line.rows.shape)
        rows[:] = line.rows
        rows[..., shapes.X] += np.round((x - line.width / 2) * scale)[:, None] / scale
        rows[..., shapes.Y] += np.round(y * scale)[:, None] / scale
        rows[..., shapes.COLOUR] = colour

    def width_of(self, text: str, style: Style) -> float:
        return self._glyphs.line(text, style).width

    def wrap(self, text: str, style: Style, width: float) -> list[str]:
        """Lines no wider than `width`, broken at spaces, line ends and Chinese characters."""

        def fits(line: str) -> bool:
            return self.width_of(line, style) <= width

        return [line for paragraph in text.split("\n") for line in wrap(paragraph, fits)]

    @contextmanager
    def clipped(self, area: Rect) -> Iterator[None]:
        """What is added inside shows only within the area."""
        self._clips.append((self.count, area))
        yield
        self._clips.append((self.count, self._whole))

    def flush(self, *, draw: bool = True) -> None:
        """Hand the frame to GL. Without `draw` it is only uploaded, as a benchmark needs."""
        self._glyphs.texture.use()
        if SETTINGS.colour_blind:
            swap_colours(self.rows[:, shapes.COLOUR][:, :3])
        if self.backdrop and draw and self.has_kept_rows:
            kept = self.rows[: self._clips[0][0]]
            placement = Placement(self._size, self._origin, self._scale, self.edition)
            self.backdrop.show(placement, kept, self._draw_upside_down)
        self._project(up=1)
        for (start, area), (end, _) in pairwise([*self._clips, (self.count, WHOLE)]):
            if end > start:
                self._program.upload(self.rows[start:end])
                if draw:
                    self._scissor(area)
                    self._program.draw(end - start)
        self._context.screen.scissor = None

    def _draw_upside_down(self, rows: NDArray[np.float32]) -> None:
        self._project(up=-1)
        self._program.upload(rows)
        self._program.draw(len(rows))

    def _project(self, up: int) -> None:
        (width, height), (left, top), scale = self._size, self._origin, self._scale
        zoom = 2 * scale / width, -2 * up * scale / height
        self._program.project((*zoom, 2 * left / width - 1, up - 2 * up * top / height), 1 / scale)

    def _scissor(self, area: Rect) -> None:
        # arcade takes the screen's scissor in window units, from the bottom.
        ratio = self._context.window.get_pixel_ratio()
        left = self._origin[0] + area.left * self._scale
        bottom = self._size[1] - self._origin[1] - area.bottom * self._scale
        pixels = left, bottom, area.width * self._scale, area.height * self._scale
        x, y, width, height = (round(each / ratio) for each in pixels)
        self._context.screen.scissor = x, y, width, height

    def _snap(self, position: float) -> float:
        """Halves always go up, or rows that are evenly spaced would not look it."""
        return (position * self._scale + 0.5) // 1 / self._scale
