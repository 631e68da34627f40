"""Small symbols, drawn from shapes, that mean the same on every screen."""

from render import theme
from render.shapes import Shapes, Values
from render.theme import Colour

UP = (0, -1)


def energy(
    canvas: Shapes, x: Values, y: Values, size: float, colour: Colour = theme.ENERGY
) -> None:
    canvas.shape(x, y, size, colour, sides=4, corner=size / 10, glow=size / 3)


def base(canvas: Shapes, x: Values, y: Values, size: float, colour: Colour = theme.ACCENT) -> None:
    outline = {"fill": 0.15, "stroke": size / 12, "glow": size / 3}
    canvas.shape(x, y, size, colour, sides=6, corner=size / 14, aim=UP, **outline)
    canvas.shape(x, y, size * 0.45, colour, sides=6, corner=0, aim=UP)


def burning(canvas: Shapes, x: Values, y: Values, size: float) -> None:
    canvas.shape(x, y, size, theme.ELEMENTS["fire"], sides=3, corner=1, aim=UP, glow=size / 2)


def slowed(canvas: Shapes, x: Values, y: Values, size: float) -> None:
    for aim in (UP, (0.866, 0.5), (0.866, -0.5)):
        canvas.shape(x, y, size, theme.ELEMENTS["ice"], height=size / 6, aim=aim)


def cross(canvas: Shapes, x: Values, y: Values, size: Values, colour: Colour) -> None:
    for aim in (UP, (1, 0)):
        canvas.shape(x, y, size, colour, height=size / 3.5, corner=1, aim=aim)
