"""Windows. Its own key codes already give digits and Latin letters in every layout."""

import ctypes
from typing import Any

from render.engine.desktop.base import Desktop
from render.engine.desktop.layouts import LETTERS, PLACES

_THIS_THREAD = _TO_SCAN_CODE = 0


class Windows(Desktop):
    def __init__(self) -> None:
        super().__init__()
        # An input method would keep the letters for itself, and no screen takes text. It can
        # only be turned off before the thread's first window is made.
        ctypes.windll.imm32.ImmDisableIME(_THIS_THREAD)  # type: ignore[attr-defined,unused-ignore]

    def place(self, symbol: int) -> str | None:
        """A letter's key code is that of its capital."""
        convert = ctypes.windll.user32.MapVirtualKeyW  # type: ignore[attr-defined,unused-ignore]
        return PLACES.get(convert(symbol - 32, _TO_SCAN_CODE)) if symbol in LETTERS else None

    def adopt(self, window: Any) -> None:
        """Windows staggers new windows, which can push a large one off the screen."""
        screen = window.screen
        window.set_location(
            screen.x + (screen.width - window.width) // 2,
            screen.y + (screen.height - window.height) // 2,
        )
