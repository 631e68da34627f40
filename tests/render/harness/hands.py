"""Input handed straight to a window's widgets, by a player who has taken in the screen."""

from arcade import key

from render.engine.clock import LONGEST_FRAME_SECONDS
from render.engine.widgets.gate import RUN_SECONDS


def take_in(window):
    """Let enough time pass, for input alone, that the next press begins a run of its own."""
    window.compose()
    for _ in range(int(RUN_SECONDS / LONGEST_FRAME_SECONDS) + 1):
        window.ui.gate.update(LONGEST_FRAME_SECONDS)


def press(window, *keys):
    """Press keys, each given as a symbol or as its name."""
    for each in keys:
        take_in(window)
        window.ui.press(getattr(key, each) if isinstance(each, str) else each)


def click(window, x, y, button=1, released_at=None):
    """Places are on the canvas, from its top left."""
    window.ui.point_at((x, y))
    take_in(window)
    window.ui.button_down(button, button)
    if released_at:
        window.ui.point_at(released_at)
        window.compose()
    window.ui.button_up(button)
