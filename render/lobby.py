"""The way from the main menu, through loading, into a run or a replay, and back."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from components.run.progress import Run
from config.figures import figure
from config.schemas import Config
from config.words import words
from ecs.errors import SessionError
from ecs.replay import Playback
from ecs.session import Session, Source
from render import theme
from render.canvas import MIDDLE
from render.clock import LONGEST_FRAME_SECONDS, Clock
from render.loading import LoadingScreen
from render.menu.main import Doors, MainMenu
from render.menu.pages import Pages
from render.menu.settings import settings_trouble
from render.menu.terms import Terms
from render.rect import Rect
from render.replay_bar import replay_bar
from render.run.screen import RunScreen
from render.tutorial import Coach
from render.ui import Action, Ui
from systems.autosave import Autosave
from systems.games import is_under_way, kernels_needed, read_run_replay
from systems.home import Home
from systems.run.starting import StartRun

_NOTICE_SECONDS = 10


class Menu(NamedTuple):
    start: Callable[[Config, StartRun, int | None], None]
    """Puts a new run in the source, on that seed or a new one."""
    opens: bool
    """Whether the window opens on the menu."""
    reopens: bool
    """Whether a run leads back to it. One that is to be saved or recorded does not."""
    home: Home | None = None
    """Where ended runs are kept. A debug run has none."""
    seed: int | None = None
    """For the first run."""
    adopt: Callable[[Session[Config]], None] | None = None
    """Puts a saved run in the source."""


class Lobby:
    def __init__(
        self, source: Source[Config], speed: int, watching: bool, menu: Menu | None, leave: Action
    ) -> None:
        self._source, self._menu, self._leave = source, menu, leave
        self._in_menu, self._home = bool(menu and menu.opens), menu.home if menu else None
        session, self._pages = source.session, Pages()
        seed = (
            session.world.rng.master_seed if menu and menu.opens and menu.seed is not None else None
        )
        self._main_menu = MainMenu(self._home, Terms(seed, session.world.single(Run).difficulty))
        self._tables = session.config if self._home else None
        """For new runs: a saved one has its own. A debug run's change as it goes."""
        self._autosave = (
            Autosave(self._home.folder) if self._home and menu and menu.reopens else None
        )
        saved = self._autosave.resume() if self._autosave and self._in_menu else None
        if saved and menu and menu.adopt:
            menu.adopt(saved)
        self._loading: LoadingScreen | None = LoadingScreen(kernels_needed(source.session))
        to_menu = self._to_menu if menu and menu.reopens else None
        clock = Clock(speed, paused=bool(saved and saved.pacing is saved.game.pacing))
        self._run = RunScreen(
            source, clock, watching=watching, to_menu=to_menu, leave=leave, pages=self._pages
        )
        self._playback = source if isinstance(source, Playback) else None
        self._replay = self._run if self._playback else None
        self._coach: Coach | None = None
        self._ended = session if session.world.single(Run).outcome else None
        """The last session whose end has been dealt with."""
        self._notice, self._notice_seconds = "", 0.0
        if mistake := settings_trouble():
            self._tell(words("main.bad_settings", reason=mistake))

    def update(self, seconds: float) -> None:
        self._keep()
        self._notice_seconds -= min(seconds, LONGEST_FRAME_SECONDS)
        if self._in_menu:
            self._main_menu.update(seconds)
        elif self._loading and not self._loading.finished:
            self._loading.update(seconds)
        else:
            self.stop_loading()
            (self._replay or self._run).update(seconds)

    def compose(self, ui: Ui) -> None:
        session = self._source.session
        if self._in_menu:
            unfinished = is_under_way(session.world) and not session.world.single(Run).outcome
            resume = self._to_run if unfinished else None
            doors = Doors(self._start, resume, self._watch, self._teach, self._pages, self._leave)
            self._main_menu.compose(ui, self._tables or session.config, doors)
        else:
            screen = self._replay or self._run
            (self._loading or screen).compose(ui)
            if not (self._loading or screen.is_covered):
                if self._playback:
                    replay_bar(ui, self._playback, screen)
                elif self._coach:
                    self._coach.compose(ui)
        self._pages.compose(ui, (self._playback or self._source).session.config)
        if self._notice_seconds > 0:
            _banner(ui, self._notice, top=theme.MARGIN if self._in_menu else 66)

    def pause(self) -> None:
        """The window has lost the focus."""
        if not self._in_menu:
            self._run.pause()

    def stop_loading(self) -> None:
        self._loading = None

    def close(self) -> None:
        """Keeps what there is to keep."""
        self.stop_loading()
        self._keep(leaving=True)
        if self._notice_seconds == _NOTICE_SECONDS:  # too late for the window to show
            logging.getLogger("tessera").warning(self._notice)
        if self._autosave:
            self._autosave.release()

    def _keep(self, leaving: bool = False) -> None:
        session, autosave = self._source.session, self._autosave
        if self._home and session is not self._ended and session.world.single(Run).outcome:
            self._ended, kept = session, self._home.finish(session)
            name = session.config.meta.token_name
            earned = words("summary.tokens", tokens=figure(kept.tokens), name=name) if kept else ""
            self._run.remark = earned
            self._tell(self._home.trouble)
        if autosave:
            autosave.keep(session, with_replay=True) if leaving else autosave.note(session)
            self._tell(autosave.trouble)
            autosave.trouble = ""

    def _tell(self, trouble: str) -> None:
        if trouble:
            self._notice, self._notice_seconds = trouble, _NOTICE_SECONDS

    def _start(self, start: StartRun, seed: int | None) -> None:
        self._keep()
        if self._menu:
            self._menu.start(self._tables or self._source.session.config, start, seed)
        self._main_menu.terms.seed, self._run.remark, self._coach = None, "", None
        self._to_run()

    def _teach(self, mode: str, game: str) -> None:
        easiest = (self._tables or self._source.session.config).meta.difficulties[0]
        self._start(StartRun(mode, easiest.difficulty_id), self._main_menu.terms.seed)
        self._coach = Coach(self._source.session, game)

    def _watch(self, ui: Ui, path: Path) -> None:
        try:
            playback = self._playback = read_run_replay(path)
        except SessionError as error:
            ui.notify(str(error))
            return
        self._replay = RunScreen(
            playback,
            Clock(),
            watching=True,
            to_menu=self._to_menu,
            leave=self._leave,
            pages=self._pages,
        )
        self._in_menu, self._loading = False, LoadingScreen(kernels_needed(playback.session))

    def _to_run(self) -> None:
        self._in_menu, self._loading = False, LoadingScreen(kernels_needed(self._source.session))

    def _to_menu(self) -> None:
        self._in_menu, self._playback, self._replay = True, None, None
        self._keep(leaving=True)


def _banner(ui: Ui, text: str, top: float) -> None:
    lines = len(ui.canvas.wrap(text, theme.SMALL, 900))
    area = Rect(178, top, 924, 16 + lines * theme.SMALL.height * theme.LINE_SPACING)
    ui.canvas.box(area, theme.NIGHT)
    ui.canvas.box(area, theme.DANGER, fill=0.08, stroke=1.5)
    ui.paragraph(text, area.inset(12, 8), colour=theme.TEXT, align=MIDDLE)
