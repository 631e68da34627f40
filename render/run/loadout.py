"""The towers on the benches at a glance, with their tags and their wear."""

from functools import partial

from components.run.inventory import Assembly, Loadout
from components.run.progress import Run
from config.engine.player.words import words
from config.schemas.run.modes import MOST_BENCHES
from render.api import RIGHT, Action, Rect, Ui, theme
from render.parts.art import QUALITIES
from render.parts.marks import mark_row, tower_marks
from render.parts.tiles import durability_bar, empty_tile, tower_heading
from render.parts.wording import describe_part, kind_name
from render.run.seat import Seat
from systems.run.workshop import benches_of

HEIGHT = 122


def loadout(ui: Ui, area: Rect, seat: Seat, action: Action | None = None) -> None:
    towers = benches_of(seat.world, seat.config).towers
    carried, outcome = tuple(seat.world.single(Loadout).carried), seat.world.single(Run).outcome
    shown = seat.config, area, action, towers, carried, outcome
    ui.reuse("loadout", shown, partial(_benches, ui, area, seat, towers, action))


def _benches(
    ui: Ui, area: Rect, seat: Seat, towers: dict[int, Assembly], action: Action | None
) -> None:
    benches = zip(seat.world.single(Loadout).carried, area.columns(MOST_BENCHES), strict=False)
    for bench, (carried, place) in enumerate(benches):
        hovered = ui.hotspot(place, action)
        if tower := towers.get(bench):
            ui.canvas.box(place, theme.HOVERED if hovered else theme.RAISED)
            _tower(ui, place, seat, tower, bench, carried)
        else:
            empty_tile(ui, place, words("workshop.empty"))


def _tower(ui: Ui, card: Rect, seat: Seat, tower: Assembly, bench: int, carried: bool) -> None:
    config, least = seat.config, min(part.durability for part in tower.parts)
    heading, area = card.inset(10, 8).cut_top(44, gap=4)
    tower_heading(ui, heading, config, tower, dim=not (carried and least), bench=bench)
    tags, area = area.cut_top(22, gap=4)
    is_last = least <= config.defense_rules.wear and not seat.world.single(Run).outcome
    states = {"worn_out": not least, "left": not carried, "last": is_last}
    if state := next((name for name in states if states[name]), None):
        colour = theme.MUTED if state == "left" else theme.DANGER
        width = ui.canvas.text(words(f"loadout.{state}"), tags, theme.SMALL_BOLD, colour, RIGHT)
        label, tags = tags.cut_right(width)
        ui.hotspot(label, tip=words(f"loadout_tip.{state}"))
    mark_row(ui, tags, tower_marks(config, tower), card)
    for part, place in zip(tower.parts, area.columns(len(tower.parts)), strict=True):
        name, bar = place.cut_top(20, gap=3)
        ui.canvas.text(kind_name(config, part), name, theme.SMALL, QUALITIES[part.quality])
        durability_bar(ui, bar._replace(height=4), config, part)
        ui.hotspot(place, tip=describe_part(config, part), spares=card)
