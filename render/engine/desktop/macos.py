"""macOS."""

from typing import Any

import pyglet
from pyglet.libs.darwin import quartzkey

from render.engine.desktop.base import Desktop
from render.engine.desktop.layouts import shortcut

_NAMES = {each: each for each in "0123456789abcdefghijklmnopqrstuvwxyz"}
_NAMES |= {"-": "MINUS", "=": "EQUALS"}
_PLACES = {getattr(quartzkey, f"QZ_{name}"): place for place, name in _NAMES.items()}
_TERMINATE_CANCEL = 0


class MacOs(Desktop):
    def __init__(self) -> None:
        pyglet.options.dpi_scaling = "stretch"  # screens and windows are measured in points

    def adopt(self, window: Any) -> None:
        """Make Cmd-Q, and Quit in the Dock, close the window.

        They send `terminate:`, which ends the process without returning to Python unless the
        application's delegate cancels it.
        """

        def should_terminate(delegate: object, sender: object) -> int:
            window.dispatch_event("on_close")
            return _TERMINATE_CANCEL

        should_terminate.__name__ = "applicationShouldTerminate_"  # pyglet's way to name it
        pyglet.app.cocoa._AppDelegate_Implementation._AppDelegate.method("Q@")(should_terminate)

    def shortcut(self, symbol: int | None) -> int | None:
        """pyglet gives no symbol for a letter that is not Latin."""
        return shortcut(symbol, self.place(symbol), latin=symbol is not None)

    def place(self, symbol: int | None) -> str | None:
        return _PLACES.get(pyglet.app.platform_event_loop.NSApp.currentEvent().keyCode())

    def _scale_of(self, screen: Any) -> float:
        return 1
