"""The way from the main menu, through loading, into a run or a replay, and back."""

import logging
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from components.run.progress import Run
from config.engine.player.figures import figure
from config.engine.player.words import tell, words
from config.schemas import Config
from ecs.errors import SessionError
from ecs.replay import Playback
from ecs.runs import kernels_needed, open_replay
from ecs.session import Session, Source
from ecs.storage.autosave import Autosave, KeptRun
from ecs.storage.home import Home
from render.engine.clock import LONGEST_FRAME_SECONDS, Clock
from render.engine.drawing import theme
from render.engine.drawing.canvas import MIDDLE
from render.engine.drawing.rect import Rect
from render.engine.loading import LoadingScreen
from render.engine.replay_bar import replay_bar
from render.engine.settings import settings_trouble
from render.engine.widgets.ui import Action, Ui
from render.menu.main import Doors, MainMenu
from render.menu.pages import Pages
from render.menu.terms import Terms
from render.menu.tutorial import Coach
from render.run.screen import RunScreen
from systems.product import PRODUCT
from systems.run.starting import StartRun

_NOTICE_SECONDS = 10
_MOST_NOTICES = 3


class Menu(NamedTuple):
    start: Callable[[Config, dict[str, Any], int | None], None]
    """Puts a new run in the source, on that seed or a new one."""
    opens: bool
    """Whether the window opens on the menu."""
    reopens: bool
    """Whether a run leads back to it. One that is to be saved or recorded does not."""
    home: Home | None = None
    """Where runs are kept and credited. With none, they are neither."""
    seed: int | None = None
    """For the first run."""
    adopt: Callable[[Session[Config]], None] | None = None
    """Puts a saved run in the source."""
    tables: Callable[[], Config] | None = None
    """For new runs, if not the first session's. A debug window's change as it goes."""
    debug: bool = False
    """Whether every run of this window is a debug run, which leaves the profile alone."""


class Lobby:
    def __init__(
        self, source: Source[Config], speed: int, watching: bool, menu: Menu | None, leave: Action
    ) -> None:
        self._source, self._menu, self._leave = source, menu, leave
        self._in_menu, home = bool(menu and menu.opens), menu.home if menu else None
        session, self._pages = source.session, Pages()
        seed = (
            session.world.rng.master_seed if menu and menu.opens and menu.seed is not None else None
        )
        terms = Terms(seed, session.world.single(Run).difficulty)
        debug = bool(menu and menu.debug)
        self._main_menu = MainMenu(None if debug else home, terms)
        self._tables = menu.tables if menu and menu.tables else lambda: session.first_config
        self._autosave = Autosave(home, session, debug=debug) if home else None
        self._loading: LoadingScreen | None = LoadingScreen(kernels_needed(source.session))
        to_menu = self._to_menu if menu and menu.reopens else None
        self._run = RunScreen(
            source, Clock(speed), watching=watching, to_menu=to_menu, leave=leave, pages=self._pages
        )
        self._playback = source if isinstance(source, Playback) else None
        self._replay = self._run if self._playback else None
        self._coach: Coach | None = None
        self._notices: list[str] = []
        self._notice_seconds = 0.0
        if mistake := settings_trouble():
            self._tell(words("main.bad_settings", reason=mistake))
        if home and home.trouble and not (self._in_menu or debug):  # the menu shows it
            self._tell(tell(home.trouble))

    def update(self, seconds: float) -> None:
        self._keep(seconds)
        self._notice_seconds -= min(seconds, LONGEST_FRAME_SECONDS)
        if self._in_menu:
            self._main_menu.update(seconds)
        elif self._loading and not self._loading.finished:
            self._loading.update(seconds)
        else:
            self.stop_loading()
            # A node may bring systems that no earlier one had, and the first time they are slow.
            pending = (self._playback or self._source).session.pending_kernels
            if slow := [each for each in pending if not each.load()]:
                self._loading = LoadingScreen(slow)
            else:
                (self._replay or self._run).update(seconds)

    def compose(self, ui: Ui) -> None:
        if self._in_menu:
            doors = Doors(
                self._start,
                self._autosave.runs if self._autosave else [],
                self._resume,
                self._give_up,
                self._watch,
                self._teach,
                self._pages,
                self._leave,
            )
            self._main_menu.compose(ui, self._tables(), doors)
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
            _banner(ui, self._notices, top=theme.MARGIN if self._in_menu else 66)

    def pause(self) -> None:
        """The window has lost the focus."""
        if not self._in_menu:
            self._run.pause()

    def stop_loading(self) -> None:
        self._loading = None

    def close(self) -> None:
        """Keeps what there is to keep. After an unexpected error, it must not be called."""
        self.stop_loading()
        if self._autosave:
            self._autosave.close(self._source.session)
            for trouble in dict.fromkeys(
                map(tell, self._autosave.troubles)
            ):  # too late for the window
                logging.getLogger("tessera").warning(trouble)

    def _keep(self, seconds: float) -> None:
        if autosave := self._autosave:
            session = self._source.session
            autosave.note(session, seconds)
            while autosave.troubles:
                self._tell(tell(autosave.troubles.pop(0)))
            credit, name = autosave.current.credit, session.config.meta.token_name
            self._run.remark = (
                words("summary.tokens", tokens=figure(credit.tokens), name=name) if credit else ""
            )

    def _tell(self, trouble: str) -> None:
        """It joins the notices that are still showing."""
        showing = self._notices if self._notice_seconds > 0 else []
        self._notices = [*(each for each in showing if each != trouble), trouble][-_MOST_NOTICES:]
        self._notice_seconds = _NOTICE_SECONDS

    def _start(self, start: StartRun, seed: int | None) -> None:
        if self._menu:
            self._menu.start(self._tables(), asdict(start), seed)
        self._main_menu.terms.seed, self._coach = None, None
        self._to_run()

    def _teach(self, mode: str, game: str) -> None:
        easiest = self._tables().meta.difficulties[0]
        self._start(StartRun(mode, easiest.difficulty_id), self._main_menu.terms.seed)
        self._coach = Coach(self._source.session, game)

    def _resume(self, run: KeptRun) -> None:
        if not (self._autosave and (session := self._autosave.resume(run))):
            return
        if session is not self._source.session and self._menu and self._menu.adopt:
            self._menu.adopt(session)
            self._run.clock.paused, self._coach = session.pacing is session.game.pacing, None
        self._to_run()

    def _give_up(self, run: KeptRun) -> None:
        if self._autosave:
            self._autosave.give_up(run)

    def _watch(self, ui: Ui, path: Path) -> None:
        try:
            playback = self._playback = open_replay(path, PRODUCT.rules)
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
        if self._autosave:
            self._autosave.keep(self._source.session)
            self._autosave.look_around()


def _banner(ui: Ui, notices: list[str], top: float) -> None:
    lines = sum(len(ui.canvas.wrap(text, theme.SMALL, 900)) for text in notices)
    area = Rect(178, top, 924, 16 + lines * theme.SMALL.height * theme.LINE_SPACING)
    ui.canvas.box(area, theme.NIGHT)
    ui.canvas.box(area, theme.DANGER, fill=0.08, stroke=1.5)
    area = area.inset(12, 8)
    for text in notices:
        area = ui.paragraph(text, area, colour=theme.TEXT, align=MIDDLE)
