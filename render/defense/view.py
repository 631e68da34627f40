"""One battle on screen: the field in the middle, and the panels around it."""

from collections.abc import Hashable
from functools import partial

from components.defense.battle import Waves
from components.defense.enemies import Enemy
from components.defense.terrain import FlowField, Ground, Obstacles, Volcano
from components.defense.towers import Armoury, Shot, Tower
from components.run.inventory import Sortie
from config.engine.player.settings import SETTINGS
from config.engine.player.words import words
from config.schemas import Config
from ecs.session import Session
from render.api import BACK_KEYS, ENTER_KEYS, MIDDLE, Action, Canvas, Rect, Ui, sound, theme
from render.defense import layout
from render.defense.affixes import affix_badges
from render.defense.bars import panels_key, status_bar, wave_bar
from render.defense.board import Board
from render.defense.bosses import Bosses
from render.defense.cards import belt, cards, has_belt
from render.defense.controls import Controls
from render.defense.effects import Effects
from render.defense.enemies import EnemyArt
from render.defense.grounds import ground_tip, with_ground_note
from render.defense.inspector import inspector, panel_of
from render.defense.landscape import Landscape, scenery_here
from render.defense.music import danger_of
from render.defense.pointing import Pointing
from render.defense.statuses import Doses
from render.defense.terrain import (
    draw_lava_stirring,
    draw_obstacles,
)
from render.defense.threats import Threats
from render.defense.towers import TowerArt
from render.defense.victory import show_victory
from render.engine.clock import Clock
from render.parts.lands.weather import draw_weather
from render.run.games import View
from systems.defense.events import Erupted, ItemUsed, WaveStarted
from systems.defense.map.layouts import battle_map
from systems.defense.plans import battle_plan
from systems.defense.waves.calling import awaits_call, has_more_waves
from systems.defense.waves.overtime import Bank, why_not_bank

_BANNER_SECONDS = 1.6


