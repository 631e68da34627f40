"""A run on screen: the renderer as its session's last system, the pause menu and the outcome."""

from collections.abc import Callable

from arcade import key

from components.defense.battle import Battle
from components.run.progress import NodeResult, Outcome, Run
from config.schemas import Config
from config.words import words
from ecs.session import Session, Source
from ecs.world import World
from render import theme
from render.canvas import MIDDLE
from render.clock import Clock
from render.defense.view import BattleView
from render.rect import Rect
from render.ui import ENTER_KEYS, Action, Look, Ui
from systems.run.nodes import EnterNode


class RunScreen:
    def __init__(
        self,
        source: Source[Config],
        clock: Clock,
        *,
        watching: bool,
        again: Callable[[], None] | None,
        leave: Action,
    ) -> None:
        self._source, self.clock = source, clock
        self._watching, self._again, self._leave = watching, again, leave
        self._in_menu = False
        self._session: Session[Config] | None = None
        self._view: BattleView | None = None
        self._follow()

    def update(self, seconds: float) -> None:
        source = self._source
        due = 0 if self._in_menu else self.clock.ticks_due(seconds)
        last_tick = source.session.world.tick + due
        while source.session.world.tick < last_tick and source.advance():
            pass
        if source.session.world.tick < last_tick:
            self.clock.into_tick = 1.0  # nothing is moving, so show it where it is
        if view := self._follow():
            view.update(seconds)

    def compose(self, ui: Ui) -> None:
        ui.hotspot(None, self._toggle_menu, keys=(key.ESCAPE,))
        if view := self._follow():
            view.compose(ui, self._toggle_menu)
        if not view or self._source.session.world.has(NodeResult):
            self._outcome(ui)
        elif self._in_menu:
            self._menu(ui)

    def _follow(self) -> BattleView | None:
        """The view of the battle that there is now. A reload may have cleared the last away."""
        session = self._source.session
        if session is not self._session:
            self._session, self._in_menu = session, False
            session.observe(self._take_events)
        if not session.world.has(Battle):
            self._view = None
        elif not self._view or self._view.battle is not session.world.single(Battle):
            self._view = BattleView(session, self.clock, self._watching)
        return self._view

    def _take_events(self, world: World, config: Config) -> None:
        if view := self._follow():
            view.take_events()

    def _toggle_menu(self) -> None:
        self._in_menu = not self._in_menu

    def _menu(self, ui: Ui) -> None:
        title, area = ui.dialog(460, 420).cut_top(44)
        ui.canvas.text(words("menu.title"), title, theme.TITLE, align=MIDDLE)
        buttons, area = area.cut_bottom(theme.BUTTON_HEIGHT, gap=theme.MARGIN)
        lines = words("menu.keys").splitlines()
        for line, row in zip(lines, area.inset(24, 0).rows(len(lines), gap=0), strict=True):
            keys, _, meaning = line.partition(": ")
            left, right = row.cut_left(130)
            ui.canvas.text(keys, left, theme.SMALL_BOLD)
            ui.canvas.text(meaning, right, theme.SMALL, theme.MUTED)
        self._choices(ui, buttons, words("menu.resume"), self._toggle_menu, (key.ESCAPE,))

    def _outcome(self, ui: Ui) -> None:
        session = self._source.session
        world, run = session.world, session.world.single(Run)
        result = world.single(NodeResult).outcome if world.has(NodeResult) else Outcome.WON
        title, area = ui.dialog(460, 250).cut_top(44, gap=theme.MARGIN)
        colour = theme.ACCENT if result is Outcome.WON else theme.DANGER
        ui.canvas.text(words(f"outcome.{result}"), title, theme.TITLE, colour, MIDDLE)
        if self._view:
            area = ui.paragraph(self._view.summary(), area, theme.BODY, theme.TEXT, MIDDLE)
        seed = words("outcome.seed", seed=session.world.rng.master_seed)
        ui.paragraph(seed, area.inset(0, theme.GAP), align=MIDDLE)
        buttons, _ = area.cut_bottom(theme.BUTTON_HEIGHT)
        if not (run.outcome or self._watching):
            self._choices(ui, buttons, words("outcome.next"), lambda: session.send(EnterNode()))
        elif self._again:
            self._choices(ui, buttons, words("outcome.again"), self._again)
        else:
            keys = (key.Q, key.ESCAPE, *ENTER_KEYS)
            ui.button(buttons, words("menu.quit"), self._leave, keys=keys, look=Look.MAIN)

    def _choices(
        self, ui: Ui, area: Rect, label: str, action: Action, keys: tuple[int, ...] = ()
    ) -> None:
        left, right = area.columns(2)
        ui.button(left, words("menu.quit"), self._leave, keys=(key.Q,))
        ui.button(right, label, action, keys=(*keys, *ENTER_KEYS), look=Look.MAIN)
