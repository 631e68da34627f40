"""One fight on screen: the board on the left, and the fighters, the round and the log beside it."""

from functools import partial

from components.sweep.board import Cells, Mark
from components.sweep.log import Deed, Log, Step
from config.engine.player.words import local, words
from config.schemas import Config
from ecs.session import Session
from render.api import ARROWS, ENTER_KEYS, RIGHT, Action, Rect, Ui, key, sound, theme
from render.engine.clock import Clock
from render.engine.widgets.ui import MIDDLE_CLICK, ZOOM_KEYS
from render.run.frame import top_bar
from render.run.games import View
from render.sweep import layout
from render.sweep.board import FOG, BoardArt
from render.sweep.camera import Camera
from render.sweep.controls import Controls
from render.sweep.fighters import foe_cards
from render.sweep.log import LogPanel
from render.sweep.playback import Playback
from render.sweep.round_panel import item_buttons, round_buttons, round_panel
from render.sweep.standing import standing_of
from render.sweep.wording import describe_hint
from systems.sweep.board.digging import Chord, chord_cells, why_not_chord
from systems.sweep.board.sight import fog_hides_numbers, mark_at, marked, mines_left
from systems.sweep.combat.settlement import Target
from systems.sweep.events import BoardInstalled, Deduction, Dug, RewardFound

_SOUNDS = {
    Deed.MINE: sound.HURT,
    Deed.MISS: sound.HURT,
    Deed.FALL: sound.KILL,
    Deed.CLEAR: sound.CHIME,
    Deed.PERFECT: sound.CHIME,
}


