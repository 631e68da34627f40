"""The window: it owns the canvas, feeds input to one screen at a time, and keeps the time."""

import io
import math
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any, Protocol

import arcade
from PIL.PngImagePlugin import PngInfo

from config.engine.diagnostics import Diagnostic
from config.engine.player.words import words
from config.engine.tools.output import SCREENSHOT_MARK
from ecs.product import Product
from ecs.session import Source
from ecs.storage.writing import write_file
from render.engine import watch_bar
from render.engine.clock import LONGEST_FRAME_SECONDS
from render.engine.desktop.base import Desktop
from render.engine.drawing import theme
from render.engine.drawing.canvas import Canvas
from render.engine.lobby import Lobby, Player
from render.engine.sound.jukebox import Jukebox
from render.engine.table_errors import FailureScreen
from render.engine.widgets.keys import ZOOM_KEYS
from render.engine.widgets.ui import Ui

if TYPE_CHECKING:
    from render.engine.debug_layer import DebugLayer

_FRAME_SECONDS = 1 / 60
_MOST_SCROLL_STEPS = 3
"""The most steps that one event scrolls, since macOS multiplies a quick turn of the wheel."""


class _Showing(Protocol):
    def update(self, seconds: float) -> None: ...

    def pause(self) -> None:
        """Called in each frame while the window is hidden or lacks the focus."""

    def compose(self, ui: Ui) -> None:
        """Draw, and declare what responds. It changes nothing, so it may run at any time."""


def _this_desktop() -> Desktop:
    if arcade.headless:
        return Desktop()
    if sys.platform == "darwin":
        from render.engine.desktop.macos import MacOs

        return MacOs()
    if sys.platform == "win32":
        from render.engine.desktop.windows import Windows

        return Windows()
    from render.engine.desktop.x11 import X11

    return X11()


