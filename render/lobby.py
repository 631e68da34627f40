"""The way from the main menu, through loading, into a run and back."""

from collections.abc import Callable
from typing import NamedTuple

from components.run.progress import Run
from config.schemas import Config
from ecs.session import Source
from render.clock import Clock
from render.loading import LoadingScreen
from render.main_menu import MainMenu
from render.run.screen import RunScreen
from render.ui import Action, Ui
from systems.games import is_under_way, kernels_needed


class Menu(NamedTuple):
    start: Callable[[str], None]
    """Puts a new run of a mode in the source."""
    opens: bool
    """Whether the window opens on the menu."""
    reopens: bool
    """Whether a run leads back to it. One that is to be saved or recorded does not."""


class Lobby:
    def __init__(
        self, source: Source[Config], speed: int, watching: bool, menu: Menu | None, leave: Action
    ) -> None:
        self._source, self._menu, self._leave = source, menu, leave
        self._in_menu = bool(menu and menu.opens)
        self._main_menu = MainMenu()
        self._loading: LoadingScreen | None = LoadingScreen(kernels_needed(source.session))
        to_menu = self._toggle_menu if menu and menu.reopens else None
        self._run = RunScreen(source, Clock(speed), watching=watching, to_menu=to_menu, leave=leave)

    def update(self, seconds: float) -> None:
        if self._in_menu:
            self._main_menu.update(seconds)
        elif self._loading and not self._loading.finished:
            self._loading.update(seconds)
        else:
            self.stop_loading()
            self._run.update(seconds)

    def compose(self, ui: Ui) -> None:
        if self._in_menu:
            session = self._source.session
            unfinished = is_under_way(session.world) and not session.world.single(Run).outcome
            resume = self._toggle_menu if unfinished else None
            self._main_menu.compose(ui, session.config, self._start, resume, self._leave)
        else:
            (self._loading or self._run).compose(ui)

    def stop_loading(self) -> None:
        self._loading = None

    def _start(self, mode: str) -> None:
        if self._menu:
            self._menu.start(mode)
        self._in_menu, self._loading = False, LoadingScreen(kernels_needed(self._source.session))

    def _toggle_menu(self) -> None:
        self._in_menu = not self._in_menu
