"""Each part's shape, alone or in a tower. Lengths are in cells.

The base is a plate in its element's colour, and the bearing a ring in the tower's quality, which is
wider the farther it reaches. Together they are the mount. The muzzle is the turret, which turns.
A part's own picture is an ornament on its plate or its ring, or is the whole of its turret.
"""

import numpy as np
from numpy.typing import NDArray

from components.run.inventory import Assembly, Part
from config.schemas import Config
from config.schemas.run.parts import Attack, BaseRow, BearingRow, ForkRow, MuzzleRow, Slot
from config.schemas.run.pictures import Figure, Form, Picture
from render.api import ROUND, Colour, Rect, Shapes, theme
from render.engine.drawing.shapes import AIM_X, AIM_Y, COLOUR, STROKE, Values, X, Y
from render.parts.pictures import draw_picture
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
TURRET_WIDTH = 1.2
"""Of its picture, at the first level."""

UP: Aim = (0, -1)
_FAINT = 0.4
_RAISED: Aim = (0.7071, -0.7071)
_FLAT_TOPPED: Aim = (0.9239, 0.3827)


def _hub(shape: Form, size: float) -> Figure:
    return Figure(shape=shape, size=size, fill=0.5, solid=True)


def _barrel(width: float, length: float) -> Figure:
    return Figure(shape=Form.SQUARE, y=-length / 2, size=width, height=length)


_PLAIN_TURRETS: dict[Attack, Picture] = {
    Attack.BULLET: (_barrel(0.11, 0.4), _hub(Form.CIRCLE, 0.3)),
    Attack.SPLASH: (_barrel(0.24, 0.32), _hub(Form.CIRCLE, 0.36)),
    Attack.LASER: (_barrel(0.06, 0.46), _hub(Form.TRIANGLE, 0.42)),
}


def turret_of(row: MuzzleRow, fork: ForkRow | None = None) -> Picture:
    """The fork's picture, or else the muzzle's, or else a plain one for its attack."""
    return (fork and fork.picture) or row.picture or _PLAIN_TURRETS[row.attack]


def draw_plate(
    canvas: Shapes, x: float, y: float, cell: float, row: BaseRow, alpha: float = 1
) -> None:
    sides, aim = (8, _FLAT_TOPPED) if row.stored_shots else (0, (1, 0))
    width = cell * (PLATE_WIDTH + 0.08 * bool(sides))
    corner = cell * (0.03 if sides else 0.32 if row.ignores_shields else 0.16)
    canvas.shape(x, y, width, theme.PANEL, sides=sides, corner=corner, aim=aim)
    finish = {"fill": 0.12, "stroke": max(cell / 32, 1.2), "glow": cell / 8}
    canvas.shape(x, y, width, ELEMENTS[row.element], sides=sides, corner=corner, aim=aim, **finish)
    _draw_ornament(canvas, x, y, cell * PLATE_WIDTH, row.picture, alpha)


def draw_ring(
    canvas: Shapes,
    x: float,
    y: float,
    cell: float,
    row: BearingRow,
    colour: Colour,
    alpha: float = 1,
) -> None:
    width = min(max(0.15 * row.range_cells + 0.07, 0.42), 0.7) * cell
    sides, corner = (6, 0) if row.blind_cells else (0, ROUND)
    stroke = max(cell / 26, 1.5)
    _draw_ornament(canvas, x, y, cell * 0.76, row.picture, alpha)
    canvas.shape(x, y, width, colour, sides=sides, corner=corner, fill=0.1, stroke=stroke)


def _draw_ornament(
    canvas: Shapes, x: float, y: float, size: float, picture: Picture, alpha: float
) -> None:
    if picture:
        first = canvas.count
        draw_picture(canvas, x, y, size, picture)
        canvas.rows[first:, COLOUR][:, -1] *= alpha


def draw_mount(
    canvas: Shapes, x: float, y: float, cell: float, config: Config, tower: Assembly
) -> None:
    """Its ornaments are faint, so that the turret stands out."""
    draw_plate(canvas, x, y, cell, config.defense_base[tower.base.kind], _FAINT)
    bearing = config.defense_bearing[tower.bearing.kind]
    draw_ring(canvas, x, y, cell, bearing, QUALITIES[quality_of(tower)], _FAINT)


def draw_turret(
    canvas: Shapes, x: float, y: float, size: float, picture: Picture, colour: Colour, aim: Aim
) -> None:
    """The outlined figures that have no hue of their own take the colour."""
    first = canvas.count
    draw_picture(canvas, 0, 0, size, picture)
    rows = canvas.rows[first:]
    is_plain = np.isclose(rows[:, COLOUR], theme.TEXT).all(axis=1) & (rows[:, STROKE] > 0)
    rows[is_plain, COLOUR] = colour
    swing(rows, x, y, aim)


def swing(rows: NDArray[np.float32], x: Values, y: Values, aim: Aim) -> None:
    """Turn shapes that point up about the origin to an aim, and move them to a place."""
    cos, sin = -aim[1], aim[0]
    for across, down in ((X, Y), (AIM_X, AIM_Y)):
        old = rows[:, across].copy()
        rows[:, across] = old * cos - rows[:, down] * sin
        rows[:, down] = old * sin + rows[:, down] * cos
    rows[:, X] += x
    rows[:, Y] += y


def turret_icon(canvas: Shapes, area: Rect, picture: Picture, colour: Colour) -> None:
    size = area.height
    draw_turret(canvas, area.x - size / 9, area.y + size / 9, size * 1.3, picture, colour, _RAISED)


def part_icon(canvas: Shapes, area: Rect, config: Config, part: Part) -> None:
    x, y, size, colour = area.x, area.y, area.height, QUALITIES[part.quality]
    if part.slot is Slot.MUZZLE:
        turret_icon(canvas, area, turret_of(config.defense_muzzle[part.kind]), colour)
    elif part.slot is Slot.BEARING:
        draw_ring(canvas, x, y, size * 1.3, config.defense_bearing[part.kind], colour)
        canvas.shape(x, y, size / 6, colour)
    else:
        draw_plate(canvas, x, y, size * 0.9, config.defense_base[part.kind])


def tower_icon(
    canvas: Shapes, area: Rect, config: Config, tower: Assembly, alpha: float = 1
) -> None:
    first, (x, y, cell) = canvas.count, (area.x, area.y, area.height)
    turret = turret_of(config.defense_muzzle[tower.muzzle.kind])
    element = ELEMENTS[config.defense_base[tower.base.kind].element]
    draw_mount(canvas, x, y, cell, config, tower)
    draw_turret(canvas, x, y, cell * TURRET_WIDTH, turret, element, _RAISED)
    canvas.rows[first:, COLOUR][:, -1] *= alpha
