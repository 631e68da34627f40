"""A part as a small tile or a large card, and a tower as a heading or a list of stats."""

import math
from collections.abc import Sequence

from components.run.inventory import Assembly, Part
from config.engine.player.words import local, words
from config.schemas import Config
from render.api import MIDDLE, RIGHT, Action, Canvas, Rect, Ui, theme
from render.parts import wording
from render.parts.art import QUALITIES, part_icon, tower_icon
from render.parts.goods import good_icon, good_tip
from render.parts.marks import mark_row, names_fit, part_marks, pips
from systems.defense.towers.stats import Stats, stats_of
from systems.parts import accessories_of, quality_of, row_of

TILE_HEIGHT = 48
STAT_HEIGHT = 19


def part_tile(
    ui: Ui,
    area: Rect,
    config: Config,
    part: Part,
    action: Action | None = None,
    *,
    chosen: bool = False,
    note: str = "",
    offer: str = "",
    quiet: bool = False,
    drags: bool = False,
) -> None:
    """A `quiet` one has no tooltip, which would hide what the player is comparing.

    An `offer` says what a click would do. A part that has one is never dimmed as useless.
    """
    canvas, row = ui.canvas, row_of(config, part)
    tip = "" if quiet else wording.describe_part(config, part)
    hovered = ui.hotspot(area, action, tip=tip, drags=drags)
    canvas.box(area, theme.HOVERED if hovered else theme.RAISED, corner=8)
    icon, rest = area._replace(top=area.top - 1.5).inset(7, 6).cut_left(area.height - 12)
    part_icon(canvas, icon, config, part)
    upper, lower = rest.rows(2, gap=0)
    note = note or words("part.worn") * (not part.durability)
    colour = theme.MUTED if part.durability or offer else theme.DANGER
    if offer:
        _, lower = lower.cut_right(canvas.text(offer, lower, theme.SMALL_BOLD, theme.GOLD, RIGHT))
    _, upper = upper.cut_right(canvas.text(note, upper, theme.SMALL, colour, RIGHT), gap=2)
    canvas.text(local(row.display_name), upper, theme.SMALL_BOLD, QUALITIES[part.quality])
    mark_row(ui, pips(canvas, lower, part.quality), part_marks(config, part), area)
    durability_bar(ui, Rect(area.left + 8, area.bottom - 5.5, area.width - 16, 2.5), config, part)
    if not (part.durability or offer):
        canvas.box(area, theme.faded(theme.PANEL, 0.35), corner=8)
    if chosen:
        canvas.box(area, theme.ACCENT, corner=8, fill=0.1, stroke=1.5)


def durability_bar(ui: Ui, area: Rect, config: Config, part: Part) -> None:
    """It warns if the next battle would be the part's last."""
    last = part.durability <= config.defense_rules.wear
    share = part.durability / row_of(config, part).durability
    ui.meter(area, share, theme.DANGER if last else theme.MUTED)


def part_card(ui: Ui, card: Rect, config: Config, part: Part) -> Rect:
    """Returns a place at its foot for a button."""
    canvas, row, colour = ui.canvas, row_of(config, part), QUALITIES[part.quality]
    ui.hotspot(card, tip=wording.describe_part(config, part))
    canvas.box(card, theme.RAISED)
    canvas.box(card, theme.faded(colour, 0.7), fill=0.04, stroke=1.5)
    button, area = card.inset(10).cut_bottom(32, gap=6)
    head, area = area.cut_top(42, gap=6)
    icon, head = head.cut_left(head.height, gap=10)
    part_icon(canvas, icon, config, part)
    name, kind = head.inset(0, 1).rows(2, gap=0)
    canvas.text(local(row.display_name), name, theme.BODY_BOLD, colour)
    kind = pips(canvas, kind, part.quality)
    canvas.text(wording.part_kind(config, part), kind, theme.SMALL, theme.MUTED)
    tags, facts = part_marks(config, part), "\n".join(wording.part_facts(config, part))
    while tags:  # two to a line, but all on one if the facts need the room
        line, area = area.cut_top(20, gap=0)
        count = 2 if names_fit(canvas, line, tags[:2]) else 1
        count = count if fits(canvas, facts, area.cut_top(20, gap=0)[1]) else len(tags)
        mark_row(ui, line, tags[:count], card)
        tags = tags[count:]
    area = ui.paragraph(facts, area, colour=theme.TEXT)
    about, area = local(row.description), area.cut_top(0, gap=6)[1]
    if fits(canvas, about, area):  # or else only the tooltip has it
        ui.paragraph(about, area)
    return button


