"""One battle on screen: the field in the middle, and the panels around it."""

from functools import partial

from components.defense.battle import Battle, Waves
from components.defense.enemies import Enemy
from components.defense.terrain import FlowField
from components.defense.towers import Armoury, Shot, Tower, Weapon
from components.run.inventory import Sortie
from config.schemas import Config
from config.words import words
from ecs.pool import NOBODY
from ecs.session import Session
from render import theme
from render.canvas import MIDDLE, Canvas
from render.clock import Clock
from render.defense import layout
from render.defense.board import Board
from render.defense.cards import cards
from render.defense.controls import Controls
from render.defense.effects import Effects
from render.defense.enemies import EnemyArt
from render.defense.inspector import inspector
from render.defense.status_bar import status_bar
from render.defense.towers import TowerArt
from render.defense.wave_bar import wave_bar
from render.parts.art import tower_icon
from render.rect import Rect
from render.theme import Colour
from render.ui import ARROWS, BACK_KEYS, ENTER_KEYS, Action, Ui
from systems.defense.building import Cell, PlaceTower, first_weapon, tower_at, why_not_place
from systems.defense.events import WaveStarted
from systems.defense.plans import battle_map

_BANNER_SECONDS = 1.6


class BattleView:
    busy, tick_speed = False, None

    def __init__(self, session: Session[Config], clock: Clock, watching: bool) -> None:
        world, config = session.world, session.config
        self._session, self._clock = session, clock
        self.node = world.single(Battle)
        lines, weapons = battle_map(world, config).layout, world.single(Armoury).weapons
        self.board = Board(lines, world.single(FlowField), layout.FIELD.inset(10))
        self.controls = Controls(session, self.board, watching)
        self._enemies, self._towers = (
            EnemyArt(config),
            TowerArt(config, world.single(Sortie).towers, weapons),
        )
        self._effects = Effects(self.board, self._enemies, self._towers, weapons)
        self._seconds = self._banner_seconds = 0.0

    def take_events(self) -> None:
        events = self._session.world.events
        self._effects.take(events)
        if events.of(WaveStarted):
            self._banner_seconds = _BANNER_SECONDS

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._banner_seconds -= seconds * self._clock.speed
        self._effects.update(seconds * min(self._clock.speed, 4))

    def compose(self, ui: Ui, open_menu: Action) -> None:
        self._respond(ui)
        ui.canvas.box(layout.FIELD, theme.FIELD)
        with ui.canvas.clipped(layout.FIELD):
            self._draw_field(ui)
        status_bar(ui, self._session.world, self._session.config, self._clock, open_menu)
        wave_bar(ui, self.controls, self._enemies)
        cards(ui, self.controls)
        inspector(ui, self.controls)
        ui.hint(layout.HINT, self._hint())
        self._effects.over_all.draw(ui.canvas)

    def _respond(self, ui: Ui) -> None:
        controls = self.controls
        ui.hotspot(layout.FIELD, lambda: controls.use(ui, self.board.cell_at(ui.pointer)))
        ui.hotspot(None, lambda: controls.use(ui, controls.cell(ui)), keys=ENTER_KEYS)
        for arrow, step in ARROWS.items():
            ui.hotspot(None, partial(controls.move_cursor, ui, step), keys=(arrow,))
        if controls.slot is not None or controls.tower:
            ui.hotspot(None, controls.let_go, keys=BACK_KEYS)

    def _draw_field(self, ui: Ui) -> None:
        world, canvas, board = self._session.world, ui.canvas, self.board
        ticks_ago = 1 - self._clock.into_tick
        board.draw(canvas, self._seconds)
        if self.controls.slot is not None:
            board.light_spots(canvas)
        self._towers.draw(canvas, board, world.pool(Tower))
        if tower := self.controls.tower:
            self._show_tower(canvas, tower, theme.ACCENT)
        if cell := self.controls.cell(ui):
            self._show_cursor(canvas, cell)
        self._enemies.draw(canvas, board, world.pool(Enemy), ticks_ago, self._effects.struck)
        self._towers.draw_shots(canvas, board, world.pool(Shot), ticks_ago)
        self._effects.on_field.draw(canvas)
        if self._banner_seconds > 0:
            self._banner(canvas, words("battle.banner", called=world.single(Waves).called))

    def _show_cursor(self, canvas: Canvas, cell: Cell) -> None:
        world, slot = self._session.world, self.controls.slot
        if (there := tower_at(world, cell)) != NOBODY:
            if not (self.controls.tower and self.controls.tower.id == there):
                self._show_tower(canvas, world.get(there, Tower), theme.MUTED)
        elif self.board.is_spot(cell) and slot is None:
            canvas.box(self.board.area_of(cell), theme.MUTED, fill=0, stroke=1.5)
        elif self.board.is_spot(cell) and slot is not None:
            refusal = why_not_place(world, self._session.config, PlaceTower(slot, cell))
            tower = world.single(Sortie).towers[slot]
            tower_icon(canvas, self.board.area_of(cell), self._session.config, tower, alpha=0.6)
            colour = theme.DANGER if refusal else theme.ACCENT
            self._range_ring(canvas, cell, first_weapon(world, slot), colour)

    def _show_tower(self, canvas: Canvas, tower: Tower, colour: Colour) -> None:
        weapon = self._session.world.single(Armoury).weapons[tower.weapon]
        self._range_ring(canvas, (int(tower.x), int(tower.y)), weapon, colour)

    def _range_ring(self, canvas: Canvas, cell: Cell, weapon: Weapon, colour: Colour) -> None:
        area = self.board.area_of(cell)
        canvas.box(area, colour, fill=0, stroke=2)
        width = 2 * weapon.reach * self.board.cell
        canvas.shape(area.x, area.y, width, theme.faded(colour, 0.7), fill=0.08, stroke=1.5)
        if weapon.blind:
            width, red = 2 * weapon.blind * self.board.cell, theme.faded(theme.DANGER, 0.6)
            canvas.shape(area.x, area.y, width, red, fill=0.14, stroke=1.5)

    def _banner(self, canvas: Canvas, text: str) -> None:
        alpha = min(self._banner_seconds * 2, 1)
        width = canvas.width_of(text, theme.TITLE) + 56
        area = Rect.around(layout.FIELD.x, layout.FIELD.top + 48, width, 56)
        canvas.box(area, theme.faded(theme.NIGHT, 0.85 * alpha), corner=28)
        canvas.text(text, area, theme.TITLE, theme.faded(theme.TEXT, alpha), MIDDLE)

    def _hint(self) -> str:
        world, controls = self._session.world, self.controls
        states = {
            "watching": controls.watching,
            "placing": controls.slot is not None and not len(world.pool(Tower)),
            "choose": not len(world.pool(Tower)),
            "start": not world.single(Waves).called,
            "paused": self._clock.paused,
            "placing_more": controls.slot is not None,
            "selected": controls.tower is not None,
        }
        return words(f"hint.{next((name for name in states if states[name]), 'fighting')}")
