"""Kits, relics and steps of a ladder on screen: as a card, or as a strip of small pictures."""

from collections.abc import Sequence

from components.run.inventory import Assembly
from components.run.progress import Run
from config.engine.player.words import listed, local, words
from config.schemas import Config
from config.schemas.run.holdings import Holding, KitRow, Rarity, RelicRow
from config.schemas.run.pictures import Picture
from render.api import MIDDLE, Canvas, Rect, Ui, theme
from render.parts.art import tower_icon
from render.parts.pictures import draw_picture, picture_colour
from render.parts.tiles import fits
from render.parts.wording import describe_kind, tower_name
from render.run.seat import Seat
from render.run.wording import change_line, holding_lines, ladder_lines, named_line
from systems.setting import mode_row

RARITIES = {Rarity.COMMON: theme.MUTED, Rarity.UNCOMMON: theme.CYAN, Rarity.RARE: theme.GOLD}
_LEAST_STEP = 22
_FOCUSABLE = theme.BUTTON_HEIGHT + 2
"""The arrow keys go to a mere tooltip only if its area is this tall."""


def holding_tip(config: Config, row: Holding) -> str:
    return "\n".join([local(row.display_name), *holding_lines(config, row)])


def medallion(canvas: Canvas, x: float, y: float, size: float, picture: Picture) -> None:
    """A picture in a ring of its own colour."""
    colour = theme.faded(picture_colour(picture), 0.5)
    canvas.shape(x, y, size, theme.NIGHT)
    canvas.shape(x, y, size, colour, fill=0.14, stroke=1.5, glow=size / 6)
    draw_picture(canvas, x, y, size * 0.66, picture)


def holding_card(
    ui: Ui, area: Rect, config: Config, row: Holding, towers: Sequence[Assembly] = ()
) -> Rect:
    """Returns the place for its button. Any `towers` that it starts with go under its name."""
    canvas, colour = ui.canvas, RARITIES[row.rarity] if isinstance(row, RelicRow) else theme.LINE
    canvas.box(area, theme.RAISED)
    canvas.box(area, theme.faded(colour, 0.6), fill=0.03, stroke=1)
    foot, body = area.inset(12).cut_bottom(theme.BUTTON_HEIGHT)
    about = local(row.description) if isinstance(row, KitRow) and row.description else ""
    ui.hotspot(body, tip=f"{holding_tip(config, row)}\n{about}".rstrip())
    head, body = body.cut_top(68)
    icon, title = head.cut_left(68, gap=12)
    medallion(canvas, icon.x, icon.y, icon.width, row.picture)
    name, sort = title.inset(0, 10).rows(2, gap=0)
    if isinstance(row, RelicRow):
        canvas.text(words(f"rarity.{row.rarity}"), sort, theme.SMALL, colour)
    elif towers:
        name, icons = title.cut_top(30, gap=2)
        _tower_icons(ui, icons, config, towers)
    else:
        name = title
    canvas.text(local(row.display_name), name, theme.BODY_BOLD)
    _rules(ui, body, config, row, about)
    return foot


def _rules(ui: Ui, area: Rect, config: Config, row: Holding, about: str) -> None:
    """A kit's description gives way to its rules. If they still overflow, the card says so."""
    canvas, text = ui.canvas, "\n".join(holding_lines(config, row))
    if about and fits(canvas, f"{about}\n{text}", area.cut_top(0)[1]):
        area = ui.paragraph(about, area).cut_top(0)[1]
    elif not fits(canvas, text, area):
        line, area = area.cut_bottom(theme.SMALL.height, gap=2)
        canvas.text(words("holding.more"), line, theme.SMALL, theme.GOLD)
    is_short = isinstance(row, RelicRow) and fits(canvas, text, area, theme.BODY)
    ui.paragraph(text, area, theme.BODY if is_short else theme.SMALL, theme.TEXT)


def _tower_icons(ui: Ui, area: Rect, config: Config, towers: Sequence[Assembly]) -> None:
    room = int(area.width / (area.height + 4))
    shown = towers if len(towers) <= room else towers[: room - 1]
    for tower in shown:
        place, area = area.cut_left(area.height, gap=4)
        tower_icon(ui.canvas, place, config, tower)
        parts = [describe_kind(config, part) for part in tower.parts]
        ui.hotspot(place, tip="\n".join([tower_name(config, tower), *parts]))
    if others := [tower_name(config, tower) for tower in towers[len(shown) :]]:
        place = area.cut_left(area.height)[0]
        ui.canvas.text(f"+{len(others)}", place, theme.SMALL_BOLD, theme.MUTED, MIDDLE)
        ui.hotspot(place, tip=listed(others))


def build_strip(ui: Ui, area: Rect, seat: Seat, size: float) -> None:
    """The kit, the ladder's step and the relics, from the left. The overflow is only counted."""
    config, run = seat.config, seat.world.single(Run)
    if run.kit:
        place, area = area.cut_left(size, gap=4)
        medallion(ui.canvas, place.x, place.y, size, config.kit[run.kit].picture)
        gains = (change_line(stat, add) for stat, add in run.gains.items() if add)
        gained = [words("holding.gains", gains=text)] if (text := listed(gains)) else []
        _explain(ui, place, "\n".join([holding_tip(config, config.kit[run.kit]), *gained]))
    if run.ladder:
        place, area = area.cut_left(size, gap=4)
        step_badge(ui.canvas, place, size, run.ladder)
        lines = ladder_lines(config, mode_row(seat.world, config), run.ladder)
        _explain(ui, place, "\n".join([words("ladder.step", step=run.ladder), *lines]))
    _relics(ui, area, config, [config.relic[name] for name in run.relics], size)


def step_badge(canvas: Canvas, place: Rect, size: float, step: int) -> None:
    canvas.shape(place.x, place.y, size, theme.DANGER, sides=6, corner=2, fill=0.15, stroke=1.5)
    canvas.text(str(step), place, theme.SMALL_BOLD, theme.TEXT, MIDDLE)


def _relics(ui: Ui, area: Rect, config: Config, relics: Sequence[RelicRow], size: float) -> None:
    room = max(int(area.width / _LEAST_STEP), 1)
    shown = relics if len(relics) <= room else relics[: room - 1]
    step = min(size + 4, area.width / max(min(len(relics), room), 1))
    for relic in shown:
        place, area = area.cut_left(step, gap=0)
        draw_picture(ui.canvas, place.x, place.y, min(size, step) * 0.84, relic.picture)
        _explain(ui, place, holding_tip(config, relic))
    if others := relics[len(shown) :]:
        place, lines = area._replace(width=step + 4), (named_line(config, each) for each in others)
        place = place._replace(width=min(size, place.width))
        ui.canvas.shape(place.x, place.y, place.width, theme.MUTED, fill=0.1, stroke=1)
        ui.canvas.text(f"+{len(others)}", place, theme.SMALL_BOLD, theme.MUTED, MIDDLE)
        _explain(ui, place, "\n".join([words("holding.others"), *lines]))


def _explain(ui: Ui, place: Rect, tip: str) -> None:
    ui.hotspot(Rect.around(place.x, place.y, place.width, max(place.height, _FOCUSABLE)), tip=tip)