class BattleView(View):
    def __init__(self, session: Session[Config], clock: Clock, watching: bool) -> None:
        world, config = session.world, session.config
        self._session, self._clock = session, clock
        lines, weapons = battle_map(world, config).layout, world.single(Armoury).weapons
        self._field = layout.FIELD_OVER_BELT if has_belt(world, config) else layout.FIELD
        badges = layout.AFFIXES.height - 4 if battle_plan(world, config).affixes else 0
        room = self._field.inset(10).cut_top(badges, gap=0)[1]  # so that they hide no cell
        self.board = Board(lines, world.single(Ground), room)
        scenery = scenery_here(world, config)
        self._landscape = Landscape(self.board, self._field, scenery)
        self._is_won = False
        self.controls = Controls(session, self.board, watching)
        self._enemies = EnemyArt(config, battle_plan(world, config))
        self._bosses = Bosses(world, config, self._enemies)
        self._towers = TowerArt(config, world.single(Sortie).towers, weapons)
        self._effects = Effects(config, self.board, self._enemies, self._towers, weapons)
        self._threats = Threats(world, config, self.board)
        self._pointing = Pointing(self.controls, self._threats)
        self._seconds = self._banner_seconds = 0.0

    @property
    def danger(self) -> float:
        return danger_of(self._session.world)

    @property
    def is_idle(self) -> bool:
        return awaits_call(self._session.world)

    def take_events(self) -> None:
        events = self._session.world.events
        self._effects.take(events)
        for used in events.of(ItemUsed):
            self._effects.wash(theme.of_hue(self._session.config.item[used.item].hue))
        if events.of(Erupted):
            self._effects.erupt(*self.board.middles_of(self._session.world.single(Volcano).lava))
        if events.of(WaveStarted):
            self._banner_seconds = _BANNER_SECONDS

    def update(self, seconds: float) -> None:
        self._seconds += seconds * (not SETTINGS.reduced_motion)
        self._banner_seconds -= seconds * self._clock.speed
        self._bosses.update(seconds * min(self._clock.speed, 2))
        self._effects.update(seconds * min(self._clock.speed, 4))
        was_won = self._is_won
        self._is_won = not why_not_bank(self._session.world, self._session.config, Bank())
        if self._is_won and not was_won:
            self._effects.celebrate(self.board.area)
            sound.play(sound.CHIME)

    def compose(self, ui: Ui, open_menu: Action) -> None:
        world, boss = self._session.world, self._bosses.foremost
        # In the last wave, a boss's bar takes the place of the bar of waves to come.
        shows_waves = boss is None or has_more_waves(world)
        self._respond(ui)
        ground_tip(ui, self.controls, is_calm=self._clock.paused or not len(world.pool(Enemy)))
        ui.reuse("ground", self._ground_key(), partial(self._draw_ground, ui.canvas))
        side = panel_of(ui, self.controls)
        shown = self, shows_waves, side, panels_key(self.controls, self._clock, self._threats)
        ui.reuse("battle", shown, partial(self._draw_panels, ui, open_menu, shows_waves))
        ui.canvas.keep()
        with ui.canvas.clipped(self._field):
            self._draw_field(ui)
        show_victory(ui, self.controls, self._field)
        if boss is not None:
            if shows_waves:
                ui.panel(layout.BOSS_OVER_FIELD)
            self._bosses.draw_bar(
                ui, layout.BOSS_OVER_FIELD if shows_waves else layout.WAVE_BAR, boss
            )
        if self.controls.tower:  # its figures change with each hit
            inspector(ui, self.controls)
        ui.hint(layout.HINT, with_ground_note(ui, self.controls, self._hint()))
        self._bosses.draw_arrival(ui, layout.ARRIVAL)
        self._effects.over_all.draw(ui.canvas)

    def pause(self, open_menu: Action) -> None:
        self._clock.paused = True

    def _respond(self, ui: Ui) -> None:
        controls = self.controls
        pointed_at = self.board.cell_at(ui.pointer)
        ui.hotspot(self._field, partial(controls.use, ui, pointed_at), cell=pointed_at)
        ui.hotspot(None, lambda: controls.use(ui, controls.cell(ui)), keys=ENTER_KEYS)
        ui.board(self._field, partial(controls.move_cursor, ui))
        if controls.slot is not None or controls.tower or controls.barricading:
            ui.hotspot(None, controls.let_go, keys=BACK_KEYS)

    def _ground_key(self) -> Hashable:
        """All that can change on the ground."""
        world = self._session.world
        lava = tuple(world.single(Volcano).lava) if world.has(Volcano) else ()
        built = (
            world.commands,
            world.pool(Tower)["weapon"].tobytes(),
            world.single(FlowField).has_rubble,
        )
        return self.board, built, lava, self.controls.slot is None

    def _draw_ground(self, canvas: Canvas) -> None:
        world, board = self._session.world, self.board
        self._landscape.draw(canvas, world.single(Volcano) if world.has(Volcano) else None)
        board.draw_landmarks(canvas)
        if world.has(Obstacles):
            draw_obstacles(canvas, board, world.single(Obstacles))
        if self.controls.slot is not None:
            board.light_spots(canvas)
        self._towers.draw_still(canvas, board, world.pool(Tower))

    def _draw_field(self, ui: Ui) -> None:
        world, canvas, board = self._session.world, ui.canvas, self.board
        ticks_ago = 1 - self._clock.into_tick
        if world.has(Volcano):
            draw_lava_stirring(canvas, board, world.single(Volcano), self._seconds)
        planned = self._pointing.planned_ways(self.controls.cell(ui))
        board.draw(canvas, self._seconds, planned or world.single(FlowField), planned is not None)
        self._towers.draw(canvas, board, world.pool(Tower), self._doses(Tower))
        if tower := self.controls.tower:
            self._pointing.show_tower(canvas, tower, theme.ACCENT)
        if cell := self.controls.cell(ui):
            self._pointing.show_cursor(canvas, cell)
        struck = self._effects.struck[: 0 if SETTINGS.reduced_motion else None]
        doses = self._doses(Enemy) if board.detailed else None
        self._enemies.draw(canvas, board, world.pool(Enemy), ticks_ago, struck, doses)
        if board.detailed and ui.pointer and board.area.holds(ui.pointer):
            self._pointing.show_enemy_at(canvas, *ui.pointer)
        self._threats.draw_warnings(canvas, self._seconds)
        self._towers.draw_shots(canvas, board, world.pool(Shot), ticks_ago)
        self._effects.on_field.draw(canvas)
        draw_weather(canvas, board.area, self._landscape.scenery, self._seconds)
        if self._banner_seconds > 0 and not self._bosses.is_arriving:
            self._banner(canvas, words("battle.banner", called=world.single(Waves).called))

    def _draw_panels(self, ui: Ui, open_menu: Action, shows_waves: bool) -> None:
        world, config = self._session.world, self._session.config
        for panel in (layout.STATUS_BAR, layout.WAVE_BAR, panel_of(ui, self.controls)):
            ui.panel(panel)
        affix_badges(ui, layout.AFFIXES, config, battle_plan(world, config).affixes)
        cards(ui, self.controls)
        if not self.controls.tower:
            inspector(ui, self.controls)
        status_bar(ui, self.controls, self._clock, open_menu)
        belt(ui, self.controls, self._threats)
        if shows_waves:
            wave_bar(ui, self.controls, self._enemies)

    def _doses(self, holders: type[Enemy] | type[Tower]) -> Doses:
        return Doses(self._session.world, self._session.config, holders)

    def _banner(self, canvas: Canvas, text: str) -> None:
        alpha = min(self._banner_seconds * 2, 1)
        width = canvas.width_of(text, theme.TITLE) + 56
        area = Rect.around(layout.FIELD.x, layout.FIELD.top + 48, width, 56)
        canvas.box(area, theme.faded(theme.NIGHT, 0.85 * alpha), corner=28)
        canvas.text(text, area, theme.TITLE, theme.faded(theme.TEXT, alpha), MIDDLE)

    def _hint(self) -> str:
        world, controls = self._session.world, self.controls
        states = {
            "battle_over": not world.in_node,
            "watching": controls.watching,
            "won": not why_not_bank(world, controls.config, Bank()),
            "barricading": controls.barricading,
            "placing": controls.slot is not None and not len(world.pool(Tower)),
            "paused": self._clock.paused,
            "choose": not len(world.pool(Tower)),
            "start": not world.single(Waves).called,
            "placing_more": controls.slot is not None,
            "selected": controls.tower is not None,
        }
        return words(f"hint.{next((name for name in states if states[name]), 'fighting')}")
