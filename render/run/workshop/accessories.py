"""The workshop's dialog for accessories: each tower's slots, over those that are spare."""

from dataclasses import replace
from functools import partial

from components.run.inventory import Accessory, Fitted
from config.engine.player.words import words
from config.schemas.run.modes import MOST_BENCHES
from config.schemas.run.quality import MOST_ACCESSORIES
from ecs.pool import NOBODY
from render.api import BACK_KEYS, NUMBER_KEYS, Action, Look, Pager, Rect, Ui, key, theme
from render.parts.goods import GOOD_HEIGHT, good_tile
from render.parts.tiles import empty_tile, stat_rows, tower_heading
from render.run.seat import Seat
from systems.defense.towers.stats import stats_of
from systems.parts import accessory_slots
from systems.run.inventory import accessories_on
from systems.run.workshop import FitAccessory, benches_of

_STATS = ("damage", "rate", "range", "turn", "price")


class AccessoryBench:
    def __init__(self, seat: Seat, close: Action) -> None:
        self._seat, self._close, self._pager = seat, close, Pager()
        self._held = NOBODY

    def compose(self, ui: Ui) -> None:
        seat, world = self._seat, self._seat.world
        foot, area = ui.dialog(1200, 644).cut_bottom(theme.BUTTON_HEIGHT, gap=12)
        spares, benches = area.cut_bottom(2 * GOOD_HEIGHT + 6 + 36, gap=12)
        for number, place in enumerate(benches.columns(MOST_BENCHES)):
            self._bench(ui, place, number)
        header, spares = spares.cut_top(28)
        ui.canvas.text(words("accessories.spare"), header, theme.BODY_BOLD)
        free = [each for each in world.query(Accessory) if not world.find(each[0], Fitted)]
        if not free:
            ui.paragraph(words("accessories.none"), spares)
        for (entity, each), place in self._pager.lay_out(ui, free, spares.grid(4, 2, 6), header):
            row, take = seat.config.accessory[each.kind], partial(self._take, entity)
            good_tile(ui, place, seat.config, row, take, chosen=entity == self._held)
        back, foot = foot.cut_left(200)
        ui.button(back, words("menu.back"), self._close, keys=(key.A, *BACK_KEYS), look=Look.MAIN)
        ui.hint(foot, words("accessories.hint_holding" if self._held else "accessories.hint"))

    def _bench(self, ui: Ui, area: Rect, number: int) -> None:
        seat, world, config = self._seat, self._seat.world, self._seat.config
        tower, held = (
            benches_of(world, config).towers.get(number),
            world.find(self._held, Accessory),
        )
        fit = partial(self._fit, ui, number) if held else None
        hovered = ui.hotspot(area, fit, keys=NUMBER_KEYS[number])
        ui.canvas.box(area, theme.FIELD)
        if hovered:
            ui.canvas.box(area, theme.ACCENT, fill=0, stroke=1.5)
        heading, area = area.inset(10).cut_top(42)
        fitted = list(accessories_on(world, number).items())
        slots = accessory_slots(config, tower) if tower else 0
        if tower:
            tower_heading(ui, heading, config, tower, bench=number)
            then = replace(tower, accessories=(*tower.accessories, held.kind)) if held else None
            after = stats_of(config, then) if then else None
            area = stat_rows(ui, area, config, _STATS, stats_of(config, tower), after)
        else:
            ui.canvas.text(words("workshop.empty"), heading, theme.BODY_BOLD, theme.MUTED)
        for slot in range(min(max(slots, len(fitted)), MOST_ACCESSORIES)):
            place, area = area.cut_top(0, gap=6)[1].cut_top(GOOD_HEIGHT, gap=0)
            if slot >= len(fitted):
                empty_tile(ui, place, words("accessories.slot"))
                continue
            entity, kind = fitted[slot]
            take_off = partial(seat.send, ui, FitAccessory(entity, None))
            good_tile(ui, place, config, config.accessory[kind], take_off)
            if slot >= slots:
                ui.canvas.box(place, theme.faded(theme.FIELD, 0.6), corner=8)
        if tower and (not slots or len(fitted) > slots):
            ui.paragraph(words("accessories.no_slot"), area.cut_top(0)[1])

    def _take(self, entity: int) -> None:
        self._held = NOBODY if entity == self._held else entity

    def _fit(self, ui: Ui, bench: int) -> None:
        if self._seat.send(ui, FitAccessory(self._held, bench)):
            self._held = NOBODY
