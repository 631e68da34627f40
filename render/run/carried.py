"""The panel under the map, a shop or an event: the towers, or else what the hero carries."""

from components.run.hero import Pack
from components.run.progress import Run
from config.engine.player.figures import figure
from config.engine.player.words import listed, local, words
from config.schemas.run.parts import Slot
from render.api import RIGHT, Action, Rect, Ui, theme
from render.parts.wording import part_name
from render.run import frame
from render.run.holdings import build_strip
from render.run.loadout import HEIGHT, loadout
from render.run.pack import pack_contents
from render.run.seat import Seat
from systems.run.inventory import spare_parts
from systems.setting import mode_row

_MOST_NAMED, _TITLE_WIDTH = 40, 140


def towers_panel(ui: Ui, seat: Seat, action: Action | None = None) -> Rect:
    """At the foot of the screen's body. Returns the room above it."""
    panel, above = frame.BODY.cut_bottom(HEIGHT + 58)
    title, area = ui.panel(panel).cut_top(22)
    ui.canvas.text(words("map.towers"), title, theme.BODY_BOLD)
    spares = [part for _, part in spare_parts(seat.world) if part.durability]
    counts = {slot.value: sum(part.slot is slot for part in spares) for slot in Slot}
    width = ui.canvas.text(words("map.spares", **counts), title, theme.SMALL, theme.MUTED, RIGHT)
    names = [part_name(seat.config, part) for part in spares[:_MOST_NAMED]]
    ui.hotspot(title.cut_right(width)[0], tip=listed(names))
    if seat.world.single(Run).relics and mode_row(seat.world, seat.config).has_hero:
        # The hero's health leaves the top bar no room for them.
        build_strip(ui, title.cut_right(width)[1].cut_left(_TITLE_WIDTH)[1], seat, 28)
    loadout(ui, area, seat, action)
    return above


def carried_panel(ui: Ui, seat: Seat, action: Action | None = None) -> Rect:
    """The towers, or else what the hero carries. Returns the room above it."""
    mode = mode_row(seat.world, seat.config)
    is_heros = mode.has_delves and not mode.has_battles
    return hero_panel(ui, seat) if is_heros else towers_panel(ui, seat, action)


def hero_panel(ui: Ui, seat: Seat) -> Rect:
    """At the foot of the screen's body. Returns the room above it."""
    run, has_relics = seat.world.single(Run), bool(mode_row(seat.world, seat.config).relic_pools)
    has_build = has_relics or run.kit or run.relics or run.ladder
    panel, above = frame.BODY.cut_bottom(122 if has_build else 68)
    pack, build = ui.panel(panel).cut_bottom(40, gap=10)
    _pack(ui, pack, seat)
    if has_build:
        title, build = build.cut_left(_TITLE_WIDTH)
        name = local(seat.config.kit[run.kit].display_name) if run.kit else words("fight.hero")
        ui.canvas.text(name, title, theme.BODY_BOLD)
        build_strip(ui, build, seat, build.height)
        if has_relics and not run.relics:
            hint = build.cut_left(2 * build.height + theme.MARGIN)[1]
            ui.canvas.text(words("map.no_relics"), hint, theme.SMALL, theme.DISABLED)
    return above


def _pack(ui: Ui, area: Rect, seat: Seat) -> None:
    pack, (heading, area) = seat.world.single(Pack), area.cut_left(_TITLE_WIDTH)
    title, note = heading.rows(2, gap=0)
    ui.canvas.text(words("map.pack"), title, theme.BODY_BOLD)
    banked = words("map.banked", points=figure(pack.banked_points))
    ui.canvas.text(banked, note, theme.SMALL, theme.MUTED)
    ui.hotspot(heading, tip=words("map.pack_tip"))
    if not (contents := pack_contents(seat.config, pack)):
        ui.canvas.text(words("fight.no_items"), area, theme.SMALL, theme.DISABLED)
    for entry, place in zip(contents, area.columns(max(len(contents), 6)), strict=False):
        ui.canvas.box(place, theme.RAISED)
        entry.draw(ui.canvas, place)
        ui.hotspot(place, tip=entry.tip)
