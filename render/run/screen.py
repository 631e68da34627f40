"""A run on screen: the renderer as its session's last system, and which screen is shown."""

from arcade import key

from components.run.hero import Vitals
from components.run.progress import NodeResult, Run
from config.engine.player.settings import SETTINGS
from config.schemas import Config
from ecs.game import Outcome, Pacing
from ecs.session import Source
from ecs.world import World
from render.engine import sound
from render.engine.clock import LONGEST_FRAME_SECONDS, Clock
from render.engine.widgets.pager import Pager
from render.engine.widgets.ui import Action, Ui
from render.menu.pages import Pages
from render.run.crossroads import crossroads
from render.run.event import EventScreen
from render.run.frame import top_bar
from render.run.games import (
    View,
    games,
)
from render.run.map import NodeMap
from render.run.pause import pause_menu
from render.run.seat import Seat
from render.run.shop import ShopScreen, forge
from render.run.spoils import SpoilsScreen
from render.run.summary import summary
from render.run.workshop import Workshop
from systems.run.stages import Stage, is_of_this_node, stage_of

_RESULTS = (Stage.SPOILS, Stage.OVER)
_SECONDS_PER_COMMAND = {Pacing.UNTIMED: 1.0, Pacing.TURN_BASED: 0.4}
"""Where a bot or a replay would otherwise be too quick to follow."""
_AFTERMATH_SECONDS = 1.0
"""From a battle's end to its result, so that the player sees how it ended."""


class RunScreen:
    def __init__(
        self,
        source: Source[Config],
        clock: Clock,
        *,
        watching: bool,
        to_menu: Action | None,
        leave: Action,
        pages: Pages | None = None,
    ) -> None:
        self._source, self.clock = source, clock
        self._to_menu, self._leave = to_menu, leave
        self._pages = pages or Pages()
        self._view: View | None = None
        self._state: object = None
        """The component that the view was made for."""
        self._waited_seconds = self._aftermath_seconds = 0.0
        self.held = False
        """Nothing moves, and no menu shows."""
        self.muted = False
        """While a replay is being wound on."""
        self._announced: object = None
        self.remark = ""
        """For the summary."""
        self._sit_down(Seat(source.session, watching))

    def update(self, seconds: float) -> None:
        if self._paused or self.held:
            return
        pacing, busy = self._source.session.pacing, self._view and self._view.busy
        if pacing is not Pacing.UNTIMED or busy:
            self._aftermath_seconds = _AFTERMATH_SECONDS * (not self._seat.watching)
        if pacing is Pacing.REAL_TIME:
            self._run_ticks(
                self.clock.ticks_due(seconds, self._view.tick_speed if self._view else None)
            )
        elif not busy:
            self.clock.paused, self.clock.into_tick = False, 1.0
            self._aftermath_seconds -= seconds
            self._waited_seconds += min(seconds, LONGEST_FRAME_SECONDS) * self.clock.speed
            if self._waited_seconds >= _SECONDS_PER_COMMAND[pacing]:
                self._waited_seconds = 0.0
                self._source.advance()
        if view := self._follow():
            view.update(seconds * SETTINGS.animation_percent / 100)
        world = self._seat.world
        result = world.single(NodeResult) if world.has(NodeResult) else None
        if result and result is not self._announced and not (view and view.busy):
            self._announced = result
            sound.play(sound.WON if result.outcome is Outcome.WON else sound.LOST)

    def compose(self, ui: Ui) -> None:
        view, seat = self._follow(), self._seat
        lingers = view and (
            self._aftermath_seconds > 0
            or (view.busy and not (self._seat.watching and self._source.finished))
        )
        stage = Stage.GAME if lingers else stage_of(seat.world)
        cleared, is_result = seat.world.single(Run).nodes_cleared, stage in _RESULTS
        ui.scene(stage, cleared, sudden=is_result)
        ui.hotspot(None, self._toggle_pause, keys=(key.ESCAPE,))
        if view:
            view.compose(ui, self._toggle_pause)
        else:
            top_bar(
                ui,
                seat,
                self._toggle_pause,
                None if self._workshop else seat.world.single(Vitals).hp,
            )
        match stage:
            case Stage.MAP if self._workshop:
                self._workshop.compose(ui)
            case Stage.MAP:
                self._map.compose(ui)
            case Stage.EVENT:
                self._event.compose(ui)
            case Stage.SHOP:
                self._shop.compose(ui)
            case Stage.FORGE:
                forge(ui, seat, self._pager)
            case Stage.CROSSROADS:
                crossroads(ui, seat)
            case Stage.SPOILS:
                self._spoils.compose(ui, self._toggle_pause)
            case Stage.OVER if not (view and self._paused):  # "paused" there looks behind it
                summary(
                    ui,
                    seat,
                    self._toggle_pause if view else None,
                    self._to_menu,
                    self._leave,
                    self.remark,
                )
        if seat.watching:  # a watcher's controls stay where they are until the end
            ui.scene("watching", stage is Stage.OVER, self._paused, alone=True)
        if self._paused and stage is not Stage.OVER:
            pause_menu(
                ui, seat.world.game, self._pages, self._toggle_pause, self._to_menu, self._leave
            )

    def pause(self) -> None:
        """Stop whatever runs in real time, because the player has turned to another window."""
        is_running = self._source.session.pacing is Pacing.REAL_TIME and not self._seat.watching
        if is_running and (view := self._follow()):
            view.pause(self._open_menu)

    @property
    def is_covered(self) -> bool:
        return self._paused

    def _run_ticks(self, due: int) -> None:
        source, session = self._source, self._source.session
        last_tick = session.world.tick + due
        while session.world.tick < last_tick:
            if session.pacing is not Pacing.REAL_TIME or not source.advance():
                self.clock.into_tick = 1.0  # nothing is moving, so show it where it is
                return

    def _sit_down(self, seat: Seat) -> None:
        self._seat, self._paused, self._event = seat, False, EventScreen(seat)
        self._map, self._shop = NodeMap(seat, self._toggle_workshop), ShopScreen(seat)
        self._spoils, self._pager = SpoilsScreen(seat), Pager()
        self._workshop: Workshop | None = None
        seat.session.observe(self._take_events)

    def _follow(self) -> View | None:
        """The view of the game that is on, or that has just ended."""
        if self._source.session is not self._seat.session:
            self._sit_down(Seat(self._source.session, self._seat.watching))
        world = self._seat.world
        game = games().get(world.node or "")  # a reload may have cleared it away
        if not (game and is_of_this_node(world, self._seat.config)):
            self._view = None
        elif not self._view or self._state is not world.single(game.state):
            self._state = world.single(game.state)
            self._view = game.view(self._seat.session, self.clock, self._seat.watching)
        return self._view

    def _take_events(self, world: World, config: Config) -> None:
        if not self.muted and (view := self._follow()):
            sounds = games()[world.node or ""].sounds
            for kind in world.events.kinds():
                if kind in sounds:
                    sound.play(sounds[kind])
            view.take_events()

    def _open_menu(self) -> None:
        self._paused = True

    def _toggle_pause(self) -> None:
        self._paused = not self._paused

    def _toggle_workshop(self) -> None:
        self._workshop = (
            None if self._workshop else Workshop(self._seat, self._toggle_workshop, self._map.lane)
        )
