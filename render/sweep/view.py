"""One fight on screen: the board on the left, and the fighters, the round and the log beside it."""

from components.sweep.board import Cells
from components.sweep.log import Deed, Log, Step
from config.schemas import Config
from config.schemas.run.modes import NodeKind
from ecs.session import Session
from render.api import ENTER_KEYS, Action, Ui, key, sound, words
from render.engine.clock import Clock
from render.run.frame import top_bar
from render.run.games import View
from render.sweep import arrival, layout
from render.sweep.board_panel import BoardPanel, camera_on
from render.sweep.controls import Controls
from render.sweep.fighters import foe_cards
from render.sweep.log import LogPanel, ground_panel
from render.sweep.music import danger_of
from render.sweep.playback import Playback
from render.sweep.round_panel import fallen_panel, item_buttons, round_buttons, round_panel
from render.sweep.standing import standing_of
from systems.run.stages import node_kind
from systems.sweep.combat.settlement import Target

_SOUNDS = {
    Deed.MINE: sound.HURT,
    Deed.MISS: sound.HURT,
    Deed.FALL: sound.KILL,
    Deed.CLEAR: sound.CHIME,
    Deed.PERFECT: sound.CHIME,
}


class FightView(View):
    def __init__(self, session: Session[Config], clock: Clock, watching: bool) -> None:
        world, self._clock = session.world, clock
        self._controls = Controls(session, watching, camera_on(world))
        self._playback = Playback(session.config, standing_of(world, session.config))
        self._board, self._log = BoardPanel(self._controls, self._playback), LogPanel()
        is_boss = node_kind(world, session.config) is NodeKind.DELVE_BOSS
        self._arrived_at = world.commands if is_boss and not world.single(Cells).dug else None
        """The count of commands at which a boss arrived. The next command ends its entrance."""

    @property
    def busy(self) -> bool:
        return self._playback.busy

    @property
    def danger(self) -> float:
        world, config = self._controls.world, self._controls.config
        return danger_of(world, config, self._playback.shown) if world.in_node or self.busy else 0.0

    def take_events(self) -> None:
        world, config, playback = self._controls.world, self._controls.config, self._playback
        events = world.events
        self._board.take_events()
        for step in events.of(Step):
            if step.deed in _SOUNDS:
                sound.play(_SOUNDS[step.deed])
        playback.take(events.of(Step), standing_of(world, config))
        self._log.back = 0

    def update(self, seconds: float) -> None:
        self._playback.update(seconds * self._clock.speed)

    def compose(self, ui: Ui, open_menu: Action) -> None:
        controls, playback, config = self._controls, self._playback, self._controls.config
        ui.scene("fight", self._board.boards, playback.endings, sudden=True)
        top_bar(ui, controls, open_menu, playback.shown.hero.hp)
        self._board.compose(ui)
        foe_cards(ui, config, playback.shown, lambda number: controls.send(ui, Target(number)))
        if playback.shown.hero.hp or playback.busy:
            round_panel(ui, config, playback.shown)
            item_buttons(ui, controls)
            round_buttons(ui, controls, playback.shown.stats, self._board.hint_text() is not None)
        else:
            fallen_panel(ui, playback.shown)
        steps = controls.world.single(Log).steps
        played = steps[: max(len(steps) - len(playback.waiting), 0)]
        if (ground := self._board.ground_tip(ui)) and not (self.busy or ui.under_note):
            ground_panel(ui, ground)
        else:
            self._log.compose(ui, config, playback.shown, played, controls.world.single(Cells))
        age, boss = playback.sparks.now, playback.shown.kinds[0]
        if is_arriving := controls.world.commands == self._arrived_at and age < arrival.SECONDS:
            arrival.panel(ui, config, boss, age)
        self._board.draw(ui)
        if is_arriving:
            arrival.boss(ui.canvas, boss, age)
        ui.hint(layout.HINT, self._advice(ui))
        playback.draw(ui.canvas)
        if playback.busy:  # so that a second press cannot end the next round too
            ui.hotspot(layout.BUTTONS, playback.end, keys=(key.E, key.SPACE, *ENTER_KEYS))

    def _advice(self, ui: Ui) -> str:
        controls, shown, config = self._controls, self._playback.shown, self._controls.config
        aimed_at = controls.aid and config.aux_item[controls.aid].ground
        states = {
            "settling": self.busy,
            "over": not controls.world.in_node,
            "watching": controls.watching,
            f"aiming_{aimed_at}": controls.aid,
            "winning": shown.forecast.wins,
            "spent": shown.round.action_points < shown.stats.dig_cost,
        }
        state, hint = next((name for name in states if states[name]), None), self._board.hint_text()
        if hint and (not state or self._board.hint_is_new):
            return hint
        if state:
            return words(f"hint.{state}")
        return self._board.rule_in_view(ui) or words("hint.digging")
