"""What playing and replaying share: a window if there can be one, and the loop with or without."""

import logging
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any, cast

from config.engine.database import ConfigDB
from config.engine.diagnostics import ConfigError
from config.engine.player.words import use_mods, use_text
from config.engine.tools.flags import BAD_DATA, TableFlags
from config.engine.tools.printing import print_diagnostics, print_warning
from ecs.product import Product
from ecs.session import Source
from headless.engine.crashes import reporting
from headless.engine.driver import play_out
from headless.engine.finding import ROOT, blaming_the_game
from headless.engine.terminal import stop_on_signals

if TYPE_CHECKING:
    from config.engine.debug import DebugConfigDB
    from render.engine.lobby import Player
    from render.engine.updates import UpdateChecks
    from render.engine.window import Window

_log = logging.getLogger("tessera")


class Sitting(ExitStack):
    """One use of `tessera` or `tessera replay`: its window, if any, and what must close with it."""

    def __init__(
        self, game: Product, headless: bool, speed: int, screenshot: Path | None, is_scripted: bool
    ) -> None:
        """`is_scripted` means that a program is waiting, so no window may wait for a user."""
        super().__init__()
        use_text(game.tables)
        use_mods(())
        self._game, self._headless, self._speed = game, headless, speed
        self._screenshot, self._is_scripted = screenshot, is_scripted
        self._debugging: tuple[DebugConfigDB[Any], Callable[[], bool]] | None = None
        self.stop = Event()
        self.on_screen = False
        if not headless:
            from render.engine.launch import has_display

            self.on_screen = has_display()

    @cached_property
    def window(self) -> "Window | None":
        """The window, which opens when it is first asked for. None if play is headless."""
        if self._headless:
            return None
        if not self.on_screen:
            how = "off screen" if self._screenshot else "headless"
            _log.warning(f"there is no display, so this runs {how}")
            if not self._screenshot:
                return None
        from render.engine.launch import open_window

        with blaming_the_game(f"cannot load the screen of {self._game.name}"):
            window = open_window(self._game, on_screen=self.on_screen)
        if self._debugging:
            from render.engine.debug_layer import DebugLayer

            window.debug = DebugLayer(*self._debugging)
        return window

    def database(self, tables: TableFlags, debug: bool, is_played: bool) -> ConfigDB[Any]:
        """The tables' database, not yet loaded.

        Watching starts now, so that no edit can be missed.
        """
        model, mods = self._game.tables, tables.mods
        installed = tables.installed(self._game, always=is_played and not debug)
        if not debug:
            return ConfigDB(model, print_warning, mods=mods, installed=installed)
        from config.engine.debug import DebugConfigDB

        database = DebugConfigDB(
            model, print_warning, tables.settings, mods=mods, installed=installed
        )
        if not self._headless:
            from config.engine.reading.watching import Watcher

            watcher = self.enter_context(Watcher(tables.root(self._game), mods))
            self._debugging = database, watcher.saved
        return database

    def load_tables(self, database: ConfigDB[Any], tables: TableFlags) -> None:
        """Load the tables.

        Errors are shown in the window too, unless a script would be left waiting.
        """
        waits = self.on_screen and not self._is_scripted
        try:
            if tables.settings and (self._screenshot or not waits):  # a bad --set spoils a result
                cast("DebugConfigDB[Any]", database).load_strictly(tables.data_root)
            else:
                database.load_tables(tables.data_root)
        except ConfigError as error:
            if any(
                each.file == "--set" for each in error.diagnostics
            ):  # only a new command can fix it
                raise
            if (self._is_scripted and not self._screenshot) or not self.window:
                raise
            if waits:
                print_diagnostics(error.diagnostics)
            self.window.show_failure(error.diagnostics, waits=waits)
            if not database.ready:
                self.take_screenshot()
                raise SystemExit(BAD_DATA) if waits else error from None
        use_mods(database.config.applied_mods)

    def update_checks(self) -> "UpdateChecks":
        """The background checks for remote updates, which end when the sitting does."""
        from config.engine.remote.store import Store
        from ecs.storage.home import player_folder
        from render.engine.updates import UpdateChecks

        tessera = [sys.executable, str(ROOT / "run.py"), f"--game={self._game.found_at}"]
        store = Store(player_folder(self._game))
        return self.enter_context(
            closing(UpdateChecks(store, [*tessera, "mod", "update", "--json"]))
        )

    def play(self, source: Source[Any], *, closes: bool, player: "Player | None" = None) -> bool:
        """Play to the end. Returns False if the player left from the menu, and played nothing.

        With no `player` a window only watches, and `closes` shuts it at the end.
        """
        window, self.stop = self.window, self.enter_context(stop_on_signals())
        self.enter_context(reporting(source))
        if window:
            return window.show(source, player, self.stop, self._speed, closes)
        play_out(source, self.stop)
        return True

    def take_screenshot(self) -> None:
        if self._screenshot and self.window:
            self.window.save_screenshot(self._screenshot)
