"""Small symbols, drawn from shapes, that mean the same on every screen."""

from render.engine.drawing import theme
from render.engine.drawing.shapes import Shapes, Values
from render.engine.drawing.theme import Colour

UP = (0, -1)


def energy(
    canvas: Shapes, x: Values, y: Values, size: float, colour: Colour = theme.ENERGY
) -> None:
    canvas.shape(x, y, size, colour, sides=4, corner=size / 10, glow=size / 3)


def hexagon(
    canvas: Shapes, x: Values, y: Values, size: float, colour: Colour = theme.ACCENT
) -> None:
    outline = {"fill": 0.15, "stroke": size / 12, "glow": size / 3}
    canvas.shape(x, y, size, colour, sides=6, corner=size / 14, aim=UP, **outline)
    canvas.shape(x, y, size * 0.45, colour, sides=6, corner=0, aim=UP)


def flame(canvas: Shapes, x: Values, y: Values, size: float) -> None:
    canvas.shape(x, y, size, theme.ORANGE, sides=3, corner=1, aim=UP, glow=size / 2)


def snowflake(canvas: Shapes, x: Values, y: Values, size: float) -> None:
    for aim in (UP, (0.866, 0.5), (0.866, -0.5)):
        canvas.shape(x, y, size, theme.CYAN, height=size / 6, aim=aim)


def drop(canvas: Shapes, x: Values, y: Values, size: float) -> None:
    canvas.shape(x, y + size / 6, size * 0.66, theme.LIME)
    canvas.shape(x, y - size / 7, size * 0.66, theme.LIME, sides=3, corner=0, aim=UP)


def cross(canvas: Shapes, x: Values, y: Values, size: Values, colour: Colour) -> None:
    for aim in (UP, (1, 0)):
        canvas.shape(x, y, size, colour, height=size / 3.5, corner=1, aim=aim)


def spark(canvas: Shapes, x: Values, y: Values, size: float, colour: Colour) -> None:
    canvas.shape(x, y, size * 0.6, colour, sides=4, corner=0)
    for aim in (UP, (1, 0)):
        canvas.shape(x, y, size, colour, height=size / 8, aim=aim)


def coin(canvas: Shapes, x: Values, y: Values, size: float) -> None:
    canvas.shape(x, y, size, theme.GOLD, fill=0.25, stroke=size / 8, glow=size / 4)
    canvas.shape(x, y, size / 6, theme.GOLD, height=size / 2)


def chip(canvas: Shapes, x: Values, y: Values, size: float) -> None:
    """A game's own money, which is not gold: an eight-sided piece with a square hole."""
    outline = {"fill": 0.35, "stroke": size / 10, "glow": size / 4}
    canvas.shape(x, y, size * 1.05, theme.SHIELD, sides=8, corner=0, aim=(0.924, 0.383), **outline)
    canvas.shape(x, y, size * 0.34, theme.NIGHT, corner=0)


def crate(canvas: Shapes, x: Values, y: Values, size: float) -> None:
    canvas.shape(x, y, size, theme.SHIELD, corner=size / 6, fill=0.2, stroke=1.5, glow=size / 3)
    canvas.shape(x, y, size * 0.55, theme.SHIELD, sides=4, corner=0)


def emblem(canvas: Shapes, x: float, y: float, size: float) -> None:
    for share, sides in ((1, 6), (0.47, 3)):
        look = {"sides": sides, "corner": 4, "fill": 0.08, "stroke": 3, "glow": 16}
        canvas.shape(x, y, size * share, theme.ACCENT, aim=UP, **look)


def tick(canvas: Shapes, x: Values, y: Values, size: float, colour: Colour) -> None:
    canvas.shape(x - size / 4, y + size / 8, size / 2, colour, height=size / 5, aim=(0.7, 0.7))
    canvas.shape(x + size / 8, y, size, colour, height=size / 5, aim=(0.7, -0.7))


def flag(canvas: Shapes, x: Values, y: Values, size: float, colour: Colour) -> None:
    canvas.shape(x - size / 4, y, size / 10, theme.TEXT, height=size)
    canvas.shape(x - size / 30, y - size / 5, size * 0.75, colour, sides=3, corner=0.5)


def shield(canvas: Shapes, x: float, y: float, size: float, colour: Colour) -> None:
    canvas.shape(x, y, size, colour, sides=5, corner=1, aim=(0, 1), fill=0.35, stroke=1.5)


def heart(canvas: Shapes, x: float, y: float, size: float, colour: Colour) -> None:
    for side in (-1, 1):
        aim = (0.7071 * side, -0.7071)
        canvas.shape(x + side * size / 8, y, size * 0.9, colour, height=size * 0.54, aim=aim)
