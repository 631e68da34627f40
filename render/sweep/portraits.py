"""An enemy's face, its armour and its beats, wherever it is shown."""

from functools import partial
from itertools import product

from config.schemas import Config
from config.schemas.sweep.enemy import Armor, Beat, Kind
from render.api import ROUND, Canvas, Rect, Ui, figure, icons, theme, words
from render.parts.pictures import draw_picture
from render.run.games import Card
from render.sweep.wording import beat_name, describe_armour, describe_enemy, enemy_rules

CHARGES = {"base": theme.TEXT, "damage_a": theme.CYAN, "damage_b": theme.ENERGY}
"""The colour of each of the hero's three kinds of damage."""

BEAT_COLOURS = {
    Beat.ATTACK: theme.TEXT,
    Beat.CHARGE: theme.MUTED,
    Beat.HEAVY: theme.DANGER,
    Beat.GUARD: theme.SHIELD,
    Beat.BOOST: theme.ORANGE,
    Beat.HINDER: theme.VIOLET,
    Beat.SUMMON: theme.LIME,
}
_BODY_SHARE = 0.66
"""The size of an enemy's body, as a share of a portrait that has a picture too."""


def portrait(canvas: Canvas, area: Rect, row: Kind) -> None:
    x, y, size, colour = area.x, area.y, area.height, theme.of_hue(row.hue)
    if row.picture:
        draw_picture(canvas, x, y, size, row.picture)
        if not row.has_body:
            return
        size, y = size * _BODY_SHARE, y + size / 14
    look = {"sides": row.sides, "corner": 2 if row.sides > 2 else ROUND}
    stroke = 2 if row.armor_type is Armor.NONE else size / 11
    body = x, y + size / 10 * (row.sides == 3)
    canvas.shape(*body, size, theme.PANEL, aim=icons.UP, **look)
    canvas.shape(*body, size, colour, aim=icons.UP, stroke=stroke, fill=0.25, glow=10, **look)
    for side in (-1, 1):
        eye = x + side * size / 8, y + size / 9 * (row.sides == 3)
        canvas.shape(*eye, size / 6, theme.WHITE, height=size / 14, aim=(0.9, -0.44 * side))


def enemy_card(config: Config, row: Kind) -> Card:
    return Card(describe_enemy(config, row), partial(portrait, row=row))


def portrait_with_tip(ui: Ui, area: Rect, config: Config, row: Kind) -> None:
    """Draw a portrait with its tooltip. A star marks an enemy that has a rule of its own."""
    portrait(ui.canvas, area, row)
    if enemy_rules(config, row):
        icons.spark(ui.canvas, area.left + 3, area.bottom - 5, 14, theme.GOLD)
    ui.hotspot(area, tip=describe_enemy(config, row))


def armour_badge(ui: Ui, area: Rect, config: Config, armour: Armor) -> None:
    colour = CHARGES.get(f"damage_{armour}", theme.MUTED)
    if armour is not Armor.NONE:
        icon, area = area.cut_left(14, gap=5)
        icons.hexagon(ui.canvas, icon.x, icon.y, 14, colour)
    width = ui.canvas.text(words(f"armour.{armour}"), area, theme.SMALL, colour)
    ui.hotspot(area._replace(width=width), tip=describe_armour(config, armour))


def beat_chip(ui: Ui, area: Rect, beat: Beat, damage: int, tip: str, now: bool = False) -> None:
    canvas, colour = ui.canvas, BEAT_COLOURS[beat]
    canvas.box(area, colour if now else theme.LINE, corner=8, fill=0.1, stroke=1.5 if now else 1)
    label = figure(damage) if damage or beat in (Beat.ATTACK, Beat.HEAVY) else ""
    name = beat_name(beat)
    if not label and canvas.width_of(name, theme.SMALL_BOLD) + 28 <= area.width:
        label = name
    width = 16 + (canvas.width_of(label, theme.SMALL_BOLD) + 4 if label else 0)
    content = Rect.around(area.x, area.y, min(width, area.width), area.height)
    icon, text = content.cut_left(16, gap=3)
    beat_icon(canvas, icon.x, icon.y, beat)
    canvas.text(label, text, theme.SMALL_BOLD, colour)
    ui.hotspot(area, tip=tip)


def beat_icon(canvas: Canvas, x: float, y: float, beat: Beat) -> None:
    colour = BEAT_COLOURS[beat]
    match beat:
        case Beat.ATTACK | Beat.HEAVY:
            for offset in (0,) if beat is Beat.ATTACK else (-3.5, 3.5):
                canvas.shape(x + offset, y, 16, colour, height=3, aim=(0.5, -0.866))
        case Beat.CHARGE:
            canvas.shape(x, y, 14, colour, fill=0.1, stroke=1.5)
            canvas.shape(x, y, 5, colour)
        case Beat.GUARD:
            icons.shield(canvas, x, y, 17, colour)
        case Beat.BOOST:
            for rise, side in product((-3, 4), (-1, 1)):
                canvas.shape(
                    x + 3 * side, y + rise, 10, colour, height=2.5, aim=(0.77, 0.64 * side)
                )
        case Beat.HINDER:
            canvas.shape(x, y, 15, colour, fill=0.1, stroke=2)
            canvas.shape(x, y, 14, colour, height=2, aim=(0.707, -0.707))
        case Beat.SUMMON:
            icons.cross(canvas, x, y, 14, colour)
