"""The way from the main menu, through loading, into a run or a replay, and back."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from config.engine.database import ConfigDB
from config.engine.mods.installed import Status
from config.engine.player.words import tell, use_mods, words
from ecs.errors import SessionError
from ecs.game import Pacing
from ecs.product import Product
from ecs.runs import kernels_needed, new_run, open_replay, terms_of
from ecs.session import Session, Source
from ecs.storage.autosave import Autosave, KeptRun
from ecs.storage.home import Home
from render.engine.drawing import theme
from render.engine.loading import LoadingScreen
from render.engine.menu import Menu
from render.engine.mods import left_out
from render.engine.notices import Notices
from render.engine.screen import Screen
from render.engine.settings import settings_trouble
from render.engine.sound import Song
from render.engine.updates import UpdateChecks
from render.engine.widgets.ui import Action, Ui

_SECONDS_BETWEEN_LOOKS = 1
"""How often the installed mods are read again, while the menu shows."""


class Player(NamedTuple):
    """What the command line gives someone who plays. Without it, they only watch."""

    adopt: Callable[[Session[Any]], None]
    """Makes another session the one that is played."""
    home: Home | None = None
    """Where runs are kept and credited. With none, they are neither."""
    database: ConfigDB[Any] | None = None
    """The tables for new runs, with reloads and mods. With none, the first session's serve."""
    has_seed: bool = False
    """Whether they asked for the first session's seed."""
    has_chosen: bool = False
    """Whether they asked for the first session's run, so that the menu is skipped."""
    one_run: bool = False
    """Whether it is to be saved or recorded, and so leads to no other."""
    is_unattended: bool = False
    """Whether a script waits for its last tick, so that it never pauses by itself."""
    debug: bool = False
    """Whether every run of this window is a debug run, which leaves the profile alone."""
    updates: UpdateChecks | None = None


