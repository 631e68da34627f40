"""The plain main menu. A product that wants more gives a subclass as its `menu`."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from arcade import key

from config.engine.player.words import tell, words
from ecs.runs import terms_of
from ecs.storage.autosave import KeptRun
from render.engine.dialogs import name_of
from render.engine.drawing import icons, theme
from render.engine.drawing.canvas import MIDDLE, WHOLE
from render.engine.drawing.rect import Rect
from render.engine.mods import ModsPage
from render.engine.settings import settings_page
from render.engine.sound import Song
from render.engine.widgets.keys import ENTER_KEYS
from render.engine.widgets.pager import Pager
from render.engine.widgets.ui import Action, Look, Ui

if TYPE_CHECKING:
    from render.engine.lobby import Lobby

_MOST_MODES = 5


class Menu:
    def __init__(self, lobby: "Lobby") -> None:
        self.lobby, self.pager = lobby, Pager()
        self.seed: int | None = None
        """The seed of the next run, or None for a random one."""
        self.pages: dict[str, tuple[int, Callable[[Ui, Action], None]]] = {
            "settings": (key.O, settings_page)
        }
        """The pages that open from the pause menu too, each with its key."""
        self._open_page: Callable[[Ui, Action], None] | None = None
        self._mods = ModsPage(lobby.installed, lobby.follow_mods) if lobby.installed else None
        self._asked: tuple[KeptRun, Action] | None = None
        """A run under way, and what starts the new one that would replace it."""

    @property
    def is_needed(self) -> bool:
        """Whether the window opens on it, rather than going straight into play."""
        can_continue = bool(self.lobby.runs) and not self.lobby.is_unattended
        return can_continue or len(self._modes()) > 1

    @property
    def song(self) -> Song | None:
        return self.lobby.screen.song

    def update(self, seconds: float) -> None:
        """Called in each frame that shows it."""

    def update_on_top(self, seconds: float) -> None:
        """Called in each frame that shows a run instead, for what it lays over that."""

    def keep(self) -> None:
        """Called on each return to the menu and on leaving, to write whatever it remembers."""

    def compose(self, ui: Ui) -> None:
        lobby, runs, modes = self.lobby, self.lobby.runs, self._modes()
        icons.emblem(ui.canvas, WHOLE.x, 140, 120)
        title = Rect(0, 214, WHOLE.width, 48)
        ui.canvas.text(words("window.title"), title, theme.TITLE, align=MIDDLE)
        self.compose_trouble(ui, Rect(theme.MARGIN, 664, WHOLE.width - 2 * theme.MARGIN, 44))
        *rows, of_settings, of_mods, of_quit = Rect(WHOLE.x - 140, 330, 280, 268).rows(5, gap=12)
        if runs:
            resume = partial(lobby.resume, runs[0])
            ui.button(rows[0], words("main.continue"), resume, keys=ENTER_KEYS, look=Look.MAIN)
        shelf = Rect.around(WHOLE.x, rows[1].y, 1200, rows[1].height)
        places = shelf.centred(min(len(modes), _MOST_MODES), 280)
        for mode, place in self.pager.lay_out(ui, modes, places, shelf._replace(top=rows[0].top)):
            start = partial(lobby.start, terms_of(lobby.screen.session) | {"mode": mode})
            rival = next((run for run in runs if run.mode == mode), None)
            is_main = not runs and place == places[0]
            ui.button(
                place,
                name_of("mode", mode) if mode else words("main.start"),
                partial(self.start_in_place_of, rival, start),
                keys=(key.N,) * (place == places[0]) + ENTER_KEYS * is_main,
                look=Look.MAIN if is_main else Look.PLAIN,
            )
        self.page_buttons(ui, [of_settings])
        self.mods_button(ui, of_mods)
        ui.button(of_quit, words("menu.quit"), lobby.leave, keys=(key.Q,))

    def compose_trouble(self, ui: Ui, area: Rect) -> None:
        """Show any refusal, or trouble with the player's files. Its tooltip has the whole text."""
        home = self.lobby.home
        if trouble := ui.notice or (tell(home.trouble) if home else ""):
            ui.paragraph(trouble, area, colour=theme.DANGER, align=MIDDLE)
            ui.hotspot(area, tip=trouble)

    def compose_on_top(self, ui: Ui) -> None:
        """Draw what lies over the menu or a run: an open page, or a question."""
        if self._open_page:
            self._open_page(ui, partial(self._open, None))
        if self._asked:
            self._confirm(ui, *self._asked)

    def page_buttons(self, ui: Ui, places: list[Rect]) -> None:
        for (name, (letter, page)), place in zip(self.pages.items(), places, strict=True):
            label, tip = words(f"{name}.title"), words(f"{name}.tip")
            ui.button(place, label, partial(self._open, page), keys=(letter,), tip=tip)

    def mods_button(self, ui: Ui, place: Rect) -> None:
        """Draw the button that opens the mods, which says how many a new run gets."""
        count = len(self.lobby.tables().applied_mods)
        ui.button(
            place,
            words("mods.counted", count=count) if count else words("mods.title"),
            partial(self._open, self._mods.compose if self._mods else None),
            keys=(key.M,),
            tip=words("mods.tip"),
            why_not=None if self._mods else words("mods.not_in_debug"),
        )

    def start_in_place_of(self, run: KeptRun | None, start: Action) -> None:
        """Call `start`, but ask the player first if that would give up a run."""
        if run:
            self._asked = run, start
        else:
            start()

    def question_about(self, run: KeptRun) -> str:
        return words("main.replaces_run")

    def _modes(self) -> list[Any]:
        """The names of the modes. A product that has no modes gets a list of one None."""
        modes = self.lobby.source.session.rules.modes
        choice = modes.choices(self.lobby.tables()).get("mode") if modes else None
        return list(choice.names) if choice else [None]

    def _open(self, page: Callable[[Ui, Action], None] | None) -> None:
        self._open_page = page

    def _confirm(self, ui: Ui, run: KeptRun, start: Action) -> None:
        def keep() -> None:
            self._asked = None

        def give_up() -> None:
            keep()
            self.lobby.give_up(run)
            start()

        buttons, text = ui.dialog(460, 170).cut_bottom(theme.BUTTON_HEIGHT)
        question = self.question_about(run)
        is_short = ui.canvas.width_of(question, theme.BODY) <= text.width
        ui.paragraph(question, text.inset(0, 16 * is_short), theme.BODY, theme.TEXT, MIDDLE)
        left, right = buttons.columns(2)
        ui.button(left, words("main.give_up"), give_up)
        ui.button(right, words("main.keep"), keep, keys=(key.ESCAPE, *ENTER_KEYS), look=Look.MAIN)
