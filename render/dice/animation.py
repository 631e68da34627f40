"""Plays what has already been settled: the tumble, Lucky Dice, and the sparks of all else.

It reads events and writes nothing, so skipping it, or its failing, changes no outcome.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from components.dice.mini_games import ALARM, Heist, SlapDown
from components.dice.table import CharmOffer, Harbour
from components.dice.trace import Trace
from config.schemas import Config
from ecs.world import World
from render.api import SETTINGS, Canvas, sound, theme
from render.dice import layout, lucky_show, tumble
from render.dice.art.sparks import Sparks
from render.dice.harbour import card_places
from render.dice.mini_games import heist, slap_down
from render.dice.table import shown_of
from render.parts.pictures import picture_colour
from systems.dice.events import Built, CharmTaken, Collected, Opened, Slapped
from systems.dice.outfit import Faces

_log = logging.getLogger("tessera")


class Animation:
    def __init__(self, world: World) -> None:
        self.shown = self._latest = shown_of(world)
        self.sparks = Sparks()
        self._trace: Trace | None = None
        """The trace of the roll that is being played."""
        self._seconds = 0.0
        self._has_failed = False

    @property
    def busy(self) -> bool:
        return self._trace is not None

    @property
    def covers(self) -> bool:
        """Whether the Lucky Dice show covers the table."""
        return bool(self._trace and self._trace.trigger_source) and self._seconds >= lucky_show.FLY

    def take(self, world: World, config: Config) -> None:
        before, self._latest = self._latest, shown_of(world)
        self.skip()
        with self._forgiving():
            if (traces := world.events.of(Trace)) and not SETTINGS.reduced_motion:
                self.shown, self._trace, self._seconds = before, traces[-1], 0.0
            else:
                _sparks_for(self.sparks, world, config)

    def skip(self) -> None:
        self.shown, self._trace = self._latest, None

    def hurry(self) -> None:
        """Land the dice at once. Any Lucky Dice still plays, until it is skipped in its turn."""
        self.update(max(tumble.END - self._seconds, 0) + 1e-6)

    def update(self, seconds: float) -> None:
        self.sparks.now += seconds
        if not (trace := self._trace):
            return
        before, self._seconds = self._seconds, self._seconds + seconds
        with self._forgiving():
            end = lucky_show.END if trace.trigger_source else tumble.END
            paid_at = end if trace.fallback else tumble.END  # or it would give the fallback away
            for moment, coins in ((paid_at, trace.coins), (end, trace.mode_coins or 0)):
                if before < moment <= self._seconds:
                    self.sparks.coins(coins)
            if trace.trigger_source:
                if before < lucky_show.FLY <= self._seconds:
                    sound.play(sound.CHIME)
                lucky_show.cue(self.sparks, trace, before, self._seconds)
            if self._seconds >= end:
                self.skip()

    def draw_dice(self, canvas: Canvas, sides: list[Faces]) -> None:
        with self._forgiving():
            if self._trace and not self.covers:
                tumble.tumbling(canvas, self._trace, sides, self._seconds)
        if not self._trace:
            tumble.resting(canvas, self.shown.faces)

    def draw_over_all(self, canvas: Canvas, config: Config) -> None:
        with self._forgiving():
            if self._trace and self.covers:
                lucky_show.draw(canvas, config, self._trace, self._seconds)
            self.sparks.draw_with_amount(canvas)

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # no fault in a picture is worth a player's run
            if not self._has_failed:
                _log.warning(f"an animation failed, and was skipped: {error!r}")
            self._has_failed = True
            self.skip()


def _sparks_for(sparks: Sparks, world: World, config: Config) -> None:
    """Set off the sparks for each event but a roll that is played out."""
    events = world.events
    for taken in events.of(CharmTaken):
        colour = picture_colour(config.dice_charm[taken.charm].picture)
        sparks.burst((layout.CHARMS.x, layout.CHARMS.y), colour, 110, 28)
    for built in events.of(Built) if not world.has(CharmOffer) else ():  # which hides the harbour
        card = card_places(world.single(Harbour))[built.building]
        colour = theme.of_hue(config.dice_building[built.building].hue)
        sparks.burst((card.x, layout.SCENE.bottom - 90), colour, 110, 28)
    for slapped in events.of(Slapped):
        raid = world.single(SlapDown)
        slap, card = raid.slaps[slapped.building], slap_down.card_places(raid)[slapped.building]
        colour = theme.SHIELD if slap and slap.shielded else theme.ORANGE
        sparks.burst((card.x, card.top - 110), colour, 140, 40)
    for opened in events.of(Opened):
        doors = world.single(Heist).doors
        door = heist.door_places(len(doors))[opened.door]
        colour = theme.DANGER if doors[opened.door] == ALARM else theme.GOLD
        sparks.burst((door.x, door.y), colour, 90, 18)
    for trace in events.of(Trace):
        sparks.coins(trace.coins + (trace.mode_coins or 0))
    for collected in events.of(Collected):
        sparks.coins(collected.coins)
