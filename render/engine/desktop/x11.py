"""X11, and Wayland through XWayland. pyglet opens no input method there, so none takes a key."""

from contextlib import suppress
from ctypes import byref, create_string_buffer
from functools import partial
from typing import Any

import pyglet
from pyglet.display.xlib import XlibScreen
from pyglet.libs.x11 import xlib

from render.engine.desktop.base import Desktop
from render.engine.desktop.layouts import LETTERS, PLACES, shortcut

_PLACES = {code + 8: place for code, place in PLACES.items()}
"""The place of each key, by its X11 key code."""
_A_LETTER_KEY = 38
_USUAL_DPI, _LEAST_DPI = 96, 48


class X11(Desktop):
    def __init__(self) -> None:
        super().__init__()
        XlibScreen.get_dpi = _dpi_of
        self._held: dict[int, int | None] = {}
        """The shortcut of each key that is down, by key code and in the order of pressing."""

    def adopt(self, window: Any) -> None:
        window._event_text_symbol = partial(self._read_key, window, window._event_text_symbol)
        window.push_handlers(on_activate=partial(self._forget_released_keys, window))

    def place(self, symbol: int) -> str | None:
        return _PLACES.get(next(reversed(self._held), 0))

    def _room(self) -> float:
        """With no window manager, there is no title bar or panel to leave room for."""
        display = pyglet.display.get_display()._display
        managed = xlib.XInternAtom(display, b"_NET_SUPPORTING_WM_CHECK", True)
        return super()._room() if managed else 1

    def _read_key(self, window: Any, read: Any, event: Any) -> tuple[None, int | None]:
        """Stands in for pyglet's reading of a key event, which does not pass on the key's place.

        pyglet tells a held key by its symbol, which Shift can change before it is released. So
        repeats are dropped here instead, by their key code.
        """
        code, (_, symbol) = event.xkey.keycode, read(event)
        window.pressed_keys = set()
        if event.type == xlib.KeyRelease:
            return None, self._held.pop(code, None)
        if code in self._held:
            return None, None
        self._held[code] = shortcut(symbol, _PLACES.get(code), latin=_is_latin(event.xkey))
        return None, self._held[code]

    def _forget_released_keys(self, window: Any) -> None:
        """Forget the keys that were released while another window had the focus."""
        xlib.XQueryKeymap(window.display._display, bits := create_string_buffer(32))
        down = int.from_bytes(bits.raw, "little")
        self._held = {code: key for code, key in self._held.items() if down >> code & 1}


def _is_latin(key_event: Any) -> bool:
    """Whether the layout that a key was pressed in has Latin letters."""
    probe, symbol = xlib.XKeyEvent.from_buffer_copy(key_event), xlib.KeySym()
    probe.keycode = _A_LETTER_KEY
    probe.state &= ~0xFF  # drop the modifiers, and keep the layout's number
    xlib.XLookupString(probe, None, 0, byref(symbol), None)
    return symbol.value in LETTERS


def _dpi_of(screen: Any) -> float:
    """Stands in for pyglet's reading of Xft.dpi, which fails on a fraction."""
    with suppress(TypeError, ValueError):
        if (dpi := float(xlib.XGetDefault(screen.display._display, b"Xft", b"dpi"))) >= _LEAST_DPI:
            return dpi
    return _USUAL_DPI
