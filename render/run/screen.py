"""Our run on screen: a game's view, or one of the screens between nodes."""

from components.run.hero import Vitals
from components.run.progress import NodeResult, Run
from config.schemas import Config
from config.schemas.run.run_abilities import RUN
from ecs.game import Outcome
from ecs.playback import Playback
from render.api import Pager, Screen, Ui, figure, sound, words
from render.run.crossroads import crossroads
from render.run.event import EventScreen
from render.run.frame import top_bar
from render.run.games import View, games
from render.run.map import NodeMap
from render.run.seat import Seat
from render.run.shop import ShopScreen, forge
from render.run.spoils import SpoilsScreen
from render.run.summary import summary, unlocked_by_last
from render.run.wording import ability_lines
from render.run.workshop.screen import Workshop
from systems.games import seek_node
from systems.run.abilities.actions import AbilityActed
from systems.run.stages import Stage, is_of_this_node, stage_of
from systems.setting import mode_row, theme_of

_RESULTS = (Stage.SPOILS, Stage.OVER)


class RunScreen(Screen[Config]):
    switches = tuple(name for game in games().values() for name in game.switches)
    _view: View | None = None
    _state: object = None
    """The component that the view was made for."""
    _workshop: Workshop | None = None

    def begin(self) -> None:
        seat = self._seat = Seat(self.session, self.watching)
        self._map, self._shop = NodeMap(seat, self._toggle_workshop), ShopScreen(seat)
        self._event, self._spoils, self._pager = EventScreen(seat), SpoilsScreen(seat), Pager()
        self.clock.paused = False

    def update(self, seconds: float) -> None:
        if view := self._follow():
            view.update(seconds)

    def take_events(self) -> None:
        if acted := dict.fromkeys(each.ability_id for each in self.world.events.of(AbilityActed)):
            rows = (self.config.run_ability[name] for name in acted)
            self.ui.inform(" ".join(ability_lines(self.config, rows, RUN)))
        if view := self._follow():
            sounds = games()[self.world.node or ""].sounds
            for kind in self.world.events.kinds():
                if kind in sounds:
                    sound.play(sounds[kind])
            view.take_events()

    def compose(self, ui: Ui) -> None:
        view, seat = self._follow(), self._seat
        stage = Stage.GAME if self.lingers else stage_of(seat.world)
        cleared, is_result = seat.world.single(Run).nodes_cleared, stage in _RESULTS
        ui.scene(stage, cleared, sudden=is_result)
        if view:
            view.compose(ui, self.toggle_pause)
        else:
            hp = None if self._workshop else seat.world.single(Vitals).hp
            top_bar(ui, seat, self.toggle_pause, hp)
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
                self._spoils.compose(ui, self.toggle_pause)

    def compose_controls(self, ui: Ui) -> None:
        """Each of our screens has its own."""

    def compose_ending(self, ui: Ui) -> None:
        lobby, remark, news = self.lobby, "", []
        if self._view and self.in_pause_menu:  # which here looks behind the summary
            return
        if isinstance(self.source, Playback) and not self.source.shows_recorded_state:
            remark = words("replay.not_the_ending")
        elif lobby.credit:
            tokens, name = figure(lobby.credit.tokens), self.config.meta.token_name
            remark = words("summary.tokens", tokens=tokens, name=name)
            history = lobby.home.profile.history if lobby.home else []
            if lobby.credit in history:  # another window may have ended a run since
                news = unlocked_by_last(self.config, history[: history.index(lobby.credit) + 1])
        look_back = self.toggle_pause if self._view else None
        to_menu = lobby.to_menu if lobby.has_menu else None
        summary(ui, self._seat, look_back, to_menu, lobby.leave, remark, news)

    @property
    def busy(self) -> bool:
        return bool(self._view and self._view.busy)

    @property
    def lingers(self) -> bool:
        return bool(self._follow()) and super().lingers

    @property
    def song(self) -> sound.Song | None:
        """Between nodes, the mode's first game gives the song. A lost run falls silent."""
        world, config = self.world, self.config
        if not world.has(Run) or (self.session.outcome is Outcome.LOST and not self.busy):
            return None
        of_mode = (kind.game for kind in mode_row(world, config).kinds if kind.game)
        name = (is_of_this_node(world, config) and world.node) or next(of_mode, None)
        return games()[name].song(theme_of(world, config)) if name else None

    @property
    def danger(self) -> float:
        return view.danger if (view := self._follow()) else 0.0

    def list_keys(self) -> str:
        return words(f"menu.{self.world.game}_keys")

    def lose_focus(self) -> None:
        if view := self._follow():
            view.pause(lambda: setattr(self, "in_pause_menu", True))

    def wait_for_player(self) -> None:
        """Only a battle that has come back from its autosave waits."""
        if not self._view:
            super().wait_for_player()

    def tick_speed(self) -> float | None:
        return self._view.tick_speed if self._view else None

    @property
    def is_idle(self) -> bool:
        return bool(self._view and self._view.is_idle)

    def latest_result(self) -> NodeResult | None:
        return self.world.single(NodeResult) if self.world.has(NodeResult) else None

    def chapter(self) -> tuple[int, str]:
        cleared = self.world.single(Run).nodes_cleared
        length = mode_row(self.world, self.config).length
        return cleared, words("map.place", node=min(cleared + 1, length), nodes=length)

    def wind(self, playback: Playback[Config], chapter: int) -> None:
        seek_node(playback, chapter)

    def _follow(self) -> View | None:
        """The view of the game that is on, or that has just ended."""
        world = self.world
        game = games().get(world.node or "")  # a reload may have cleared it away
        if not (game and is_of_this_node(world, self.config)):
            self._view = None
        elif not self._view or self._state is not world.single(game.state):
            self._state = world.single(game.state)
            self._view = game.view(self.session, self.clock, self.watching)
        return self._view

    def _toggle_workshop(self) -> None:
        self._workshop = (
            None if self._workshop else Workshop(self._seat, self._toggle_workshop, self._map.lane)
        )
