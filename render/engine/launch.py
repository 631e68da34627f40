"""Opens the window, or says why not. Importing this module does not import arcade."""

import os
import sys
from ctypes import CDLL, c_void_p
from ctypes.util import find_library
from functools import cache
from typing import TYPE_CHECKING

from config.engine.player.words import use_text
from ecs.errors import SessionError
from ecs.product import Product

if TYPE_CHECKING:
    from render.engine.window import Window

_DEBIAN_PACKAGES = "libgl1 libegl1 libgl1-mesa-dri libglu1-mesa libxrender1 libfontconfig1"


class NoWindowError(SessionError):
    """This machine cannot draw."""


@cache
def has_display() -> bool:
    """Decided once, before arcade is imported, since that fixes whether it draws on screen."""
    if os.environ.get("ARCADE_HEADLESS"):
        return False
    if sys.platform in ("win32", "darwin"):
        return True
    if not os.environ.get("DISPLAY") or not (library := find_library("X11")):
        return False
    x11 = CDLL(library)
    x11.XOpenDisplay.restype = c_void_p
    # The connection stays open. An X server resets when its last client leaves, and refuses
    # the next one meanwhile.
    return bool(x11.XOpenDisplay(None))


def open_window(product: Product, *, on_screen: bool) -> "Window":
    if not has_display():
        os.environ["ARCADE_HEADLESS"] = "True"
    try:
        import arcade
    except Exception as error:  # a missing library fails in many ways, with no common base class
        raise _no_driver(error) from error
    from pyglet import gl
    from pyglet.gl.lib import MissingFunctionException

    from render.engine.screen import Screen
    from render.engine.settings import load_settings
    from render.engine.window import Window

    if not (isinstance(screen := product.screen, type) and issubclass(screen, Screen)):
        raise SessionError(
            f"{product.name} has no screen to show; play it with --headless, "
            "or give its Product a subclass of render.api.Screen as its `screen`"
        )
    use_text(product.tables)
    load_settings(product)
    try:
        return Window(product, on_screen)
    except (
        arcade.application.NoOpenGLException,
        arcade.gl.ShaderException,
        gl.ConfigException,
        gl.ContextException,
        gl.GLException,
        MissingFunctionException,
    ) as error:
        raise _no_driver(error) from error
    except Exception as error:
        raise NoWindowError(
            f"cannot open a window: {type(error).__name__}: {error}\nYou can play with --headless."
        ) from error


def _no_driver(error: Exception) -> NoWindowError:
    advice = f" (on Debian: {_DEBIAN_PACKAGES})" if sys.platform == "linux" else ""
    return NoWindowError(
        f"cannot draw with OpenGL 3.3: {error}\n"
        f"Install a graphics driver{advice}, or play with --headless."
    )
