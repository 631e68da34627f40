"""The window: it owns the canvas, feeds input to one screen at a time, and keeps the time."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Protocol

import arcade

from config.diagnostics import Diagnostic
from config.schemas import Config
from ecs.files import write_bytes
from ecs.session import Source
from render import theme
from render.canvas import Canvas
from render.clock import LONGEST_FRAME_SECONDS
from render.failure_screen import FailureScreen
from render.lobby import Lobby, Menu
from render.menu.settings import load_settings
from render.ui import ZOOM_KEYS, Ui

if TYPE_CHECKING:
    from render.debug_layer import DebugLayer


class Screen(Protocol):
    def update(self, seconds: float) -> None: ...

    def compose(self, ui: Ui) -> None:
        """Draw, and declare what responds. It changes nothing, so it may run at any time."""


class Window(arcade.Window):
    def __init__(self, on_screen: bool) -> None:
        super().__init__(
            theme.WIDTH,
            theme.HEIGHT,
            "Tessera",
            resizable=True,
            antialiasing=False,  # the shader smooths edges, at far less cost
            vsync=True,
            visible=on_screen,
        )
        load_settings()
        self.on_screen = on_screen
        self.ui = Ui(Canvas(self.ctx))
        self.showing: Screen | None = None
        self.debug: DebugLayer | None = None
        self._after_update: Callable[[], None] = lambda: None
        if on_screen:
            self.set_minimum_size(theme.WIDTH // 2, theme.HEIGHT // 2)

    def show(
        self,
        source: Source[Config],
        stop: Event,
        speed: int = 1,
        *,
        watching: bool = False,
        closes: bool = False,
        menu: Menu | None = None,
    ) -> None:
        """Show a run until the player leaves or `stop` is set; if it `closes`, until its end."""
        lobby = self.showing = Lobby(source, speed, watching, menu, leave=arcade.exit)

        def stop_if_due() -> None:
            if stop.is_set() or (closes and source.finished):
                arcade.exit()

        if self.on_screen:
            self._after_update = stop_if_due
            arcade.run()
        else:
            while not (source.finished or stop.is_set()):
                lobby.update(LONGEST_FRAME_SECONDS / speed)
        lobby.close()

    def show_failure(self, diagnostics: Sequence[Diagnostic], *, waits: bool) -> None:
        """If it `waits`, until the user leaves or, in a debug run, mends the tables."""
        if self.debug:
            self.showing = None
            self.debug.await_mending(arcade.exit)
        else:
            self.showing = FailureScreen(diagnostics, arcade.exit)
        if waits:
            arcade.run()

    def compose(self) -> None:
        self.ui.canvas.begin(*self.get_framebuffer_size())
        self.ui.compose(*(each.compose for each in (self.showing, self.debug) if each))

    def save_screenshot(self, path: Path) -> None:
        self.on_draw()
        png = io.BytesIO()
        arcade.get_image(components=3).save(png, "PNG")
        write_bytes(path, png.getvalue())

    def on_update(self, delta_time: float) -> None:
        self.ui.update(delta_time)
        if self.debug:
            self.debug.update(delta_time)
        if self.showing and not (self.debug and self.debug.covers):
            self.showing.update(delta_time)
        self._after_update()

    def on_draw(self) -> None:
        self.compose()
        self.clear(color_normalized=theme.NIGHT)
        self.ui.canvas.flush()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.ui.point_at(self.ui.canvas.point_at(x / self.width, 1 - y / self.height))

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.ui.point_at(None)

    # Several inputs can come within one frame. Each meets the screen as the last one left it.

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        self.compose()
        if button == arcade.MOUSE_BUTTON_LEFT:
            self.ui.click()
        elif button == arcade.MOUSE_BUTTON_RIGHT:
            self.ui.press(arcade.key.BACKSPACE)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)
        self.compose()
        self.ui.release()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if scroll_y:
            self.on_mouse_motion(x, y, 0, 0)
            self.on_key_press(ZOOM_KEYS[scroll_y < 0][0], 0)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.F11:
            self.set_fullscreen(not self.fullscreen)
        elif not modifiers & (arcade.key.MOD_CTRL | arcade.key.MOD_ALT | arcade.key.MOD_COMMAND):
            self.compose()
            self.ui.press(symbol)

    def on_close(self) -> None:
        """End the loop but keep the window, whose last frame may yet be saved."""
        arcade.exit()
