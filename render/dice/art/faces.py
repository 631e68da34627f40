"""Dice: the normal ones with pips and a clover, and the special ones with their pictures."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from config.schemas.dice.faces import CLOVER, is_number
from config.schemas.dice.lucky import Icon, LuckyResultRow
from render.api import LEFT, MIDDLE, Canvas, Colour, Point, Rect, Shapes, theme
from render.engine.drawing.pen import Pen

_IVORY, _CLOVER_GREEN = theme.of_hex("f3f1e8"), theme.of_hex("1a9e52", colour_blind="0072b2")
_GAP = 4
_GRIDS = ("4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678")
_PIPS = {str(len(places)): places for places in _GRIDS}
"""By face: the places of its pips, on a grid of three by three."""


def die(canvas: Canvas, at: Point, size: float, face: str, degrees: float = 0) -> None:
    pen, lucky = Pen(canvas, *at, size, degrees), face == CLOVER
    pen.shape(0, 0, 1.02, theme.HEALTH if lucky else theme.SHIELD, corner=0.2, glow=size / 6)
    pen.shape(0, 0, 1, _IVORY, corner=0.19)
    if lucky:
        clover(canvas, at, size * 0.8, _CLOVER_GREEN, degrees)
    elif face in _PIPS:
        for row, column in (divmod(int(place), 3) for place in _PIPS[face]):
            pen.shape((column - 1) * 0.26, (row - 1) * 0.26, 0.19, theme.PANEL)
    else:
        styles = (theme.TITLE, theme.BODY_BOLD) if size > 48 else ()
        fitting = (each for each in styles if canvas.width_of(face, each) < size - 8)
        style, area = next(fitting, theme.SMALL_BOLD), Rect.around(*at, size - 2, size)
        label = face if size > 48 or is_number(face) else face[0].upper()
        canvas.text(label, area, style, theme.PANEL, MIDDLE)


def dice_in_a_row(
    canvas: Canvas, area: Rect, faces: Sequence[str], size: float, align: float = LEFT
) -> float:
    """Draw small dice, and return their width. A face that is a word widens its die."""
    words = [face for face in faces if not (is_number(face) or face == CLOVER)]
    spare = (area.width - len(faces) * (size + _GAP)) / max(len(words), 1)
    needed = {face: canvas.width_of(face, theme.SMALL_BOLD) + 2 * _GAP for face in words}
    widths = [max(size, min(needed.get(face, size), size + spare)) for face in faces]
    whole = sum(widths) + _GAP * (len(faces) - 1)
    left = area.left + (area.width - whole) * align
    for face, width in zip(faces, widths, strict=True):
        tile = Rect(left, area.y - size / 2, width, size)
        if width > size:
            canvas.box(tile, _IVORY, corner=size * 0.19)
            canvas.text(face, tile.inset(2, 0), theme.SMALL_BOLD, theme.PANEL, MIDDLE)
        else:
            die(canvas, (tile.x, tile.y), size, face)
        left += width + _GAP
    return whole


def clover(canvas: Shapes, at: Point, size: float, colour: Colour, degrees: float = 0) -> None:
    """Four hearts, point to point, on a stem."""
    pen = Pen(canvas, *at, size, degrees)
    pen.shape(0.04, 0.3, (0.045, 0.5), colour, degrees=-10)
    for leaf in range(4):
        pen = Pen(canvas, *at, size, degrees + 45 + 90 * leaf)
        pen.shape(0, -0.205, 0.24, colour, degrees=45, corner=0.01)
        for side in (-1, 1):
            pen.shape(side * 0.085, -0.29, 0.24, colour)


def lucky_die(canvas: Shapes, at: Point, size: float, row: LuckyResultRow, glow: float = 0) -> None:
    colour, pen = theme.of_hue(row.hue), Pen(canvas, *at, size)
    pen.shape(0, 0, 1, theme.PANEL, corner=0.19)
    pen.shape(0, 0, 1, colour, corner=0.19, fill=0.14, stroke=max(size / 40, 1), glow=glow)
    _PICTURES[row.icon](replace(pen, unit=size * 0.74), colour)


def _rocket(pen: Pen, colour: Colour) -> None:
    pen = replace(pen, degrees=45)
    pen.shape(0, 0.42, 0.34, theme.ENERGY, sides=3, degrees=180, corner=0.02, glow=pen.unit / 8)
    pen.shape(0, 0.14, 0.72, colour, sides=3, corner=0.04)
    pen.shape(0, -0.04, (0.32, 0.68), theme.TEXT, corner=0.1)
    pen.shape(0, -0.41, 0.38, colour, sides=3, corner=0.03)
    pen.shape(0, -0.12, 0.16, theme.TILE)


def _thief(pen: Pen, colour: Colour) -> None:
    pen.shape(0, 0.12, 0.72, theme.TEXT)
    pen.shape(0, -0.3, (0.58, 0.36), colour, corner=0.13)
    pen.shape(0, -0.15, (1, 0.11), colour)
    pen.shape(0, 0.07, (0.78, 0.23), theme.PANEL)
    for side in (-1, 1):
        pen.shape(side * 0.16, 0.07, (0.16, 0.08), theme.WHITE, degrees=-side * 14)
    pen.shape(0.04, 0.32, (0.2, 0.04), theme.PANEL, degrees=-12)


def _chest(pen: Pen, colour: Colour) -> None:
    pen.shape(0, -0.19, (0.92, 0.34), colour, corner=0.14)
    pen.shape(0, 0.2, (0.92, 0.38), colour, corner=0.05)
    for side in (-1, 1):
        pen.shape(side * 0.28, 0.015, (0.05, 0.75), theme.PANEL, corner=0)
    pen.shape(0, 0.01, (0.2, 0.26), theme.TEXT, corner=0.05)
    pen.shape(0, 0.02, (0.06, 0.12), theme.PANEL)


def _bomb(pen: Pen, colour: Colour) -> None:
    pen = replace(pen, degrees=35)
    pen.shape(0, -0.38, (0.05, 0.24), theme.TEXT)
    pen.shape(0, -0.25, (0.24, 0.18), colour, corner=0.03)
    pen.shape(0, 0.14, 0.74, colour)
    pen.shape(-0.18, 0.1, (0.09, 0.22), theme.WHITE)
    pen.shape(0, -0.53, 0.2, theme.ENERGY, sides=4, glow=pen.unit / 6)


def _key(pen: Pen, colour: Colour) -> None:
    pen = replace(pen, degrees=-45)
    pen.shape(0, -0.31, 0.5, colour, fill=0, stroke=pen.unit * 0.12)
    pen.shape(0, 0.22, (0.12, 0.68), colour)
    for y in (0.3, 0.48):
        pen.shape(-0.11, y, (0.26, 0.11), colour, corner=0.03)


def _star(pen: Pen, colour: Colour) -> None:
    for degrees in (0, 180):
        pen.shape(0, 0, 1.04, colour, sides=3, degrees=degrees, corner=0.04)
    pen.shape(0, 0, 0.24, theme.WHITE)


def _gem(pen: Pen, colour: Colour) -> None:
    pen.shape(0, 0, 0.98, colour, sides=5, degrees=180, corner=0.03)
    pen.shape(0, 0, 0.54, theme.WHITE, sides=5, degrees=180, fill=0.45, stroke=1.5)


def _crown(pen: Pen, colour: Colour) -> None:
    for x, y in ((-0.27, 0.02), (0.27, 0.02), (0, -0.04)):
        pen.shape(x, y, 0.52, colour, sides=3, degrees=x * 70, corner=0.01)
        pen.shape(x * 1.33, y - 0.29, 0.13, theme.WHITE)
    pen.shape(0, 0.2, (0.8, 0.26), colour, corner=0.05)


_PICTURES: dict[Icon, Callable[[Pen, Colour], None]] = {
    Icon.ROCKET: _rocket,
    Icon.THIEF: _thief,
    Icon.CHEST: _chest,
    Icon.BOMB: _bomb,
    Icon.KEY: _key,
    Icon.STAR: _star,
    Icon.GEM: _gem,
    Icon.CROWN: _crown,
}