class Lobby:
    def __init__(
        self,
        product: Product,
        ui: Ui,
        source: Source[Any],
        player: Player | None,
        leave: Action,
        speed: int = 1,
    ) -> None:
        self._product, self._player = product, player
        self.ui, self.source, self.leave = ui, source, leave
        session, home = source.session, player.home if player else None
        debug = bool(player and player.debug)
        self.home = None if debug else home
        """The folder whose profile the menu shows. A debug run has none."""
        self.has_menu = bool(player and not player.one_run)
        self._database, self._first_tables = player and player.database, session.first_config
        self.installed = self._database.installed if self._database else None
        """The player's mods, if new runs get them."""
        self._left_out: set[str] = set()
        self._seconds_to_look = 0.0
        self._autosave = Autosave(home, session, debug=debug) if home else None
        self._loading: LoadingScreen | None = LoadingScreen(kernels_needed(session))
        self._run: Screen[Any] = product.screen(self, source, speed, watching=not player)
        self.is_unattended = bool(player and player.is_unattended)
        """Whether a script waits for the last tick, so that nobody is there to answer."""
        self._run.clock.paused &= not self.is_unattended
        self._replay: Screen[Any] | None = None
        """The replay that the menu has opened, if any."""
        self.menu: Menu = (product.menu or Menu)(self)
        self.in_menu = bool(player and not player.has_chosen and self.menu.is_needed)
        self.has_played = not self.in_menu
        has_seed = self.in_menu and player and player.has_seed
        self.menu.seed = session.world.rng.master_seed if has_seed else None
        self.notices = Notices()
        self.follow_mods()
        if mistake := settings_trouble():
            self.notices.add(words("main.bad_settings", reason=mistake))
        if home and home.trouble and not (self.in_menu or debug):  # the menu shows it
            self.notices.add(tell(home.trouble))

    def tables(self) -> Any:
        """The tables for new runs."""
        return self._database.config if self._database else self._first_tables

    @property
    def screen(self) -> Screen[Any]:
        """A session that has taken the last one's place gets a new screen, at the same speed."""
        if (last := self._run).session is not self.source.session:
            self._run = self._product.screen(self, self.source, last.clock.speed, last.watching)
        return self._replay or self._run

    @property
    def shows_play(self) -> bool:
        """Whether the screen is in view, under no menu."""
        return not (self.in_menu or self._loading or self.screen.in_pause_menu)

    @property
    def music(self) -> tuple[Song | None, float]:
        """The song to play, and the danger. Only play that is going on is dangerous."""
        if self.in_menu:
            return self.menu.song, 0.0
        screen = self.screen
        return screen.song, screen.danger if self.shows_play and not screen.on_hold else 0.0

    @property
    def is_watching(self) -> bool:
        """Whether a bot or a replay is on screen."""
        return not self.in_menu and self.screen.watching

    @property
    def runs(self) -> list[KeptRun]:
        """The runs that are under way, the latest first."""
        return self._autosave.runs if self._autosave else []

    @property
    def credit(self) -> Any:
        """What the run on screen has earned for the profile, once it has."""
        return self._autosave.current.credit if self._autosave and not self._replay else None

    def update(self, seconds: float) -> None:
        if self._autosave:
            self._autosave.note(self.source.session, seconds)
            while self._autosave.troubles:
                self.notices.add(tell(self._autosave.troubles.pop(0)))
        updates = self._player and self._player.updates
        if updates and (news := updates.update(seconds, self.in_menu)):
            self.notices.add(news.text, is_good=news.is_good)
        self.notices.update(seconds)
        if self.in_menu:
            self._seconds_to_look -= seconds
            if self._seconds_to_look <= 0:
                self.follow_mods()
            self.menu.update(seconds)
        elif self._loading and not self._loading.finished:
            self._loading.update(seconds)
        else:
            self.stop_loading()
            # A game that begins in mid-run may have kernels that are not compiled yet.
            if slow := [each for each in self.screen.session.pending_kernels if not each.load()]:
                self._loading = LoadingScreen(slow)
            else:
                self.screen.run_frame(seconds)
                self.menu.update_on_top(seconds)

    def compose(self, ui: Ui) -> None:
        self._use_text_of_mods()
        if self.in_menu:
            self.menu.compose(ui)
        elif self._loading:
            self._loading.compose(ui)
        else:
            self.screen.compose_frame(ui)
        self.menu.compose_on_top(ui)
        self.notices.compose(ui, top=theme.MARGIN if self.in_menu else 66)

    def pause(self) -> None:
        """Pause real-time play, because the window has lost the focus."""
        screen = self.screen
        is_played = not (self.in_menu or screen.watching or self.is_unattended)
        if screen.session.pacing is Pacing.REAL_TIME and is_played:
            screen.lose_focus()

    def stop_loading(self) -> None:
        self._loading = None

    def close(self) -> None:
        """Save the run and what the menu remembers. Never call it after an unexpected error."""
        self.stop_loading()
        self.menu.keep()
        if self._autosave:
            self._autosave.close(self.source.session)
            for trouble in dict.fromkeys(map(tell, self._autosave.troubles)):
                logging.getLogger("tessera").warning(trouble)  # it is too late for the window

    def start(self, terms: dict[str, Any]) -> None:
        """Start a new run under these terms, and any that the profile adds."""
        self.follow_mods()
        config, rules = self.tables(), self.source.session.rules
        choices = rules.modes.choices(config) if rules.modes else {}
        gone = {
            name for name, each in choices.items() if terms.get(name) not in (None, *each.names)
        }
        if "mode" in gone:
            self.to_menu()
            self.notices.add(words("mods.run_gone"))
            return
        options = (
            rules.modes.options(config, terms["mode"]) if rules.modes and terms.get("mode") else {}
        )
        gone |= {name for name, each in options.items() if terms.get(name) not in each}
        seed, self.menu.seed = self.menu.seed, None
        earned = self.home.profile.terms(config) if self.home else {}
        self.play(new_run(rules, config, seed, **terms | dict.fromkeys(gone) | earned))

    def start_again(self, *, same_seed: bool) -> None:
        """Start a new run under the terms of the one on screen."""
        session = self.screen.session
        self.menu.seed = session.world.rng.master_seed if same_seed else None
        self.start(terms_of(session))

    def follow_mods(self) -> None:
        """Bring the tables for new runs up to date, and tell of each mod that is newly left out."""
        self._seconds_to_look = _SECONDS_BETWEEN_LOOKS
        if self._database and self.installed:
            self._database.refresh()
            broken = [each for each in self.installed.entries if each.status is Status.BROKEN]
            for entry in broken:
                if str(entry.fault) not in self._left_out:
                    self.notices.add(left_out(entry))
            self._left_out = {str(each.fault) for each in broken}

    def resume(self, run: KeptRun) -> None:
        if self._autosave and (session := self._autosave.resume(run)):
            self.play(session)
            self.screen.wait_for_player()

    def give_up(self, run: KeptRun) -> None:
        if self._autosave:
            self._autosave.give_up(run)

    def watch(self, path: Path) -> None:
        try:
            playback = open_replay(path, self._product.rules)
        except SessionError as error:
            self.ui.notify(str(error))
            return
        self._replay = self._product.screen(self, playback, 1, watching=True)
        self.in_menu, self._loading = False, LoadingScreen(kernels_needed(playback.session))

    def to_menu(self) -> None:
        self.in_menu, self._replay, self._run.in_pause_menu = True, None, False
        self.menu.keep()
        self.follow_mods()
        if self._autosave:
            self._autosave.keep(self.source.session)
            self._autosave.look_around()

    def play(self, session: Session[Any]) -> None:
        if self._player and session is not self.source.session:
            self._player.adopt(session)
        self.has_played, self._replay = True, None
        self.in_menu, self._loading = False, LoadingScreen(kernels_needed(session))

    def _use_text_of_mods(self) -> None:
        """A run has the text of its own mods, over that of those which are now in force."""
        of_run = () if self.in_menu else self.screen.session.config.applied_mods
        kept = self.runs if self.in_menu else ()
        of_kept = (mod for run in kept for mod in run.session.config.applied_mods)
        use_mods(self.tables().applied_mods + of_run, for_rows=of_kept)
