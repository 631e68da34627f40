"""The icon of each ability and status: a small shape with a colour of its own."""

from collections.abc import Callable
from typing import NamedTuple

from config.schemas.run.abilities import Icon
from render.api import Colour, Shapes, icons, theme
from render.engine.drawing.shapes import Values

ICON_SIZE = 15
"""That at which a unit of the drawings below is one of the canvas."""

_DOWN, _SLANT = (0, 1), 0.7071


def draw_icon(canvas: Shapes, x: Values, y: Values, icon: Icon, size: float = ICON_SIZE) -> None:
    """With arrays for `x` and `y`, it draws one at each place."""
    _SYMBOLS[icon].draw(canvas, x, y, size / ICON_SIZE, colour_of(icon))


def colour_of(icon: Icon) -> Colour:
    return _SYMBOLS[icon].colour


def ice_block(canvas: Shapes, x: Values, y: Values, size: Values) -> None:
    colour = colour_of(Icon.ICE)
    canvas.shape(x, y, size, colour, sides=6, corner=0, aim=icons.UP, fill=0.35, stroke=1.5)


def chevrons(
    canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour, way: int = 1
) -> None:
    """They point up, or down if `way` is -1."""
    for down in (-3, 3):
        for side in (-1, 1):
            place, aim = (x + side * 2.5 * unit, y + down * unit), (_SLANT * side, _SLANT * way)
            canvas.shape(*place, 9 * unit, colour, height=2.2 * unit, aim=aim)


def _spark(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    icons.spark(canvas, x, y, 15 * unit, colour)


def _blade(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    canvas.shape(x, y - 2 * unit, 16 * unit, colour, sides=3, corner=0.5, aim=_DOWN)


def _shards(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    for side in (-1, 1):
        shard = x + side * 3.5 * unit, y - side * 2 * unit
        canvas.shape(*shard, 10 * unit, colour, sides=3, corner=0, aim=(side, 0))


def _flame(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    icons.flame(canvas, x, y + 2 * unit, 15 * unit)


def _furnace(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    y = y + 2 * unit
    canvas.shape(x, y, 19 * unit, colour, sides=3, corner=1, aim=icons.UP, fill=0, stroke=1.5)
    canvas.shape(x, y, 8 * unit, theme.ENERGY, sides=3, corner=0, aim=icons.UP)


def _snowflake(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    icons.snowflake(canvas, x, y, 14 * unit)


def _ice(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    ice_block(canvas, x, y, 15 * unit)


def _drop(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    icons.drop(canvas, x, y, 14 * unit)


def _arrow(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    canvas.shape(x - unit, y, 15 * unit, colour, height=2 * unit)
    canvas.shape(x + 4 * unit, y, 10 * unit, colour, sides=3, corner=0)


def _links(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    for side in (-1, 1):
        link = x + side * 3.5 * unit, y - side * 2 * unit
        canvas.shape(*link, 10 * unit, colour, fill=0, stroke=1.8 * unit)


def _embers(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    for across, down in ((0, -3), (-5, 4), (5, 4)):
        ember = x + across * unit, y + down * unit
        canvas.shape(*ember, 9 * unit, colour, sides=3, corner=0, aim=icons.UP)


def _burst(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    canvas.shape(x, y, 15 * unit, colour, fill=0, stroke=1.5 * unit)
    icons.spark(canvas, x, y, 10 * unit, colour)


def _wall(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    canvas.shape(x + 5 * unit, y, 3 * unit, colour, height=13 * unit)
    canvas.shape(x - unit, y, 13 * unit, colour, sides=3, corner=0, aim=(-1, 0))


def _star(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    for aim in (icons.UP, _DOWN):
        canvas.shape(x, y, 16 * unit, colour, sides=3, corner=0, aim=aim)


def _bolt(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    for side in (-1, 1):
        stroke = x + side * 1.2 * unit, y + side * 3.2 * unit
        canvas.shape(*stroke, 11 * unit, colour, height=2.8 * unit, aim=(-0.6, 0.8))
    canvas.shape(x, y, 9 * unit, colour, height=2.6 * unit)


def _shield(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    canvas.shape(x, y, 16 * unit, colour, sides=5, corner=1, aim=_DOWN, fill=0.35, stroke=1.5)


def _cross(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    icons.cross(canvas, x, y, 13 * unit, colour)


def _wing(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    for down, length in ((-4, 15), (0, 11), (4, 7)):
        feather = x + (length - 15) / 2 * unit, y + down * unit
        canvas.shape(*feather, length * unit, colour, height=2.6 * unit, aim=(0.94, -0.34))


def _anchor(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    canvas.shape(x, y, 2.2 * unit, colour, height=15 * unit)
    canvas.shape(x, y - 3.5 * unit, 8 * unit, colour, height=2 * unit)
    for side in (-1, 1):
        fluke = x + side * 3.2 * unit, y + 4.4 * unit
        canvas.shape(*fluke, 9 * unit, colour, height=2.2 * unit, aim=(0.8 * side, -0.6))


def _eye(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    canvas.shape(x, y, 16 * unit, colour, height=10 * unit, fill=0.1, stroke=1.5 * unit)
    canvas.shape(x, y, 5 * unit, colour)


def _ban(canvas: Shapes, x: Values, y: Values, unit: float, colour: Colour) -> None:
    canvas.shape(x, y, 15 * unit, colour, fill=0, stroke=2 * unit)
    canvas.shape(x, y, 14 * unit, colour, height=2 * unit, aim=(_SLANT, _SLANT))


class _Symbol(NamedTuple):
    draw: Callable[[Shapes, Values, Values, float, Colour], None]
    colour: Colour


_SYMBOLS = {
    Icon.SPARK: _Symbol(_spark, theme.ENERGY),
    Icon.BLADE: _Symbol(_blade, theme.PINK),
    Icon.SHARDS: _Symbol(_shards, theme.of_hex("b9a8ff")),
    Icon.FLAME: _Symbol(_flame, theme.ORANGE),
    Icon.FURNACE: _Symbol(_furnace, theme.of_hex("ff6a45")),
    Icon.SNOWFLAKE: _Symbol(_snowflake, theme.CYAN),
    Icon.ICE: _Symbol(_ice, theme.of_hex("c4f0ff")),
    Icon.DROP: _Symbol(_drop, theme.LIME),
    Icon.ARROW: _Symbol(_arrow, theme.TEXT),
    Icon.LINKS: _Symbol(_links, theme.of_hex("7fe9ff")),
    Icon.EMBERS: _Symbol(_embers, theme.GOLD),
    Icon.BURST: _Symbol(_burst, theme.of_hex("ff7a5c")),
    Icon.WALL: _Symbol(_wall, theme.SHIELD),
    Icon.STAR: _Symbol(_star, theme.of_hex("fff0a0")),
    Icon.BOLT: _Symbol(_bolt, theme.ENERGY),
    Icon.SHIELD: _Symbol(_shield, theme.SHIELD),
    Icon.CROSS: _Symbol(_cross, theme.HEALTH),
    Icon.WING: _Symbol(_wing, theme.TEXT),
    Icon.ANCHOR: _Symbol(_anchor, theme.of_hex("c2cbe0")),
    Icon.EYE: _Symbol(_eye, theme.VIOLET),
    Icon.CHEVRONS: _Symbol(chevrons, theme.ACCENT),
    Icon.BAN: _Symbol(_ban, theme.DANGER),
}