def fits(canvas: Canvas, text: str, area: Rect, style: theme.Style = theme.SMALL) -> bool:
    """Whether a paragraph would show whole."""
    lines = len(canvas.wrap(text, style, area.width))
    return lines * style.height * theme.LINE_SPACING <= area.height + 4


def tower_heading(
    ui: Ui, area: Rect, config: Config, tower: Assembly, dim: bool = False, bench: int | None = None
) -> None:
    """It names the `bench`, if one is given and the tower's name leaves room."""
    canvas, quality = ui.canvas, quality_of(tower)
    icon, rest = area.cut_left(area.height)
    tower_icon(canvas, icon, config, tower, 0.5 if dim else 1)
    name, kind = rest.inset(0, 2).rows(2, gap=0)
    colour = theme.MUTED if dim else theme.TEXT
    width = canvas.text(wording.tower_name(config, tower), name, theme.BODY_BOLD, colour)
    note = "" if bench is None else words("workshop.bench", number=bench + 1)
    if note and width + theme.GAP + canvas.width_of(note, theme.SMALL) <= name.width:
        canvas.text(note, name, theme.SMALL, theme.DISABLED, RIGHT)
    for row in accessories_of(config, tower):
        mark, kind = kind.cut_right(15, gap=2)
        good_icon(canvas, mark.x, mark.y, 14, row)
        ui.hotspot(mark, tip=good_tip(config, row))
    stats, room = stats_of(config, tower), pips(canvas, kind, quality)
    attack = wording.describe_attack(stats)
    if canvas.width_of(attack, theme.SMALL) + 4 > room.width:  # the turret shows it anyway
        attack = words(f"element.{stats.base.element}")
    canvas.text(attack, room, theme.SMALL, theme.MUTED)


def stat_rows(
    ui: Ui, area: Rect, config: Config, names: Sequence[str], now: Stats | None, then: Stats | None
) -> Rect:
    """As they are, and after an arrow as they would become. Returns the room under them."""
    before, after = (wording.tower_stats(config, each) if each else {} for each in (now, then))
    canvas, changes = ui.canvas, {name: f"→ {after[name][0]}" for name in names if after}
    column = max([76, *(canvas.width_of(each, theme.SMALL) for each in changes.values())])
    for name in names:
        row, area = area.cut_top(STAT_HEIGHT, gap=0)
        ui.hotspot(row, tip=words(f"stat_tip.{name}"))
        text, merit = before.get(name, ("–", -math.inf))
        if after:
            change, row = row.cut_right(column)
            if after[name][0] != text:
                colour = theme.DANGER if after[name][1] < merit else theme.ACCENT
                canvas.text(changes[name], change, theme.SMALL, colour)
        _, row = row.cut_right(canvas.text(text, row, theme.SMALL_BOLD, align=RIGHT), gap=6)
        label = words(f"stat.{name}")
        if name == "dps" and canvas.width_of(label, theme.SMALL) > row.width:
            label = words("stat.dps_in_short")
        canvas.text(label, row, theme.SMALL, theme.MUTED)
    return area


def empty_tile(ui: Ui, area: Rect, label: str) -> None:
    ui.canvas.box(area, theme.LINE, corner=8, fill=0.06, stroke=1)
    ui.canvas.text(label, area.inset(6), theme.SMALL, theme.DISABLED, MIDDLE)
