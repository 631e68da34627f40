"""Our run on screen: a game's view, or one of the screens between nodes."""

from functools import lru_cache

from components.run.hero import Vitals
from components.run.progress import NodeResult, Run
from config.schemas import Config
from config.schemas.run.features import Feature
from config.schemas.run.run_abilities import RUN
from ecs.game import Outcome
from ecs.playback import Playback
from render.api import Screen, Ui, sound, words
from render.run.crossroads import crossroads
from render.run.event import EventScreen
from render.run.frame import top_bar
from render.run.games import View, games
from render.run.map import NodeMap
from render.run.seat import Seat
from render.run.shop import ShopScreen
from render.run.spoils import SpoilsScreen
from render.run.summary import Earnings, earnings_of, summary, way_back, ways_on
from render.run.wording import ability_lines
from render.run.workshop.screen import Workshop
from systems.run.abilities.actions import AbilityActed
from systems.run.forge import crafts_here
from systems.run.seeking import seek_node
from systems.run.stages import WITH_WORKSHOP, Stage, is_of_this_node, stage_of
from systems.setting import mode_row, theme_of

_RESULTS = (Stage.SPOILS, Stage.OVER)


class RunScreen(Screen[Config]):
    switches = ("hide_tips", *(name for game in games().values() for name in game.switches))
    _view: View | None = None
    _state: object = None
    """The component that the view was made for."""
    _workshop: Workshop | None = None
    _ended_seconds = 0.0

    def begin(self) -> None:
        seat = self._seat = Seat(self.session, self.watching)
        self._map = NodeMap(seat, self._toggle_workshop)
        self._event, self._spoils = EventScreen(seat), SpoilsScreen(seat)
        self._shop = lru_cache(maxsize=1)(lambda node: ShopScreen(seat, self._toggle_workshop))
        self.clock.paused, self._usual_speed = False, self.clock.speed

    def update(self, seconds: float) -> None:
        self._ended_seconds = (self._ended_seconds + seconds) * self._shows_summary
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
        if self._shows_summary:
            return
        view, seat = self._follow(), self._seat
        stage = Stage.GAME if self.lingers else stage_of(seat.world)
        cleared, is_result = seat.world.single(Run).nodes_cleared, stage in _RESULTS
        ui.scene(stage, cleared, sudden=is_result)
        if stage not in WITH_WORKSHOP:
            self._workshop = None
        if view:
            view.compose(ui, self.toggle_pause)
        else:
            hp = None if self._workshop else seat.world.single(Vitals).hp
            top_bar(ui, seat, self.toggle_pause, hp)
        match stage:
            case _ if self._workshop:
                self._workshop.compose(ui)
            case Stage.MAP:
                self._map.compose(ui)
            case Stage.EVENT:
                self._event.compose(ui)
            case Stage.SHOP | Stage.FORGE:
                self._shop(cleared).compose(ui)
            case Stage.CROSSROADS:
                crossroads(ui, seat)
            case Stage.SPOILS:
                self._spoils.compose(ui, self.toggle_pause)

    def compose_controls(self, ui: Ui) -> None:
        """Each of our screens has its own."""

    def compose_ending(self, ui: Ui) -> None:
        lobby, earnings = self.lobby, Earnings()
        if not self._shows_summary:
            way_back(ui, self.toggle_pause)
            return
        if isinstance(self.source, Playback) and not self.source.shows_recorded_state:
            earnings = Earnings(words("replay.not_the_ending"))
        elif lobby.credit:
            profile = lobby.home.profile if lobby.home else None
            earnings = earnings_of(self.config, lobby.credit, profile)
        ui.scene("summary", sudden=True)
        foot = summary(ui, self._seat, earnings, self._ended_seconds)
        ways_on(ui, foot, lobby, self.toggle_pause if self._view else None)

    @property
    def _shows_summary(self) -> bool:
        """Once the run is over, the pause menu's place is taken by a look at the last game."""
        looks_back = self._follow() and self.in_pause_menu
        return bool(self.session.outcome) and not (self.lingers or looks_back)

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
        if self.world.in_node:
            return words(f"menu.{self.world.game}_keys")
        return "\n".join(words(f"run_keys.{each}") for each in self._key_groups())

    def _key_groups(self) -> list[str]:
        """Those of the keys that do something on the screen that is showing."""
        world, stage = self.world, stage_of(self.world)
        mode, in_workshop = mode_row(world, self.config), self._workshop is not None
        is_visit = stage in (Stage.SHOP, Stage.FORGE, Stage.EVENT) and not in_workshop
        groups = {
            "focus": True,
            "choose": not (in_workshop or stage is Stage.FORGE),
            "workshop": mode.has_battles and stage in WITH_WORKSHOP,
            "benches": in_workshop,
            "accessories": in_workshop and mode.allows(Feature.ACCESSORIES),
            "pages": is_visit and stage is not Stage.EVENT and mode.sells_parts,
            "trading": is_visit and stage is Stage.SHOP and mode.allows(Feature.TRADING),
            "forge": is_visit and bool(crafts_here(world, self.config)),
            "leave": is_visit,
            "window": True,
        }
        return [name for name in groups if groups[name]]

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
            if self._view and not self.watching:  # a player's haste ends with its node
                self.clock.speed = self._usual_speed
            self._view = None
        elif not self._view or self._state is not world.single(game.state):
            self._state = world.single(game.state)
            self._view = game.view(self.session, self.clock, self.watching)
        return self._view

    def _toggle_workshop(self) -> None:
        self._workshop = (
            None if self._workshop else Workshop(self._seat, self._toggle_workshop, self._map.lane)
        )
