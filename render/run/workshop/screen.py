"""The workshop: the benches above, the spare parts below, and the part in the player's hand."""

from functools import partial

from components.run.inventory import Accessory, Fitted, Loadout
from config.engine.player.words import words
from config.schemas.run.features import Feature
from config.schemas.run.modes import MOST_BENCHES
from config.schemas.run.parts import Slot
from render.api import BACK_KEYS, ENTER_KEYS, MIDDLE, Action, Look, Pager, Rect, Ui, key, theme
from render.defense.enemies import art_of
from render.defense.preview import preview
from render.parts.tiles import TILE_HEIGHT, part_tile
from render.run import frame
from render.run.seat import Seat
from render.run.workshop.accessories import AccessoryBench
from render.run.workshop.bench import Hand, bench
from render.run.workshop.masteries import mastery_strip
from systems.defense.plans import next_battle
from systems.run.inventory import spare_parts
from systems.run.stages import Stage, open_lanes, stage_of
from systems.run.workshop import FitPart
from systems.setting import is_on

_SPARES, _BENCHES = frame.BODY.cut_bottom(206)
_MASTERIES, _HINT = frame.HINT.inset(theme.GAP, -2).rows(2, gap=2)


class Workshop:
    def __init__(self, seat: Seat, close: Action, lane: int | None = None) -> None:
        self._lane = lane
        self._accessories: AccessoryBench | None = None
        self._seat, self._close, self._hand = seat, close, Hand(seat)
        self._pagers = {slot: Pager(has_keys=False) for slot in Slot}

    def compose(self, ui: Ui) -> None:
        seat, hand = self._seat, self._hand
        ui.scene("workshop")
        self._enemies_ahead(ui)
        benches = range(len(seat.world.single(Loadout).carried))
        places = dict(zip(benches, _BENCHES.columns(MOST_BENCHES), strict=False))
        over = next((n for n in places if ui.pointer and places[n].holds(ui.pointer)), None)
        for number, area in places.items():
            bench(ui, area, seat, hand, number, over)
        put_away = partial(hand.put_away, ui)
        ui.hotspot(_SPARES, put_away if hand.part else None, drop=put_away)
        for slot, area in zip(Slot, _SPARES.columns(len(Slot)), strict=True):
            self._spares(ui, ui.panel(area).inset(-4), slot)
        label, keys = (
            words("workshop.done" if stage_of(seat.world) is Stage.MAP else "menu.back"),
            (key.W, key.ESCAPE, *ENTER_KEYS),
        )
        ui.button(frame.LEAVE_BUTTON, label, self._close, keys=keys, look=Look.MAIN)
        if hand.is_fitted:
            label = words("workshop.remove")
            ui.button(frame.MAIN_BUTTON, label, put_away, keys=(key.R, key.DELETE))
        elif is_on(seat.world, seat.config, Feature.ACCESSORIES):
            spare = len(seat.world.query(Accessory)) - len(seat.world.query(Accessory, Fitted))
            label = words("accessories.open", count=spare)
            look = Look.CHOSEN if spare else Look.PLAIN
            ui.button(frame.MAIN_BUTTON, label, self._toggle_accessories, keys=(key.A,), look=look)
        fit = FitPart(hand.entity, over) if hand.part and over is not None else None
        mastery_strip(ui, _MASTERIES, seat.world, seat.config, fit)
        ui.hint(_HINT, words("workshop.hint_holding" if hand.part else "workshop.hint"))
        if hand.part:
            ui.hotspot(None, hand.let_go, keys=BACK_KEYS)
        if hand.part and ui.dragging and ui.pointer:
            ghost = Rect(ui.pointer[0] + 8, ui.pointer[1] + 8, 190, TILE_HEIGHT)
            part_tile(ui, ghost, seat.config, hand.part, chosen=True)
        if self._accessories:
            self._accessories.compose(ui)

    def _toggle_accessories(self) -> None:
        self._hand.let_go()
        dialog = AccessoryBench(self._seat, self._toggle_accessories)
        self._accessories = None if self._accessories else dialog

    def _enemies_ahead(self, ui: Ui) -> None:
        world, config = self._seat.world, self._seat.config
        lane = self._lane if self._lane in open_lanes(world) else None
        if plan := next_battle(world, config, lane):
            label, area = frame.BAR_MIDDLE.cut_left(70)
            ui.canvas.text(words("workshop.ahead"), label, theme.SMALL, theme.MUTED)
            preview(ui, area, config, art_of(config), plan, plan.waves)

    def _spares(self, ui: Ui, area: Rect, slot: Slot) -> None:
        world, config = self._seat.world, self._seat.config
        header, area = area.cut_top(22, gap=6)
        width = ui.canvas.text(words(f"slots.{slot}"), header, theme.SMALL_BOLD)
        spares = [(entity, part) for entity, part in spare_parts(world) if part.slot is slot]
        spares.sort(key=lambda each: (not each[1].durability, -each[1].quality))
        places = area.grid(2, 3, gap=6)
        if len(spares) <= len(places):
            about = header.cut_left(width, gap=10)[1]
            ui.canvas.text(words(f"slot_tip.{slot}"), about, theme.SMALL, theme.MUTED)
        if not spares:
            ui.canvas.text(words("workshop.no_spares"), area, theme.SMALL, theme.DISABLED, MIDDLE)
        for (entity, part), place in self._pagers[slot].lay_out(ui, spares, places, header):
            take = partial(self._hand.take, ui, entity)
            held = entity == self._hand.entity
            part_tile(ui, place, config, part, take, chosen=held, quiet=held, drags=True)