class Window(arcade.Window):
    _failure: Exception | None = None
    """What a handler raised. Nothing is played or saved after it."""

    def __init__(self, product: Product, on_screen: bool) -> None:
        self._desktop = _this_desktop()
        width, height = self._desktop.opening_size() if on_screen else (theme.WIDTH, theme.HEIGHT)
        super().__init__(
            width,
            height,
            words("window.title"),
            resizable=True,
            antialiasing=False,  # the shader smooths edges, at far less cost
            vsync=True,
            visible=on_screen,
        )
        self.product, self.on_screen = product, on_screen
        self.ui = Ui(Canvas(self.ctx))
        self.jukebox = Jukebox(is_heard=on_screen)
        self.showing: _Showing | None = None
        self.debug: DebugLayer | None = None
        self._is_done: Callable[[], bool] = lambda: False
        self._is_closing = self._is_away = self._rests = False
        self._scrolled = 0.0
        if on_screen:
            self.set_minimum_size(width // 2, height // 2)
            self._desktop.adopt(self)

    def show(
        self, source: Source[Any], player: Player | None, stop: Event, speed: int, closes: bool
    ) -> bool:
        """Show a run until the player leaves or `stop` is set; if it `closes`, until its end.

        Returns False if the player never went from the main menu into a run.
        """
        lobby = self.showing = Lobby(self.product, self.ui, source, player, arcade.exit, speed)
        if self.on_screen:
            self._is_done = lambda: stop.is_set() or (closes and source.finished)
            self._run_loop()
        else:
            while not (source.finished or stop.is_set()):
                lobby.update(LONGEST_FRAME_SECONDS / speed)
        lobby.close()
        return lobby.has_played

    def show_failure(self, diagnostics: Sequence[Diagnostic], *, waits: bool) -> None:
        """Show the tables' errors. If it `waits`, it returns when the user quits or mends them."""
        if self.debug:
            self.showing = None
            self.debug.await_mending(arcade.exit)
        else:
            self.showing = FailureScreen(diagnostics, arcade.exit)
        if waits:
            self._run_loop()

    def dispatch_event(self, *event: Any) -> None:
        """Windows and macOS call handlers through ctypes, which would swallow their errors."""
        if self._failure:
            return
        try:
            super().dispatch_event(*event)
        except Exception as error:
            self._failure = error
            arcade.exit()

    def draw(self, dt: float) -> None:
        if not self._rests:
            super().draw(dt)

    def compose(self) -> None:
        is_watched = isinstance(self.showing, Lobby) and self.showing.is_watching
        width, height = self.get_framebuffer_size()
        self.ui.canvas.begin(width, height, footer=watch_bar.HEIGHT * is_watched)
        self.ui.compose(*(each.compose for each in (self.showing, self.debug) if each))

    def save_screenshot(self, path: Path) -> None:
        self.on_draw()
        png, notes = io.BytesIO(), PngInfo()
        notes.add_text("Software", SCREENSHOT_MARK)
        arcade.get_image(components=3).save(png, "PNG", pnginfo=notes)
        write_file(path, png.getvalue())

    def on_update(self, delta_time: float) -> None:
        if self.showing and (self._is_away or self._rests):
            self.showing.pause()
        if self.debug:
            self.debug.update(delta_time)
        if self.showing and not (self.debug and self.debug.covers):
            self.showing.update(delta_time)
        self.ui.update(delta_time)
        if isinstance(self.showing, Lobby) and not self._rests:
            self.jukebox.follow(*self.showing.music)
        else:
            self.jukebox.follow(None, 0.0)
        if self._is_closing or self._is_done():
            arcade.exit()

    def on_draw(self) -> None:
        self.compose()
        if not self.ui.canvas.has_kept_rows:  # or their pixels cover the whole window
            self.clear(color_normalized=theme.NIGHT)
        self.ui.canvas.flush()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.ui.point_at(self.ui.canvas.point_at(x / self.width, 1 - y / self.height))

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.ui.point_at(None)

    # Several inputs can come within one frame. Each meets the screen as the last one left it.

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._is_away = False
        self.on_mouse_motion(x, y, 0, 0)
        self.compose()
        is_right = button == arcade.MOUSE_BUTTON_LEFT and modifiers & arcade.key.MOD_CTRL
        self.ui.button_down(button, arcade.MOUSE_BUTTON_RIGHT if is_right else button)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        self.compose()
        self.ui.button_up(button)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        """A trackpad sends fractions of a step, which add up until it turns round."""
        self.on_mouse_motion(x, y, 0, 0)
        so_far = self._scrolled if self._scrolled * scroll_y >= 0 else 0
        self._scrolled, steps = math.modf(round(so_far + scroll_y, 6))
        for _ in range(min(int(abs(steps)), _MOST_SCROLL_STEPS)):
            self.compose()
            self.ui.press(ZOOM_KEYS[steps < 0][0])

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._is_away = False
        if symbol == arcade.key.F11:
            self.set_fullscreen(not self.fullscreen)
        elif not modifiers & (arcade.key.MOD_CTRL | arcade.key.MOD_ALT | arcade.key.MOD_COMMAND):
            self.compose()
            if key := self._desktop.shortcut(symbol):
                self.ui.held.hold(key, self._desktop.place(symbol))
                self.ui.press(key)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.ui.held.release(self._desktop.shortcut(symbol))

    def on_activate(self) -> None:
        self._is_away = False

    def on_deactivate(self) -> None:
        self._is_away = True
        self.ui.held.release_all()
        self.ui.cancel_clicks()
        if self.showing:  # now, since the focus may be back before the next frame
            self.showing.pause()

    def on_hide(self) -> None:
        """Stop drawing and the music. Update only often enough for a bot or a replay."""
        self._rests = True
        self.set_update_rate(LONGEST_FRAME_SECONDS)

    def on_show(self) -> None:
        self._rests = False
        self.set_update_rate(_FRAME_SECONDS)

    def on_close(self) -> None:
        """End the loop but keep the window, whose last frame may yet be saved."""
        self._is_closing = True

    def _run_loop(self) -> None:
        if not self._failure:
            try:
                arcade.run()
            finally:
                self.jukebox.stop()
        if self._failure:
            raise self._failure
