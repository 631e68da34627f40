"""A game of Dice on screen: the harbour over the table, or a mini-game in their place."""

from functools import partial

from components.dice.mini_games import Heist, SlapDown
from components.dice.table import CharmOffer, Harbour, Rival, Sitting
from components.dice.trace import Trace
from config.schemas import Config
from ecs.session import Session
from render.api import ENTER_KEYS, SETTINGS, WHOLE, Action, Ui, key, words
from render.dice import layout, table
from render.dice.animation import Animation
from render.dice.art.buildings import glints, harbour, night_sky
from render.dice.charms import held_dice
from render.dice.controls import Controls
from render.dice.den import den
from render.dice.harbour import building_cards
from render.dice.mini_games.heist import heist
from render.dice.mini_games.slap_down import slap_down
from render.dice.music import danger_of
from render.dice.offer import OfferPanel
from render.dice.rival import RivalPanel
from render.dice.side_panel import SidePanel
from render.engine.clock import LONGEST_FRAME_SECONDS, Clock
from render.run.games import View
from systems.dice.events import Built, Slapped
from systems.dice.harbour import Build, why_not_build
from systems.dice.rival import is_threatened
from systems.dice.roll.throwing import open_bets
from systems.dice.standing import level_of, standing_of

_GROW_SECONDS = 0.3
_SLOW_NEEDLE = 0.5


class DiceView(View):
    def __init__(self, session: Session[Config], clock: Clock, watching: bool) -> None:
        self._controls = Controls(session, watching, clock)
        self._animation = Animation(session.world)
        self._side = SidePanel(session.world.rng.master_seed)
        self._offer, self._rival = OfferPanel(), RivalPanel()
        self._seconds = 0.0
        self._built_at: dict[str, float] = {}
        self._slapped: int | None = None

    @property
    def busy(self) -> bool:
        return self._animation.busy

    @property
    def tick_speed(self) -> float:
        """The speed buttons hurry a player's animations, and never their needle."""
        if self._controls.watching:
            return self._controls.clock.speed
        return _SLOW_NEEDLE if SETTINGS.is_on("slow_needle") else 1

    @property
    def danger(self) -> float:
        world, config = self._controls.world, self._controls.config
        return danger_of(world, config, self._animation.shown.meter, self.busy)

    def pause(self, open_menu: Action) -> None:
        self._controls.note_pause()  # so that the needle cannot be stopped just after the pause
        open_menu()

    def take_events(self) -> None:
        controls, events = self._controls, self._controls.world.events
        self._animation.take(controls.world, controls.config)
        self._rival.take_events(controls)
        if events.of(Trace):
            controls.note_roll()
            self._slapped = None
        self._built_at |= {built.building: self._seconds for built in events.of(Built)}
        for slapped in events.of(Slapped):
            self._slapped = slapped.building

    def update(self, seconds: float) -> None:
        seconds = min(seconds, LONGEST_FRAME_SECONDS)
        self._seconds += seconds * (not SETTINGS.reduced_motion)
        self._animation.update(seconds * self._controls.clock.speed)
        self._rival.update(seconds)
        self._controls.update(seconds, self.busy)

    def compose(self, ui: Ui, open_menu: Action) -> None:
        controls, animation = self._controls, self._animation
        world, config, shown = controls.world, controls.config, animation.shown
        pause = partial(self.pause, open_menu)
        ui.hotspot(None, pause, keys=(key.ESCAPE,))
        table.status_bar(ui, controls, shown.coins, pause)
        standing, level = standing_of(world, config), level_of(world, config)
        self._side.compose(ui, config, standing, level, shown.trace)
        if world.has(SlapDown) and not self.busy:
            hint = slap_down(ui, controls, self._seconds, self._slapped)
        elif world.has(Heist) and not self.busy:
            hint = heist(ui, controls)
            ui.canvas.keep()
        elif world.has(CharmOffer) and not self.busy:
            hint = self._offer.compose(ui, controls)
            ui.canvas.keep()
        else:
            hint = self._table(ui)
        ui.hint(layout.HINT, controls.why_not() or words(f"dice_hint.{hint}"))
        animation.draw_over_all(ui.canvas, config)
        if animation.covers:
            ui.cover()
            ui.hotspot(None, pause, keys=(key.ESCAPE,))
            ui.hotspot(WHOLE, animation.skip, keys=(key.SPACE, *ENTER_KEYS))

    def _table(self, ui: Ui) -> str:
        """Draw it, and return the name of the hint that goes under it."""
        controls, animation = self._controls, self._animation
        world, config = controls.world, controls.config
        levels = world.single(Harbour).levels
        swell = {
            name: 0.7 + 0.3 * min((self._seconds - at) / _GROW_SECONDS, 1)
            for name, at in self._built_at.items()
            if not SETTINGS.reduced_motion
        }
        if not animation.covers:  # Lucky Dice may end just before a click that would skip it
            ui.scene("table", sudden=True)
        headroom = layout.RIVAL.height * world.has(Rival)
        if levels:
            night_sky(ui.canvas, layout.SCENE)
            draw = partial(harbour, ui.canvas, layout.SCENE, config, levels, swell, headroom)
            ui.reuse("harbour", (config, headroom, [*levels.items()], swell), draw)
            building_cards(ui, controls, animation.shown.coins)
        else:
            den(ui, controls, animation.shown, self.busy)
        table.felt(ui, controls, animation.shown, not self.busy)
        hurry = animation.hurry if self.busy else None
        table.bets_and_buttons(ui, controls, animation.shown, hurry)
        ui.canvas.keep()
        if levels:
            glints(ui.canvas, layout.SCENE, self._seconds)
        if world.has(Rival):
            self._rival.compose(ui, controls, self._seconds)
        animation.draw_dice(ui.canvas, standing_of(world, config).outfit.sides)
        if not (self.busy or animation.sparks.shows_amount):  # which lies on their captions
            held_dice(ui, controls)
        states = {
            "auto": controls.auto,
            "rolling": self.busy,
            "raid": is_threatened(world, config),
            "den": not levels,
            "spent": not open_bets(world, config),
            "first": not world.single(Sitting).throws,
            "build": not all(why_not_build(world, config, Build(name)) for name in levels),
            "bonus": animation.shown.bonus,
        }
        return next((name for name in states if states[name]), "roll")
