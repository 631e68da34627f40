"""A desktop that needs nothing special. One is made before the window, and then adopts it."""

from typing import Any

import pyglet

from render.engine.drawing import theme

_ROOM = 0.88
"""The share of a screen that is left beside a title bar, a dock or a task bar."""


def fitted_size(wanted_scale: float, width: float, height: float) -> tuple[int, int]:
    """The theme's size at that scale, or as much of it as fits in this width and height."""
    scale = min(wanted_scale, width / theme.WIDTH, height / theme.HEIGHT)
    return round(theme.WIDTH * scale), round(theme.HEIGHT * scale)


class Desktop:
    def __init__(self) -> None:
        # The canvas scales itself. pyglet's scaling rounds sizes, which blurs text at 125%.
        pyglet.options.dpi_scaling = "real"

    def opening_size(self) -> tuple[int, int]:
        screen, room = pyglet.display.get_display().get_default_screen(), self._room()
        return fitted_size(self._scale_of(screen), screen.width * room, screen.height * room)

    def adopt(self, window: Any) -> None:
        """Called once the window is open."""

    def shortcut(self, symbol: int | None) -> int | None:
        """What the key that is going down or up stands for, given pyglet's symbol for it."""
        return symbol

    def place(self, symbol: int) -> str | None:
        """What a US keyboard has where the key that is being pressed is, if that is known."""
        return None

    def _room(self) -> float:
        return _ROOM

    def _scale_of(self, screen: Any) -> float:
        return float(screen.get_scale())
