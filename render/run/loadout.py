"""What the player carries, at a glance: the towers, or the hero's relics and pack."""

from functools import partial
from typing import NamedTuple

from components.run.hero import Pack
from components.run.inventory import Assembly, Loadout
from components.run.progress import Run
from config.engine.player.figures import figure
from config.engine.player.words import listed, local, words
from config.schemas import Config
from config.schemas.run.modes import MOST_BENCHES
from config.schemas.run.parts import Slot
from config.schemas.run.pictures import Picture
from config.schemas.sweep.abilities import Role
from config.schemas.sweep.aids import AuxItemRow
from config.schemas.sweep.reward import RewardRow
from render.api import MIDDLE, RIGHT, Action, Canvas, Colour, Rect, Ui, theme
from render.parts.art import QUALITIES
from render.parts.marks import mark_row, tower_marks
from render.parts.pictures import draw_picture
from render.parts.tiles import durability_bar, empty_tile, tower_heading
from render.parts.wording import describe_part, kind_name, part_name
from render.run import frame
from render.run.holdings import build_strip
from render.run.seat import Seat
from render.run.wording import ability_lines
from systems.run.inventory import spare_parts
from systems.run.workshop import benches_of
from systems.setting import mode_row

HEIGHT = 122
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


def visit_panel(ui: Ui, seat: Seat, title: str, colour: Colour, height: float) -> tuple[Rect, Rect]:
    """A titled panel over what is carried. Returns the row of its title, and the room under it."""
    ui.canvas.box(area := carried_panel(ui, seat), theme.FIELD)
    row, area = area.inset(theme.PADDING).cut_top(height)
    ui.canvas.text(title, row, theme.TITLE, colour, MIDDLE)
    return row, area


def loadout(ui: Ui, area: Rect, seat: Seat, action: Action | None = None) -> None:
    towers = benches_of(seat.world, seat.config).towers
    shown = seat.config, area, action, towers, tuple(seat.world.single(Loadout).carried)
    ui.reuse("loadout", shown, partial(_benches, ui, area, seat, towers, action))


def _benches(
    ui: Ui, area: Rect, seat: Seat, towers: dict[int, Assembly], action: Action | None
) -> None:
    benches = zip(seat.world.single(Loadout).carried, area.columns(MOST_BENCHES), strict=False)
    for bench, (carried, place) in enumerate(benches):
        hovered = ui.hotspot(place, action)
        if tower := towers.get(bench):
            ui.canvas.box(place, theme.HOVERED if hovered else theme.RAISED)
            _tower(ui, place.inset(10, 8), seat, tower, bench, carried)
        else:
            empty_tile(ui, place, words("workshop.empty"))


def _tower(ui: Ui, area: Rect, seat: Seat, tower: Assembly, bench: int, carried: bool) -> None:
    config, least = seat.config, min(part.durability for part in tower.parts)
    heading, area = area.cut_top(44, gap=4)
    tower_heading(ui, heading, config, tower, dim=not (carried and least), bench=bench)
    tags, area = area.cut_top(22, gap=4)
    is_last = least <= config.defense_rules.wear
    states = {"worn_out": not least, "left": not carried, "last": is_last}
    if state := next((name for name in states if states[name]), None):
        colour = theme.MUTED if state == "left" else theme.DANGER
        width = ui.canvas.text(words(f"loadout.{state}"), tags, theme.SMALL_BOLD, colour, RIGHT)
        label, tags = tags.cut_right(width)
        ui.hotspot(label, tip=words(f"loadout_tip.{state}"))
    mark_row(ui, tags, tower_marks(config, tower))
    for part, place in zip(tower.parts, area.columns(len(tower.parts)), strict=True):
        name, bar = place.cut_top(20, gap=3)
        ui.canvas.text(kind_name(config, part), name, theme.SMALL, QUALITIES[part.quality])
        durability_bar(ui, bar._replace(height=4), config, part)
        ui.hotspot(place, tip=describe_part(config, part))


class PackEntry(NamedTuple):
    name: str
    is_aid: bool
    label: str
    tip: str
    held: int
    picture: Picture

    def draw(self, canvas: Canvas, area: Rect, colour: Colour = theme.TEXT) -> None:
        """Its picture, with its name if there is room, and otherwise with only its count."""
        fits = canvas.width_of(self.label, theme.SMALL_BOLD) + 36 <= area.width
        label = self.label if fits else figure(self.held)
        width = min(canvas.width_of(label, theme.SMALL_BOLD) + 27, area.width)
        icon, text = Rect.around(area.x, area.y, width, area.height).cut_left(22, gap=4)
        draw_picture(canvas, icon.x, icon.y, 21, self.picture)
        canvas.text(label, text, theme.SMALL_BOLD, colour)


def describe_item(config: Config, item: RewardRow) -> str:
    rows = (config.sweep_ability[each] for each in item.abilities)
    plain = words(f"item.{item.category}", power=item.power)
    return "\n".join([plain, *ability_lines(config, rows, Role.REWARD)])


def describe_aid(aid: AuxItemRow) -> str:
    area = words("item.area", side=2 * aid.radius + 1, middle=words(f"item.{aid.target}"))
    lines = [local(aid.display_name), words(f"item.{aid.effect_kind}", area=area)]
    return "\n".join([*lines, words("item.opens" if aid.opens else "item.free")])


def pack_contents(config: Config, pack: Pack) -> list[PackEntry]:
    entries = []
    for name, count in pack.aids.items():
        aid = config.aux_item[name]
        label = f"{local(aid.display_name)} ×{count}"
        entries.append(PackEntry(name, True, label, describe_aid(aid), count, aid.picture))
    for name, count in pack.items.items():
        item = config.reward[name]
        title, tip = local(item.display_name), describe_item(config, item)
        label = f"{title} ×{count}"
        entries.append(PackEntry(name, False, label, f"{title}\n{tip}", count, item.picture))
    return entries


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
