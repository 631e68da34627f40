"""The first screen: the modes to choose from, over whatever the games parade behind them."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from arcade import key

from config.engine.player.figures import figure
from config.engine.player.settings import SETTINGS
from config.engine.player.words import local, tell, words
from config.schemas import Config
from ecs.storage.autosave import KeptRun
from ecs.storage.home import Home
from render.engine.drawing import icons, theme
from render.engine.drawing.canvas import MIDDLE, WHOLE
from render.engine.drawing.rect import Rect
from render.engine.widgets.pager import Pager
from render.engine.widgets.ui import ENTER_KEYS, NUMBER_KEYS, Action, Look, Ui
from render.menu.cards import mode_card, run_under_way
from render.menu.pages import Pages
from render.menu.profile import history, talents
from render.menu.terms import Terms
from render.menu.tutorial import tutorial_modes
from render.run.games import games
from systems.profile import PastRun
from systems.run.starting import StartRun

_MOST_MODES = 5


class Doors(NamedTuple):
    """What the menu can lead to."""

    start: Callable[[StartRun, int | None], None]
    runs: list[KeptRun]
    """Those under way, the latest first."""
    resume: Callable[[KeptRun], None]
    give_up: Callable[[KeptRun], None]
    watch: Callable[[Ui, Path], None]
    teach: Callable[[str, str], None]
    """Starts a mode, with the coach of a game."""
    pages: Pages
    leave: Action


class MainMenu:
    def __init__(self, home: Home | None, terms: Terms) -> None:
        self._home, self.terms, self._seconds = home, terms, 0.0
        self._pager, self._page_pager = Pager(), Pager()
        self._page: str | None = None
        self._asked: tuple[KeptRun, Action] | None = None
        """A run under way, and what starts the new one that would replace it."""
        self._turns = Counter[str]()
        """For each mode, how often its card has been turned to the next of its runs."""

    def update(self, seconds: float) -> None:
        self._seconds += seconds * (not SETTINGS.reduced_motion)

    def compose(self, ui: Ui, config: Config, doors: Doors) -> None:
        canvas, home = ui.canvas, self._home
        for game in games().values():
            if game.parade:
                game.parade(canvas, config, self._seconds)
        icons.emblem(canvas, WHOLE.x, 140, 120)
        canvas.text(words("window.title"), Rect(0, 214, WHOLE.width, 48), theme.TITLE, align=MIDDLE)
        line = Rect(0, 262, WHOLE.width, 28)
        canvas.text(words("main.choose"), line, theme.BODY, theme.MUTED, MIDDLE)
        self._modes(ui, config, doors)
        self.terms.compose(ui, Rect(0, 552, WHOLE.width, 36), config)
        self._buttons(ui, config, doors)
        trouble = Rect(theme.MARGIN, 664, WHOLE.width - 2 * theme.MARGIN, 44)
        ui.paragraph(
            ui.notice or (tell(home.trouble) if home else ""),
            trouble,
            colour=theme.DANGER,
            align=MIDDLE,
        )
        self.terms.compose_keypad(ui)
        if home and self._page == "talents":
            talents(ui, config, home, self._page_pager, partial(self._turn_to, None))
        elif home and self._page == "history":
            history(
                ui,
                config,
                home,
                self._page_pager,
                partial(self._turn_to, None),
                doors.watch,
                self._again,
            )
        elif self._page == "tutorials":
            self._tutorials(ui, config, doors)
        if self._asked:
            self._confirm(ui, doors, *self._asked)

    def _modes(self, ui: Ui, config: Config, doors: Doors) -> None:
        def start(mode: str) -> None:
            talents = self._home.profile.terms(config)["talents"] if self._home else ()
            doors.start(StartRun(mode, self.terms.difficulty_in(config), talents), self.terms.seed)

        modes, shelf = list(config.modes.values()), Rect(theme.MARGIN, 326, WHOLE.width - 32, 210)
        places = shelf.centred(min(len(modes), _MOST_MODES), 340, 12)
        header = shelf._replace(top=shelf.top - 36, height=28)
        difficulty = self.terms.difficulty_in(config) or config.meta.usual_difficulty
        for number, (mode, place) in enumerate(self._pager.lay_out(ui, modes, places, header)):
            name = mode.mode_id
            best = self._home.profile.bests.get((name, difficulty)) if self._home else None
            button, area = mode_card(ui, place, mode, best)
            run, which, count = self._shown_run(doors, name)
            if run:
                run_under_way(ui, area, run, which, count, partial(self._turns.update, [name]))
                left, button = button.columns(2, gap=6)
                resume = partial(doors.resume, run)
                ui.button(left, words("main.continue"), resume, look=Look.CHOSEN)
            else:
                ui.paragraph(local(mode.description), area.inset(-10, -4), align=MIDDLE)
            is_main = not (number or doors.runs)
            ui.button(
                button,
                words("main.start"),
                partial(self._begin, doors, name, partial(start, name)),
                keys=(*NUMBER_KEYS[number], *(ENTER_KEYS if is_main else ())),
                look=Look.MAIN if is_main else Look.PLAIN,
            )

    def _buttons(self, ui: Ui, config: Config, doors: Doors) -> None:
        row = Rect(theme.MARGIN, 612, WHOLE.width - 2 * theme.MARGIN, 40)
        if doors.runs:
            (place, row), latest = row.cut_left(240), doors.runs[0]
            ui.button(
                place,
                words("main.resume", mode=_name_of(latest)),
                partial(doors.resume, latest),
                keys=(key.ESCAPE, *ENTER_KEYS),
                look=Look.MAIN,
            )
        places = row.centred(6, 190)
        of_tutorials, of_talents, of_history, of_reference, of_settings, of_quit = places
        ui.button(
            of_tutorials,
            words("tutorial.title"),
            partial(self._turn_to, "tutorials"),
            keys=(key.L,),
            tip=words("tutorial.tip"),
        )
        doors.pages.buttons(ui, of_reference, of_settings)
        why_not = None if self._home else words("main.no_profile")
        tokens = figure(self._home.profile.tokens if self._home else 0)
        label = words("main.talents", tokens=tokens)
        ui.button(
            of_talents, label, partial(self._turn_to, "talents"), keys=(key.T,), why_not=why_not
        )
        ui.button(
            of_history,
            words("history.title"),
            partial(self._turn_to, "history"),
            keys=(key.H,),
            why_not=why_not,
        )
        ui.button(of_quit, words("menu.quit"), doors.leave, keys=(key.Q,))

    def _tutorials(self, ui: Ui, config: Config, doors: Doors) -> None:
        def teach(mode: str, game: str) -> None:
            self._page = None
            self._begin(doors, mode, partial(doors.teach, mode, game))

        title, area = ui.dialog(760, 250).cut_top(44, gap=0)
        ui.canvas.text(words("tutorial.title"), title, theme.TITLE, align=MIDDLE)
        about, area = area.cut_top(44)
        ui.paragraph(words("tutorial.about"), about, theme.BODY, theme.MUTED, MIDDLE)
        back, area = area.cut_bottom(theme.BUTTON_HEIGHT, gap=14)
        courses = tutorial_modes(config)
        for number, (game, place) in enumerate(
            zip(courses, area.centred(len(courses), 230), strict=True)
        ):
            label = local(config.modes[courses[game]].display_name)
            ui.button(
                place,
                label,
                partial(teach, courses[game], game),
                keys=NUMBER_KEYS[number],
                look=Look.OUTLINED,
            )
        ui.button(
            back.centred(1, 160)[0],
            words("event.back"),
            partial(self._turn_to, None),
            keys=(key.ESCAPE,),
        )

    def _turn_to(self, page: str | None) -> None:
        self._page, self._page_pager = page, Pager()

    def _again(self, run: PastRun) -> None:
        self.terms, self._page = Terms(run.seed, run.difficulty), None

    def _shown_run(self, doors: Doors, mode: str) -> tuple[KeptRun | None, int, int]:
        """The run under way that a mode's card shows, which of them it is, and how many it has."""
        runs = [run for run in doors.runs if run.mode == mode]
        index = self._turns[mode] % len(runs) if runs else 0
        return runs[index] if runs else None, index + 1, len(runs)

    def _begin(self, doors: Doors, mode: str, start: Action) -> None:
        """Ask first if it would replace a run."""
        if run := self._shown_run(doors, mode)[0]:
            self._asked = run, start
        else:
            start()

    def _confirm(self, ui: Ui, doors: Doors, run: KeptRun, start: Action) -> None:
        def keep() -> None:
            self._asked = None

        def give_up() -> None:
            keep()
            doors.give_up(run)
            start()

        buttons, text = ui.dialog(460, 170).cut_bottom(theme.BUTTON_HEIGHT)
        question = words("main.replaces", mode=_name_of(run))
        ui.paragraph(question, text, theme.BODY, theme.TEXT, MIDDLE)
        left, right = buttons.columns(2)
        ui.button(left, words("main.give_up"), give_up)
        ui.button(right, words("main.keep"), keep, keys=(key.ESCAPE, *ENTER_KEYS), look=Look.MAIN)


def _name_of(run: KeptRun) -> str:
    return local(run.session.config.modes[run.mode].display_name)
