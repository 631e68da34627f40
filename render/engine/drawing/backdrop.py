"""The first shapes of a frame, kept as pixels for as long as they stay the same.

Software GL pays for each pixel that it shades, and the field and the panels are most of them.
"""

from collections.abc import Callable
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Framebuffer
from numpy.typing import NDArray
from pyglet import gl

from render.engine.drawing import shapes, theme

Rows = NDArray[np.float32]
Patch = tuple[int, int, int, int]
"""The left, top, right and bottom of an area, in pixels."""

_MOST_CHANGED_ROWS = 1000
"""With more changed rows, it is quicker to draw everything than to find where they lie."""


class Placement(NamedTuple):
    """How the canvas lies in the framebuffer."""

    size: tuple[int, int]
    origin: tuple[float, float]
    scale: float
    edition: int


class Backdrop:
    """The pixels are upside down and in BGRA, as the screen's are, so Mesa only copies them."""

    def __init__(self, context: ArcadeContext) -> None:
        self._context = context
        self._pixels: Framebuffer | None = None
        self._placement: Placement | None = None
        self._rows = b""

    def show(
        self, placement: Placement, rows: Rows, draw_upside_down: Callable[[Rows], None]
    ) -> None:
        """Fill the screen with what these rows draw. Only the patches that differ are redrawn."""
        size = placement.size
        if not self._pixels or self._pixels.size != size:
            self._pixels = self._new_pixels(size)
        if placement != self._placement:
            self._placement, self._rows = placement, b""
        if (wanted := rows.tobytes()) != self._rows:
            patches = _patches(self._rows, wanted, placement) or [(0, 0, *size)]
            self._rows, (lefts, tops, rights, bottoms) = wanted, _bounds(rows, placement).T
            with self._pixels.activate():
                for left, top, right, bottom in patches:
                    box = left, top, right - left, bottom - top
                    self._pixels.clear(color_normalized=theme.NIGHT, viewport=box)
                    self._pixels.scissor = box
                    touches = (lefts < right) & (rights > left) & (tops < bottom) & (bottoms > top)
                    if touches.any():
                        draw_upside_down(rows[touches])
                self._pixels.scissor = None
        width, height = size
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._pixels.glo)  # type: ignore[attr-defined]
        gl.glBlitFramebuffer(
            0, height, width, 0, 0, 0, *size, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST
        )
        self._context.screen.use(force=True)

    def _new_pixels(self, size: tuple[int, int]) -> Framebuffer:
        texture = self._context.texture(size)
        texture.use(self._context.default_texture_unit)
        gl.glTexImage2D(
            gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None
        )
        return self._context.framebuffer(color_attachments=[texture])


def _patches(old: bytes, new: bytes, placement: Placement) -> list[Patch]:
    """Areas that cover every row in which two frames differ; or none, if all must be drawn."""
    before, after = (np.frombuffer(each, f"V{4 * shapes.FLOATS}").tolist() for each in (old, new))
    changed = set(before).symmetric_difference(after)
    if not old or len(changed) > _MOST_CHANGED_ROWS:
        return []
    was, now = ([row for row in rows if row not in changed] for rows in (before, after))
    if was != now:
        return []  # the rows that they share are in another order
    rows = np.frombuffer(b"".join(changed), np.float32).reshape(-1, shapes.FLOATS)
    patches: list[Patch] = []
    for left, top, right, bottom in sorted(_bounds(rows, placement).tolist(), key=itemgetter(1)):
        if patches and top <= patches[-1][3]:  # those that are level with each other are joined
            last = patches.pop()
            left, top, right, bottom = (
                min(left, last[0]),
                last[1],
                max(right, last[2]),
                max(bottom, last[3]),
            )
        patches.append((left, top, right, bottom))
    return patches


def _bounds(rows: Rows, placement: Placement) -> NDArray[np.int64]:
    """A patch for each row, which holds all that it can touch."""
    sizes, glow = rows[:, shapes.WIDTH : shapes.HEIGHT + 1], rows[:, shapes.GLOW, None]
    longest = sizes.max(axis=1, keepdims=True)
    stretch = np.sqrt(longest / np.maximum(sizes.min(axis=1, keepdims=True), 1e-3))
    margin = (glow + 2 / placement.scale) * np.where(rows[:, shapes.SIDES, None] > 2, stretch, 1)
    half, aim = sizes / 2 + margin, np.abs(rows[:, shapes.AIM_X : shapes.AIM_Y + 1])
    reach = half * aim[:, :1] + half[:, ::-1] * aim[:, 1:]
    middles = rows[:, : shapes.Y + 1]
    corners = np.hstack([middles - reach, middles + reach]) * placement.scale + placement.origin * 2
    return np.asarray(corners.clip(0, placement.size * 2), np.int64)
