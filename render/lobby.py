"""The way from the main menu, through loading, into a run or a replay, and back."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from components.run.progress import Run
from config.figures import figure
from config.schemas import Config
from config.words import words
from ecs.errors import SessionError
from ecs.session import Source
from render.clock import Clock
from render.loading import LoadingScreen
from render.menu.main import Doors, MainMenu
from render.menu.terms import Terms
from render.run.screen import RunScreen
from render.ui import Action, Ui
from systems.games import is_under_way, kernels_needed, read_run_replay
from systems.home import Home
from systems.run.starting import StartRun


class Menu(NamedTuple):
    start: Callable[[StartRun, int | None], None]
    """Puts a new run in the source, on that seed or a new one."""
    opens: bool
    """Whether the window opens on the menu."""
    reopens: bool
    """Whether a run leads back to it. One that is to be saved or recorded does not."""
    home: Home | None = None
    """Where ended runs are kept. A debug run has none."""
    seed: int | None = None
    """For the first run."""


class Lobby:
    def __init__(
        self, source: Source[Config], speed: int, watching: bool, menu: Menu | None, leave: Action
    ) -> None:
        self._source, self._menu, self._leave = source, menu, leave
        self._in_menu, self._home = bool(menu and menu.opens), menu.home if menu else None
        run = source.session.world.single(Run)
        seed = (
            source.session.world.rng.master_seed
            if menu and menu.opens and menu.seed is not None
            else None
        )
        self._main_menu = MainMenu(self._home, Terms(seed, run.difficulty))
        self._loading: LoadingScreen | None = LoadingScreen(kernels_needed(source.session))
        to_menu = self._toggle_menu if menu and menu.reopens else None
        self._run = RunScreen(source, Clock(speed), watching=watching, to_menu=to_menu, leave=leave)
        self._replay: RunScreen | None = None
        self._ended = source.session if run.outcome else None
        """The last session whose end has been dealt with."""

    def update(self, seconds: float) -> None:
        self.keep_ending()
        if self._in_menu:
            self._main_menu.update(seconds)
        elif self._loading and not self._loading.finished:
            self._loading.update(seconds)
        else:
            self.stop_loading()
            (self._replay or self._run).update(seconds)

    def compose(self, ui: Ui) -> None:
        if self._in_menu:
            session = self._source.session
            unfinished = is_under_way(session.world) and not session.world.single(Run).outcome
            doors = Doors(
                self._start, self._toggle_menu if unfinished else None, self._watch, self._leave
            )
            self._main_menu.compose(ui, session.config, doors)
        else:
            (self._loading or self._replay or self._run).compose(ui)

    def stop_loading(self) -> None:
        self._loading = None

    def keep_ending(self) -> None:
        """Once for each run that ends."""
        session = self._source.session
        if self._home and session is not self._ended and session.world.single(Run).outcome:
            self._ended, kept = session, self._home.finish(session)
            name = session.config.meta.token_name
            earned = words("summary.tokens", tokens=figure(kept.tokens), name=name) if kept else ""
            self._run.remark = self._home.trouble or earned

    def _start(self, start: StartRun, seed: int | None) -> None:
        self.keep_ending()
        if self._menu:
            self._menu.start(start, seed)
        self._main_menu.terms.seed, self._run.remark = None, ""
        self._in_menu, self._loading = False, LoadingScreen(kernels_needed(self._source.session))

    def _watch(self, ui: Ui, path: Path) -> None:
        try:
            playback = read_run_replay(path)
        except SessionError as error:
            ui.notify(str(error))
            return
        self._replay = RunScreen(
            playback, Clock(), watching=True, to_menu=self._toggle_menu, leave=self._leave
        )
        self._in_menu, self._loading = False, LoadingScreen(kernels_needed(playback.session))

    def _toggle_menu(self) -> None:
        self._in_menu, self._replay = not self._in_menu, None
