"""The first screen: the modes to choose from, under a landscape of all the games."""

from collections import Counter
from functools import partial
from typing import Any

from components.run.progress import Run
from config.schemas import Config
from ecs.runs import new_run
from ecs.storage.autosave import KeptRun
from render.api import (
    ENTER_KEYS,
    MIDDLE,
    NUMBER_KEYS,
    SETTINGS,
    WHOLE,
    Action,
    Look,
    Pager,
    Rect,
    Ui,
    figure,
    key,
    local,
    theme,
    words,
)
from render.engine.lobby import Lobby
from render.engine.menu import Menu
from render.menu import panorama
from render.menu.cards import mode_card, poster, run_under_way
from render.menu.music import MENU
from render.menu.profile import history, talents
from render.menu.reference import Reference
from render.menu.setting_out import SettingOut
from render.menu.terms import Terms
from render.menu.tips import Tips
from render.menu.tutorial import Coach, tutorials
from render.menu.unlocks import unlocks
from systems.profile import PastRun
from systems.unlocks import locked

_MOST_MODES = 5


class MainMenu(Menu):
    is_needed = True
    song = MENU

    def __init__(self, lobby: Lobby) -> None:
        super().__init__(lobby)
        self._terms = Terms(self, lobby.screen.world.single(Run).difficulty)
        self._reference, self._page_pager, self._seconds = Reference(), Pager(), 0.0
        self.pages = {"reference": (key.G, self._show_reference), **self.pages}
        self._page: str | None = None
        self._setting_out: SettingOut | None = None
        self._coach: Coach | None = None
        self._tips = Tips(lobby.home)
        self._turns = Counter[str]()
        """For each mode, how often its card has been turned to the next of its runs."""

    def update(self, seconds: float) -> None:
        self._seconds += seconds * (not (SETTINGS.reduced_motion or self._is_covered))

    def compose(self, ui: Ui) -> None:
        config, home = self.lobby.tables(), self.lobby.home
        ui.reuse("panorama", config, partial(panorama.still, ui.canvas, config))
        self._cards(ui, config)
        self._terms.compose(ui, Rect(0, 602, WHOLE.width, 36), config)
        self._buttons(ui)
        self.compose_trouble(ui, Rect(theme.MARGIN, 698, WHOLE.width - 2 * theme.MARGIN, 20))
        ui.canvas.keep()
        panorama.moving(ui.canvas, config, self._seconds)
        self._terms.compose_keypad(ui)
        close = partial(self._turn_to, None)
        if home and self._page == "talents":
            talents(ui, config, home, self._page_pager, close)
        elif home and self._page == "history":
            history(ui, config, home, self._page_pager, close, self.lobby.watch, self._again)
        elif home and self._page == "unlocks":
            unlocks(ui, config, home.profile.history, self._page_pager, close)
        elif self._page == "tutorials":
            tutorials(ui, config, self._tips, self._ask_to_teach, close)
        elif self._page == "setting_out" and self._setting_out:
            mode = self._setting_out.mode.mode_id
            self._setting_out.compose(ui, partial(self._start, mode), close)

    def compose_on_top(self, ui: Ui) -> None:
        coach, lobby = self._coach, self.lobby
        if coach and self._is_coaching:
            coach.compose(ui)
        elif lobby.shows_play:
            self._tips.compose(ui, lobby.screen)
        super().compose_on_top(ui)
        if lobby.in_menu and self._is_covered:
            ui.canvas.keep()

    def update_on_top(self, seconds: float) -> None:
        if self.lobby.shows_play and not self._is_coaching:
            self._tips.update(self.lobby.screen, seconds)

    def keep(self) -> None:
        self._tips.keep()

    @property
    def _is_covered(self) -> bool:
        """Whether a page lies over the menu. The landscape then stands still, to save redrawing."""
        return bool(self.lobby.ui.gate.scenes)

    @property
    def _is_coaching(self) -> bool:
        coach, lobby = self._coach, self.lobby
        is_in_view = coach and coach.session is lobby.screen.session and lobby.shows_play
        return bool(coach and is_in_view and coach.lesson)

    def question_about(self, run: KeptRun) -> str:
        return words("main.replaces", mode=_name_of(run))

    def _cards(self, ui: Ui, config: Config) -> None:
        """A run under way keeps its card, even if its mode went with a mod."""
        kept = (run.session.config.modes[run.mode] for run in self.lobby.runs)
        modes = [*config.modes.values()]
        modes += {each.mode_id: each for each in kept if each.mode_id not in config.modes}.values()
        shelf = Rect(theme.MARGIN, panorama.AREA.bottom + 6, WHOLE.width - 32, 296)
        places = shelf.centred(min(len(modes), _MOST_MODES), 340, 12)
        header = shelf._replace(top=shelf.bottom + 12, height=36)
        difficulty = self._terms.difficulty_in(config) or config.meta.usual_difficulty
        for number, (mode, place) in enumerate(self.pager.lay_out(ui, modes, places, header)):
            name, home = mode.mode_id, self.lobby.home
            best = home.profile.bests.get((name, difficulty)) if home else None
            button, area = mode_card(ui, place, mode, best)
            run, which, count = self._shown_run(name)
            tables = config if name in config.modes or not run else run.session.config
            draw = partial(poster, ui.canvas, place, tables, mode)
            ui.reuse(f"poster {number}", (place, tables, name), draw)
            if run:
                run_under_way(ui, area, run, which, count, partial(self._turns.update, [name]))
                left, button = button.columns(2, gap=6)
                resume = partial(self.lobby.resume, run)
                ui.button(left, words("main.continue"), resume, look=Look.CHOSEN)
            else:
                ui.paragraph(local(mode.description), area.inset(-2, 0), align=MIDDLE)
            is_main = not (number or self.lobby.runs)
            ui.button(
                button,
                words("main.start"),
                partial(self._set_out, name),
                keys=(*NUMBER_KEYS[number], *(ENTER_KEYS if is_main else ())),
                why_not=None if name in config.modes else words("mods.run_gone"),
                look=Look.MAIN if is_main else Look.PLAIN,
            )

    def _set_out(self, mode: str) -> None:
        config, home = self.lobby.tables(), self.lobby.home
        self._setting_out = SettingOut(config, config.modes[mode], home.profile if home else None)
        if self._setting_out.has_choice:
            self._turn_to("setting_out")
        else:
            self._start(mode, {})

    def _start(self, mode: str, options: dict[str, Any]) -> None:
        terms = {"mode": mode, "difficulty": self._terms.difficulty_in(self.lobby.tables())}
        self._page = None
        self.start_in_place_of(self._shown_run(mode)[0], partial(self.lobby.start, terms | options))

    def _buttons(self, ui: Ui) -> None:
        row = Rect(theme.MARGIN, 650, WHOLE.width - 2 * theme.MARGIN, 40)
        if self.lobby.runs:
            (place, row), latest = row.cut_left(240), self.lobby.runs[0]
            ui.button(
                place,
                words("main.resume", mode=_name_of(latest)),
                partial(self.lobby.resume, latest),
                keys=(key.ESCAPE, *ENTER_KEYS),
                look=Look.MAIN,
            )
        places = row.centred(8, 150)
        of_tutorials, of_talents, of_unlocks, of_history, of_mods, *of_pages, of_quit = places
        ui.button(
            of_tutorials,
            words("tutorial.title"),
            partial(self._turn_to, "tutorials"),
            keys=(key.L,),
            tip=words("tutorial.tip"),
        )
        self.mods_button(ui, of_mods)
        self.page_buttons(ui, of_pages)
        why_not = None if self.lobby.home else words("main.no_profile")
        tokens = figure(self.lobby.home.profile.tokens if self.lobby.home else 0)
        label = words("main.talents", tokens=tokens)
        for place, page, title, letter in (
            (of_talents, "talents", label, key.T),
            (of_unlocks, "unlocks", words("unlocks.title"), key.U),
            (of_history, "history", words("history.title"), key.H),
        ):
            turn, tip = partial(self._turn_to, page), words(f"{page}.tip")
            ui.button(place, title, turn, keys=(letter,), tip=tip, why_not=why_not)
        ui.button(of_quit, words("menu.quit"), self.lobby.leave, keys=(key.Q,))

    def _turn_to(self, page: str | None) -> None:
        self._page, self._page_pager = page, Pager()

    def _again(self, run: PastRun) -> None:
        self.seed, self._terms, self._page = run.seed, Terms(self, run.difficulty), None

    def _shown_run(self, mode: str) -> tuple[KeptRun | None, int, int]:
        """The run under way that a mode's card shows, which of them it is, and how many it has."""
        runs = [run for run in self.lobby.runs if run.mode == mode]
        index = self._turns[mode] % len(runs) if runs else 0
        return runs[index] if runs else None, index + 1, len(runs)

    def _show_reference(self, ui: Ui, close: Action) -> None:
        lobby = self.lobby
        self._reference.compose(ui, lobby.tables() if lobby.in_menu else lobby.screen.config, close)

    def _ask_to_teach(self, mode: str, game: str) -> None:
        self._page = None
        self.start_in_place_of(self._shown_run(mode)[0], partial(self._teach, mode, game))

    def _teach(self, mode: str, game: str) -> None:
        """Start a tutorial, at the easiest difficulty and with no talents."""
        config, seed, self.seed = self.lobby.tables(), self.seed, None
        easiest, rules = config.meta.difficulties[0], self.lobby.source.session.rules
        shut = locked(config, self.lobby.home.profile.history) if self.lobby.home else []
        run = new_run(rules, config, seed, mode=mode, difficulty=easiest.difficulty_id, locked=shut)
        self.lobby.play(run)
        self._coach = Coach(run, game)


def _name_of(run: KeptRun) -> str:
    return local(run.session.config.modes[run.mode].display_name)
