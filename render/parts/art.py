"""Each part's shape, alone or in a tower. Lengths are in cells.

The base is a plate in its element's colour, the bearing a ring that is wider the farther it
reaches, and the muzzle a barrel shaped by its attack.
"""

from typing import NamedTuple

from components.run.inventory import Assembly, Part
from config.schemas import Config
from config.schemas.run.parts import Attack, BaseRow, BearingRow, MuzzleRow, Slot
from render.api import ROUND, Rect, Shapes, theme
from render.engine.drawing import shapes
from render.engine.drawing.shapes import Colours, Values
from systems.parts import quality_of

Aim = tuple[Values, Values]

_SILVER = theme.of_hex("c9d6f2")
ELEMENTS = {"physical": _SILVER, "fire": theme.ORANGE, "ice": theme.CYAN, "poison": theme.LIME}
QUALITIES = {
    1: _SILVER,
    2: theme.HEALTH,
    3: theme.of_hex("63adff", colour_blind="6f7dff"),
    4: theme.VIOLET,
    5: theme.of_hex("ff6f7d", colour_blind="ff6a00"),
}
PLATE_WIDTH = 0.84

_RAISED: Aim = (0.7071, -0.7071)
_FLAT_TOPPED: Aim = (0.9239, 0.3827)
_FAN_COS, _FAN_SIN = 0.9, 0.436


class Barrel(NamedTuple):
    length: Values
    width: Values
    hub_sides: Values
    hub_width: Values
    fanned: Values = 0


class Ring(NamedTuple):
    width: Values
    sides: Values


class Plate(NamedTuple):
    sides: Values
    corner: Values


def barrel_of(row: MuzzleRow) -> Barrel:
    if row.attack is Attack.LASER:
        return Barrel(0.52, 0.07, 3, 0.42)
    if row.attack is Attack.SPLASH:
        heavy = row.fire_rate_multiplier < 1
        return Barrel(0.35, 0.26, 0, 0.32) if heavy else Barrel(0.3, 0.13, 5, 0.36)
    if row.pellets > 1:
        return Barrel(0.37, 0.08, 0, 0.26, fanned=1)
    return Barrel(0.58, 0.09, 4, 0.36) if row.armour_piercing else Barrel(0.42, 0.13, 0, 0.24)


def ring_of(row: BearingRow) -> Ring:
    return Ring(min(max(0.15 * row.range_cells + 0.07, 0.42), 0.7), 6 if row.blind_cells else 0)


def plate_of(row: BaseRow) -> Plate:
    if row.stored_shots:
        return Plate(8, 0.03)
    return Plate(0, 0.32 if row.ignores_shields else 0.16)


def draw_plate(
    canvas: Shapes, x: Values, y: Values, cell: float, plate: Plate, colour: Colours
) -> None:
    many = plate.sides > 0
    aim = 1 + many * (_FLAT_TOPPED[0] - 1), many * _FLAT_TOPPED[1]
    width, sides, corner = cell * (PLATE_WIDTH + many * 0.08), plate.sides, plate.corner * cell
    canvas.shape(x, y, width, theme.PANEL, sides=sides, corner=corner, aim=aim)
    finish = {"fill": 0.12, "stroke": max(cell / 32, 1.2), "glow": cell / 8}
    canvas.shape(x, y, width, colour, sides=sides, corner=corner, aim=aim, **finish)


def draw_ring(
    canvas: Shapes, x: Values, y: Values, cell: float, ring: Ring, colour: Colours
) -> None:
    corner, stroke = (ring.sides == 0) * ROUND, max(cell / 26, 1.5)
    width = ring.width * cell
    canvas.shape(x, y, width, colour, sides=ring.sides, corner=corner, fill=0.1, stroke=stroke)


def draw_barrel(
    canvas: Shapes, x: Values, y: Values, cell: float, barrel: Barrel, colour: Colours, aim: Aim
) -> None:
    fan = (_FAN_COS, _FAN_SIN, barrel.fanned), (_FAN_COS, -_FAN_SIN, barrel.fanned)
    for cos, sin, shown in ((1, 0, 1), *fan):
        dx, dy = aim[0] * cos - aim[1] * sin, aim[1] * cos + aim[0] * sin
        length, width = barrel.length * cell * shown, barrel.width * cell * shown
        middle = x + dx * length / 2, y + dy * length / 2
        canvas.shape(*middle, length, theme.TEXT, height=width, corner=cell / 25, aim=(dx, dy))
    sides, corner = barrel.hub_sides, 1 + (barrel.hub_sides == 0) * ROUND
    canvas.shape(x, y, barrel.hub_width * cell, colour, sides=sides, corner=corner, aim=aim)


def part_icon(canvas: Shapes, area: Rect, config: Config, part: Part) -> None:
    x, y, size, colour = area.x, area.y, area.height, QUALITIES[part.quality]
    if part.slot is Slot.MUZZLE:
        barrel = barrel_of(config.defense_muzzle[part.kind])
        draw_barrel(canvas, x - size / 7, y + size / 7, size * 1.25, barrel, colour, _RAISED)
    elif part.slot is Slot.BEARING:
        draw_ring(canvas, x, y, size * 1.3, ring_of(config.defense_bearing[part.kind]), colour)
        canvas.shape(x, y, size / 6, colour)
    else:
        row = config.defense_base[part.kind]
        draw_plate(canvas, x, y, size * 0.9, plate_of(row), ELEMENTS[row.element])


def tower_icon(
    canvas: Shapes, area: Rect, config: Config, tower: Assembly, alpha: float = 1
) -> None:
    first, place = canvas.count, (area.x, area.y, area.height)
    base = config.defense_base[tower.base.kind]
    element, quality = ELEMENTS[base.element], QUALITIES[quality_of(tower)]
    draw_plate(canvas, *place, plate_of(base), element)
    draw_ring(canvas, *place, ring_of(config.defense_bearing[tower.bearing.kind]), quality)
    barrel = barrel_of(config.defense_muzzle[tower.muzzle.kind])
    draw_barrel(canvas, *place, barrel, element, _RAISED)
    canvas.rows[first:, shapes.COLOUR][:, -1] *= alpha