class FightView(View):
    def __init__(self, session: Session[Config], clock: Clock, watching: bool) -> None:
        world, cells = session.world, session.world.single(Cells)
        self._clock = clock
        (height, width), opened = cells.marks.shape, marked(cells, Mark.OPEN) or [(0, 0)]
        self._camera = Camera(layout.BOARD, width, height, opened[len(opened) // 2])
        self._controls, self._art = Controls(session, watching, self._camera), BoardArt(cells)
        self._playback = Playback(session.config, standing_of(world, session.config))
        self._log = LogPanel()
        self._hint: Deduction | None = None
        self._hint_is_new = False
        self._boards = 0

    @property
    def busy(self) -> bool:
        return self._playback.busy

    def take_events(self) -> None:
        world, config, playback = self._controls.world, self._controls.config, self._playback
        now, events = playback.sparks.now, world.events
        for dug in events.of(Dug)[:1]:
            self._art.ripple_from(dug.cell, now)
            if self._controls.watching:
                self._camera.reveal(dug.cell)
        for found in [] if events.of(BoardInstalled) else events.of(RewardFound)[:6]:
            place = self._camera.area_of(found.cell)
            if self._camera.area.holds((place.x, place.y)):
                name = local(config.reward[found.reward].display_name)
                playback.announce(name, (place.x, place.y - 12), theme.GOLD, theme.SMALL_BOLD)
        for installed in events.of(BoardInstalled):
            self._art, self._hint = BoardArt(world.single(Cells)), None
            self._boards += 1
            self._art.ripple_from(installed.start, now + 0.3, afresh=True)
            self._camera.look_at(installed.start)
        self._hint_is_new = bool(events.of(Deduction))
        for self._hint in events.of(Deduction):
            self._camera.reveal(self._hint.cell)
        for step in events.of(Step):
            if step.deed in _SOUNDS:
                sound.play(_SOUNDS[step.deed])
        playback.take(events.of(Step), standing_of(world, config))
        self._log.back = 0

    def update(self, seconds: float) -> None:
        self._playback.update(seconds * self._clock.speed)

    def compose(self, ui: Ui, open_menu: Action) -> None:
        controls, playback, config = self._controls, self._playback, self._controls.config
        ui.scene("fight", self._boards, playback.endings, sudden=True)
        top_bar(ui, controls, open_menu, playback.shown.hero.hp)
        self._board(ui)
        foe_cards(ui, config, playback.shown, lambda number: controls.send(ui, Target(number)))
        round_panel(ui, config, playback.shown)
        item_buttons(ui, controls)
        round_buttons(ui, controls, self._open_hint() is not None)
        steps = controls.world.single(Log).steps
        played = steps[: max(len(steps) - len(playback.waiting), 0)]
        self._log.compose(ui, config, playback.shown, played)
        ui.hint(layout.HINT, self._advice())
        playback.draw(ui.canvas)
        if playback.busy:  # so that a second press cannot end the next round too
            ui.hotspot(layout.BUTTONS, playback.end, keys=(key.E, key.SPACE, *ENTER_KEYS))

    def _board(self, ui: Ui) -> None:
        controls, camera, canvas, cells = self._controls, self._camera, ui.canvas, self._art.cells
        canvas.box(layout.BOARD_PANEL, theme.FIELD)
        self._header(ui, cells)
        pointed_at = camera.cell_at(ui.pointer)
        ui.hotspot(camera.area, partial(controls.dig, ui, pointed_at), cell=pointed_at)
        ui.hotspot(None, partial(controls.chord, ui, pointed_at), keys=(MIDDLE_CLICK,))
        ui.hotspot(None, lambda: controls.dig(ui, controls.cell(ui)), keys=(key.SPACE, *ENTER_KEYS))
        ui.hotspot(None, partial(controls.flag, ui), keys=(key.F, key.BACKSPACE))
        for arrow, step in ARROWS.items():
            ui.hotspot(None, partial(controls.move_cursor, ui, step), keys=(arrow,))
        if controls.aid:
            ui.hotspot(None, partial(controls.hold, None), keys=(key.ESCAPE,))
        with canvas.clipped(camera.area):
            self._art.draw(canvas, camera, self._playback.sparks.now)
            self._outlines(ui, cells)
        if camera.side:
            self._small_map(ui, camera.side)

    def _header(self, ui: Ui, cells: Cells) -> None:
        left, right = layout.BOARD_HEADER.columns(2)
        ui.canvas.text(words("fight.mines", mines=mines_left(cells)), left, theme.SMALL_BOLD)
        ui.hotspot(left, tip=words("fight.mines_tip"))
        state, colour = ("flawless", theme.ACCENT) if cells.flawless else ("flawed", theme.DISABLED)
        ui.canvas.text(words(f"fight.{state}"), right, theme.SMALL_BOLD, colour, RIGHT)
        percent = self._controls.config.settlement.p_perfect
        ui.hotspot(right, tip=words("fight.flawless_tip", percent=percent))

    def _outlines(self, ui: Ui, cells: Cells) -> None:
        controls, area_of = self._controls, self._camera.area_of
        outline = partial(ui.canvas.box, corner=self._camera.cell / 8, fill=0.1, stroke=2)
        if hint := self._open_hint():
            for clue, colour in zip(hint.clues, (theme.ENERGY, theme.VIOLET), strict=False):
                outline(area_of(clue), colour)
            outline(area_of(hint.cell), theme.DANGER if hint.is_mine else theme.ACCENT, glow=14)
        if not (cell := controls.cell(ui)):
            return
        radius = controls.config.aux_item[controls.aid].radius if controls.aid else 0
        outline(area_of(cell, radius), FOG if controls.aid else theme.WHITE)
        if not (controls.aid or why_not_chord(controls.world, controls.config, Chord(cell))):
            for each in chord_cells(cells, cell):
                outline(area_of(each), theme.faded(theme.WHITE, 0.4))

    def _small_map(self, ui: Ui, side: Rect) -> None:
        camera, (width, height) = self._camera, self._camera.size
        scale = min(side.width / width, (side.height - 120) / height)
        area = Rect(side.x - scale * width / 2, side.top, scale * width, scale * height)
        self._art.draw_small(ui.canvas, area, camera)

        def jump() -> None:
            if ui.pointer:
                x, y = ui.pointer
                camera.look_at(((x - area.left) / scale, (y - area.top) / scale))

        ui.hotspot(area, jump, drop=jump, drags=True, tip=words("fight.map_tip"))
        buttons, rest = side.cut_top(area.height)[1].cut_top(32)
        zooms = zip(buttons.columns(2), "+–", ZOOM_KEYS, (1, -1), strict=True)
        for place, label, keys, steps in zooms:
            ui.button(place, label, partial(camera.zoom, steps, ui.pointer), keys=keys)
        ui.paragraph(words("fight.zoom"), rest)

    def _open_hint(self) -> Deduction | None:
        """Until the player has acted on it."""
        hint = self._hint
        mark = hint and mark_at(self._art.cells, hint.cell)
        done = (Mark.FLAG, Mark.LOCKED, Mark.EXPOSED) if hint and hint.is_mine else (Mark.OPEN,)
        return None if mark in done else hint

    def _advice(self) -> str:
        controls, shown, cells = self._controls, self._playback.shown, self._art.cells
        config, hint = controls.config, self._open_hint()
        foggy = fog_hides_numbers(cells, config) and shown.round.number == 1
        states = {
            "settling": self.busy,
            "over": not controls.world.in_node,
            "watching": controls.watching,
            "aiming": controls.aid,
            "winning": shown.forecast.wins,
            "spent": shown.round.action_points < shown.stats.dig_cost,
        }
        state = next((name for name in states if states[name]), None)
        if hint and (not state or self._hint_is_new):
            return describe_hint(cells, hint)
        return words(f"hint.{state or ('foggy' if foggy else 'digging')}")
