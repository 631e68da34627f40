"""`Screen`: a run in the window. It keeps the time, and a product's subclass draws the game."""

from abc import ABC, abstractmethod
from types import FunctionType
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from arcade import key

from config.engine.player.settings import SETTINGS
from config.engine.player.words import explain, words
from ecs.game import C, Outcome, Pacing
from ecs.playback import Playback
from ecs.session import Source
from ecs.world import World
from render.engine import dialogs, sound
from render.engine.clock import LONGEST_FRAME_SECONDS, Clock
from render.engine.drawing.particles import Particles
from render.engine.watch_bar import watch_bar
from render.engine.widgets.ui import Ui

if TYPE_CHECKING:
    from render.engine.lobby import Lobby

_SECONDS_PER_COMMAND = {Pacing.UNTIMED: 1.0, Pacing.TURN_BASED: 0.4}
"""The wait between commands, where a bot or a replay would be too quick to follow."""
_AFTERMATH_SECONDS = 1.0
"""The wait between a game's end and its result, so that the player sees how it ended."""
_CHAPTER_SECONDS = 10
_MOST_IDLE_TICKS = 300
"""The most ticks that a replay skips in one frame."""


class Screen(ABC, Generic[C]):
    """Each run gets a new one. A subclass must write `compose`, and may leave out all the rest."""

    switches: ClassVar[tuple[str, ...]] = ()
    """The product's own settings, each on or off, which `SETTINGS.is_on` tells."""

    def __init_subclass__(cls) -> None:
        """A forgotten `@property` would otherwise show only later, such as in the sound thread."""
        super().__init_subclass__()
        for name, member in vars(cls).items():
            if isinstance(member, FunctionType) and isinstance(vars(Screen).get(name), property):
                raise TypeError(f"{cls.__name__}.{name} must be a property; put @property above it")

    def __init__(self, lobby: "Lobby", source: Source[C], speed: int, watching: bool) -> None:
        self.lobby, self.ui, self.source, self.session = lobby, lobby.ui, source, source.session
        self.watching = watching
        """Whether a bot or a replay is playing."""
        self.clock = Clock(speed, ticks_per_second=self.session.rules.ticks_per_second)
        self.particles = Particles()
        self.in_pause_menu = False
        self.on_hold = False
        """A watcher's pause, in which nothing moves and no menu shows."""
        self._is_seeking = False
        self._announced: object = None
        self._waited_seconds = self._aftermath_seconds = 0.0
        self.wait_for_player()
        self.begin()
        self.session.observe(self._observe)

    # What a game writes.

    @abstractmethod
    def compose(self, ui: Ui) -> None:
        """Draw, and declare what responds. It changes nothing, since it may run at any time."""

    def begin(self) -> None:
        """Set up the screen's own state, in place of `__init__`."""

    def update(self, seconds: float) -> None:
        """Once a frame unless paused: read held keys, and move animations on."""

    def take_events(self) -> None:
        """After each tick and each command: turn `world.events` into effects and sounds."""

    @property
    def busy(self) -> bool:
        """Whether it is still animating a turn. A watched bot and the ending wait for that."""
        return False

    @property
    def song(self) -> sound.Song | None:
        """The music, which is asked for in every frame. Another song fades in after this one."""
        return None

    @property
    def danger(self) -> float:
        """From 0 to 1, how many of the song's layers are heard. Judge it by what is on screen."""
        return 0.0

    # What a game uses.

    @property
    def world(self) -> World:
        return self.session.world

    @property
    def config(self) -> C:
        return self.session.config

    def send(self, command: object) -> bool:
        """Whether it was accepted. A refusal is shown. A watcher or an ended run sends nothing."""
        if self.watching or self.session.outcome:
            return False
        if refusal := self.session.send(command):
            self.ui.notify(explain(refusal))
        return not refusal

    # What a larger product may replace.

    def compose_controls(self, ui: Ui) -> None:
        dialogs.over_play(ui, self)

    def compose_ending(self, ui: Ui) -> None:
        dialogs.ending(ui, self)

    def list_keys(self) -> str:
        """The keys for the pause menu, one to a line, as in "Space: Jump"."""
        return words("menu.keys")

    def lose_focus(self) -> None:
        """The player has turned to another window while time is running."""
        self.in_pause_menu |= not self.clock.paused

    def tick_speed(self) -> float | None:
        """How fast the ticks run, if not at the clock's speed."""
        return None

    @property
    def is_idle(self) -> bool:
        """Whether ticks pass with nothing to see until the next command. A replay skips them."""
        return False

    def latest_result(self) -> Any:
        """The latest result, which has an `outcome`, or None. Each new one gets a fanfare."""
        kind = self.session.rules.ending
        return self.world.single(kind) if kind and self.session.outcome else None

    def chapter(self) -> tuple[int, str]:
        """The number and the name of this step of a replay: ten seconds, or else one move."""
        world, rules = self.world, self.session.rules
        if self.session.game.pacing is Pacing.REAL_TIME:
            seconds = world.tick // rules.ticks_per_second
            return seconds // _CHAPTER_SECONDS, f"{seconds // 60}:{seconds % 60:02}"
        moves = world.commands - bool(rules.modes)  # the first command starts the mode
        return moves, words("replay.move", move=moves)

    def wind(self, playback: Playback[C], chapter: int) -> None:
        if chapter <= self.chapter()[0]:
            playback.seek(0)
            if self.session.rules.modes and not self.world.commands:
                playback.advance()
        while self.chapter()[0] < chapter and playback.advance():
            pass

    # What the engine calls.

    def run_frame(self, seconds: float) -> None:
        if self.in_pause_menu or self.on_hold:
            return
        pacing, busy = self.session.pacing, self.busy
        if pacing is not Pacing.UNTIMED or busy:
            self._aftermath_seconds = _AFTERMATH_SECONDS * (not self.watching)
        is_running = pacing is Pacing.REAL_TIME and not self.clock.paused
        if is_running and isinstance(self.source, Playback) and self.is_idle:
            self._skip_idle_ticks(self.source, seconds)
        elif pacing is Pacing.REAL_TIME:
            self._run_ticks(self.clock.ticks_due(seconds, self.tick_speed()))
        elif not busy:
            self.clock.paused, self.clock.into_tick = False, 1.0
            self._aftermath_seconds -= seconds
            self._waited_seconds += min(seconds, LONGEST_FRAME_SECONDS) * self.clock.speed
            if self._waited_seconds >= _SECONDS_PER_COMMAND[pacing]:
                self._waited_seconds = 0.0
                self.source.advance()
        self.particles.now += (animated := seconds * SETTINGS.animation_percent / 100)
        self.update(animated)
        if (result := self.latest_result()) and result is not self._announced and not self.busy:
            self._announced = result
            sound.play(sound.WON if result.outcome == Outcome.WON else sound.LOST)

    def compose_frame(self, ui: Ui) -> None:
        is_over = bool(self.session.outcome) and not self.lingers
        ui.hotspot(None, self.toggle_pause, keys=(key.ESCAPE,))
        self.compose(ui)
        if is_over:
            self.compose_ending(ui)
        else:
            self.compose_controls(ui)
        if self.watching:  # a watcher's controls stay where they are until the end
            ui.scene("watching", is_over, self.in_pause_menu, alone=True)
        if self.in_pause_menu and not is_over:
            dialogs.pause_menu(ui, self)
        elif self.watching:
            watch_bar(ui, self)

    @property
    def lingers(self) -> bool:
        """Whether a game that has ended stays on show for now."""
        is_cut_short = self.watching and self.source.finished
        return self._aftermath_seconds > 0 or (self.busy and not is_cut_short)

    def wait_for_player(self) -> None:
        """Stop the clock of a real-time game until they are ready."""
        self.clock.paused = not self.watching and self.session.game.pacing is Pacing.REAL_TIME

    def toggle_pause(self) -> None:
        self.in_pause_menu = not self.in_pause_menu

    def seek(self, playback: Playback[C], chapter: int) -> None:
        self._is_seeking = True
        self.wind(playback, max(chapter, 0))
        self._is_seeking, self.particles = False, Particles()

    def _run_ticks(self, due: int) -> None:
        last_tick = self.world.tick + due
        while self.world.tick < last_tick:
            if self.session.pacing is not Pacing.REAL_TIME or not self.source.advance():
                self.clock.into_tick = 1.0  # nothing is moving, so show it where it is
                return

    def _skip_idle_ticks(self, playback: Playback[C], seconds: float) -> None:
        """Play the commands at the pace of turns, however long the player took over them."""
        self._waited_seconds += min(seconds, LONGEST_FRAME_SECONDS) * self.clock.speed
        is_due = self._waited_seconds >= _SECONDS_PER_COMMAND[Pacing.TURN_BASED]
        for _ in range(_MOST_IDLE_TICKS * is_due):
            if not (self.is_idle and playback.advance()) or playback.sent:
                self._waited_seconds = 0.0
                return

    def _observe(self, world: World, config: C) -> None:
        if not self._is_seeking:
            self.take_events()
