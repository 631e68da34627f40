"""The first shapes of a frame, kept as pixels for as long as they stay the same.

Software GL pays for each pixel that it shades, and the field and the panels are most of them.
"""

from collections.abc import Callable

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Framebuffer
from numpy.typing import NDArray
from pyglet import gl

from render.engine.drawing import theme


class Backdrop:
    """It is kept upside down and in BGRA, as the screen is, so that Mesa only copies memory."""

    def __init__(self, context: ArcadeContext) -> None:
        self._context = context
        self._pixels: Framebuffer | None = None
        self._rows = b""

    def show(
        self, size: tuple[int, int], rows: NDArray[np.float32], draw_upside_down: Callable[[], None]
    ) -> None:
        """Fill the screen with what these rows draw."""
        if not self._pixels or self._pixels.size != size:
            self._pixels, self._rows = self._new_pixels(size), b""
        if (wanted := rows.tobytes()) != self._rows:
            self._rows = wanted
            with self._pixels.activate():
                self._pixels.clear(color_normalized=theme.NIGHT)
                draw_upside_down()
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
