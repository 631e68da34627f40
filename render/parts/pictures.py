"""Draws the picture that a row composes from shapes."""

import math
from functools import partial

from config.schemas.run.abilities import Icon
from config.schemas.run.pictures import Figure, Form, Picture, Shape
from render.api import ROUND, Colour, Shapes, icons, theme
from render.engine.drawing.shapes import AIM_X, COLOUR, X
from render.parts.symbols import draw_icon

_SIDES: dict[object, int] = {
    Form.TRIANGLE: 3,
    Form.DIAMOND: 4,
    Form.PENTAGON: 5,
    Form.HEXAGON: 6,
    Form.OCTAGON: 8,
}
_BOXES = (Form.CIRCLE, Form.SQUARE, Form.BAR)
_BAR_HEIGHT = 0.12
_UNPICTURED = (Figure(shape=Form.HEXAGON, fill=0.15), Figure(shape=Form.DIAMOND, size=0.4))


def draw_picture(canvas: Shapes, x: float, y: float, size: float, picture: Picture) -> None:
    """About a point, in a square of that side. A row that has none gets a plain gem."""
    for figure in picture or _UNPICTURED:
        first, place = canvas.count, (x + figure.x * size, y + figure.y * size)
        if figure.shape in _SIDES or figure.shape in _BOXES:
            _plain(canvas, *place, size, figure)
        else:
            _symbol(canvas, *place, figure.size * size, figure.shape)
            if figure.hue is not None:
                canvas.rows[first:, COLOUR] = theme.of_hue(figure.hue)
        if figure.mirror:
            twins = canvas.extend(canvas.count - first)
            twins[:] = canvas.rows[first : first + len(twins)]
            twins[:, X], twins[:, AIM_X] = 2 * x - twins[:, X], -twins[:, AIM_X]


def picture_colour(picture: Picture) -> Colour:
    """That of its first figure with a hue, for whatever frames it."""
    hues = (figure.hue for figure in picture if figure.hue is not None)
    return next(map(theme.of_hue, hues), theme.SHIELD)


def _plain(canvas: Shapes, x: float, y: float, side: float, figure: Figure) -> None:
    sides, is_bar = _SIDES.get(figure.shape, 0), figure.shape == Form.BAR
    turn = math.radians(figure.turn - 90 * bool(sides))  # a polygon points up
    height = figure.height or (_BAR_HEIGHT if is_bar else figure.size)
    along, across = (height, figure.size) if sides else (figure.size, height)
    least = min(along, across) * side
    draw = partial(
        canvas.shape,
        x,
        y,
        along * side,
        height=across * side,
        sides=sides,
        corner=ROUND if figure.shape == Form.CIRCLE or is_bar else min(side / 30, least / 8),
        aim=(math.cos(turn), math.sin(turn)),
    )
    if figure.solid:
        draw(theme.FIELD)
    colour = theme.TEXT if figure.hue is None else theme.of_hue(figure.hue)
    stroke = min(max(side / 22, 1.2), 3, max(least / 10, 1.2)) * (figure.fill < 1)
    draw(colour, fill=figure.fill, stroke=stroke, glow=least / 10)


def _symbol(canvas: Shapes, x: float, y: float, size: float, shape: Shape) -> None:
    match shape:
        case Form.HEART:
            icons.heart(canvas, x, y, size, theme.DANGER)
        case Form.COIN:
            icons.coin(canvas, x, y, size)
        case Form.FLAG:
            icons.flag(canvas, x, y, size, theme.DANGER)
        case Form.DIE:
            stroke = max(size / 14, 1.2)
            canvas.shape(x, y, size, theme.TEXT, corner=size / 5, fill=0.15, stroke=stroke)
            for step in (-0.24, 0, 0.24):
                canvas.shape(x + step * size, y + step * size, size / 5.5, theme.TEXT)
        case _:
            draw_icon(canvas, x, y, Icon(shape), size)
