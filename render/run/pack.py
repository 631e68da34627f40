"""What the hero carries from one fight to the next."""

from typing import NamedTuple

from components.run.hero import Pack
from config.engine.player.figures import figure
from config.engine.player.words import local, words
from config.schemas import Config
from render.engine.drawing import theme
from render.engine.drawing.canvas import RIGHT
from render.engine.drawing.rect import Rect
from render.engine.seat import Seat
from render.engine.widgets.ui import Ui


class PackEntry(NamedTuple):
    name: str
    is_aid: bool
    label: str
    tip: str


def pack_contents(config: Config, pack: Pack) -> list[PackEntry]:
    def entry(name: str, is_aid: bool, count: int, title: str, tip: str) -> PackEntry:
        return PackEntry(name, is_aid, f"{local(title)} ×{count}", f"{local(title)}\n{tip}")

    entries = []
    for name, count in pack.aids.items():
        aid = config.aux_item[name]
        tip = words(f"item.{aid.target}", side=2 * aid.radius + 1)
        entries.append(entry(name, True, count, aid.display_name, tip))
    for name, count in pack.items.items():
        item = config.reward[name]
        tip = words(f"item.{item.category}", power=item.power)
        entries.append(entry(name, False, count, item.display_name, tip))
    return entries


def pack_panel(ui: Ui, area: Rect, seat: Seat) -> None:
    pack = seat.world.single(Pack)
    title, area = ui.panel(area).cut_top(22)
    ui.canvas.text(words("map.pack"), title, theme.BODY_BOLD)
    banked = words("map.banked", points=figure(pack.banked_points))
    ui.canvas.text(banked, title, theme.SMALL, theme.MUTED, RIGHT)
    ui.hotspot(title, tip=words("map.pack_tip"))
    if not (contents := pack_contents(seat.config, pack)):
        ui.canvas.text(words("fight.no_items"), area, theme.SMALL, theme.DISABLED)
    for (_, _, label, tip), place in zip(
        contents, area.columns(max(len(contents), 6)), strict=False
    ):
        ui.canvas.box(place, theme.RAISED)
        ui.canvas.text(label, place.inset(12, 0), theme.SMALL_BOLD)
        ui.hotspot(place, tip=tip)
