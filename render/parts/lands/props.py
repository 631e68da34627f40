"""The trees, rocks and ruins of a land. Each stands on its pen's point, and is about a unit tall.

They are filled and dim, so that none is taken for an enemy, which is a bright outline.
"""

from collections.abc import Callable

from config.schemas.run.scenery import Prop
from render.api import theme
from render.engine.drawing.pen import Pen
from render.parts.lands.palette import SNOW, Palette, mixed


def draw_prop(pen: Pen, prop: Prop, colours: Palette, luck: float) -> None:
    """`luck` is from 0 to 1, and makes one differ from the next."""
    _PROPS[prop](pen, colours, luck)


def _shadow(pen: Pen, colours: Palette, width: float) -> None:
    pen.shape(0.05, 0, (width, width / 3.4), theme.faded(colours.deep, 0.7), sides=24)


def _tree(pen: Pen, colours: Palette, luck: float) -> None:
    _shadow(pen, colours, 0.8)
    pen.shape(0, -0.16, (0.1, 0.34), mixed(colours.stone, colours.deep, 0.3), corner=0.02)
    leaves = mixed(colours.growth, colours.light, 0.08 * luck)
    for x, y, size, shade in (
        (-0.2, -0.42, 0.44, 0.35),
        (0.2, -0.44, 0.48, 0.45),
        (0, -0.6, 0.6, 0),
    ):
        pen.shape(x, y, size, mixed(leaves, colours.deep, shade))
    pen.shape(-0.08, -0.68, 0.3, mixed(leaves, colours.light, 0.14))


def _pine(pen: Pen, colours: Palette, luck: float) -> None:
    _shadow(pen, colours, 0.62)
    needles = mixed(colours.deep, theme.of_hue(170), 0.16 + 0.08 * luck)
    pen.shape(0, -0.08, (0.08, 0.18), colours.deep, corner=0)
    for foot, width in ((-0.12, 0.62), (-0.36, 0.5), (-0.58, 0.34)):
        pen.spike((0, foot), (0, foot - 0.42), width, needles)
        pen.spike((0, foot - 0.24), (0, foot - 0.42), width * 0.43, mixed(needles, SNOW, 0.5))


def _grass(pen: Pen, colours: Palette, luck: float) -> None:
    blade = mixed(colours.growth, colours.light, 0.12)
    for x, y in ((-0.2, -0.34 * luck), (0.2, 0.34 * luck - 0.4)):
        for lean, height in ((-0.14, 0.2), (0, 0.3), (0.13, 0.22)):
            pen.spike((x + lean / 3, y), (x + lean, y - height), 0.07, blade)


def _flowers(pen: Pen, colours: Palette, luck: float) -> None:
    petal = theme.faded(theme.of_hue((50, 330, 200)[int(luck * 2.99)]), 0.62)
    for x, y in ((-0.24, -0.1), (0.02, -0.36), (0.25, -0.02)):
        pen.line((x, y), (x, y - 0.16), 0.03, colours.growth)
        pen.shape(x, y - 0.2, 0.12, petal, sides=5, glow=pen.unit / 8)


def _reeds(pen: Pen, colours: Palette, luck: float) -> None:
    for x, height in ((-0.2, 0.45), (-0.05, 0.7), (0.1, 0.4 + 0.3 * luck), (0.24, 0.5)):
        pen.line((x * 0.7, 0), (x, -height), 0.035, colours.growth)
        pen.shape(x, -height, (0.075, 0.2), colours.kerb, degrees=x * 30)


def _pond(pen: Pen, colours: Palette, luck: float) -> None:
    water = mixed(colours.deep, theme.CYAN, 0.2)
    for grow, colour in ((0.09, colours.deep), (0, water)):
        pen.shape(-0.04, -0.36, (0.92 + grow, 0.44 + grow), colour)
        pen.shape(0.2 - 0.4 * luck, -0.16, (0.6 + grow, 0.36 + grow), colour)
    for x, y, width in ((-0.14, -0.42, 0.3), (0.1, -0.28, 0.2)):
        pen.shape(x, y, (width, 0.03), mixed(water, colours.light, 0.4))


def _rock(pen: Pen, colours: Palette, luck: float) -> None:
    _shadow(pen, colours, 0.7)
    stone = mixed(colours.stone, colours.deep, 0.25)
    for x, size in ((-0.08, 0.42 + 0.12 * luck), (0.22, 0.28)):
        pen.shape(x, -size * 0.36, (size * 1.15, size), stone, sides=5, corner=0.03)
        lit = mixed(colours.stone, colours.light, 0.1)
        pen.shape(x - size / 7, -size / 2, (size * 0.7, size * 0.56), lit, sides=5, corner=0.02)


def _peak(pen: Pen, colours: Palette, luck: float) -> None:
    for x, height in ((0.22, 0.55), (-0.1, 0.75 + 0.2 * luck)):
        width, tip = height * 0.95, (x, -height)
        pen.spike((x, 0), tip, width, mixed(colours.stone, colours.deep, 0.35))
        pen.spike((x, -0.01), tip, width * 0.36, colours.stone)
        pen.spike((x, -height * 0.62), tip, width * 0.38, mixed(colours.stone, SNOW, 0.62))


def _spire(pen: Pen, colours: Palette, luck: float) -> None:
    pen.shape(0, -0.03, (0.5, 0.04), theme.faded(colours.light, 0.55), glow=pen.unit * 0.4)
    for x, height in ((-0.2, 0.48), (0.2, 0.4 + 0.25 * luck), (0, 0.9)):
        foot, tip = (x, 0), (x * 1.3, -height)
        pen.spike(foot, tip, 0.32, mixed(colours.deep, colours.stone, 0.6 - abs(x)))
        pen.line((x - 0.15, -0.02), tip, 0.022, mixed(colours.deep, colours.light, 0.5))


def _crack(pen: Pen, colours: Palette, luck: float) -> None:
    bend, glow = luck * 0.4 - 0.2, pen.unit / 5
    fork, heat = (0.08, -0.3 - bend), theme.faded(colours.light, 0.45)
    stretches = (
        ((-0.4, -0.2 - bend), (-0.14, -0.4 + bend), 0.025),
        ((-0.14, -0.4 + bend), fork, 0.045),
        (fork, (0.38, -0.5 - bend / 2), 0.028),
        (fork, (0.17, -0.02), 0.02),
    )
    for start, end, width in stretches:
        pen.line(start, end, width, heat, glow=glow)


def _crystal(pen: Pen, colours: Palette, luck: float) -> None:
    _shadow(pen, colours, 0.55)
    gem = mixed(colours.growth, theme.CYAN, 0.22)
    for lean, height in ((-28, 0.42), (26, 0.36 + 0.14 * luck), (0, 0.68)):
        form = {"sides": 4, "degrees": lean}
        pen.shape(lean / 170, -height / 2.2, (0.24, height), gem, glow=pen.unit / 6, **form)
        pen.shape(
            lean / 170 - 0.02, -height / 2, (0.08, height * 0.7), mixed(gem, SNOW, 0.4), **form
        )


def _column(pen: Pen, colours: Palette, luck: float) -> None:
    """Most are broken. A whole one has a flame on it."""
    _shadow(pen, colours, 0.62)
    height, lit = 0.3 + 0.45 * luck, mixed(colours.stone, colours.light, 0.14)
    pen.shape(0, -height / 2, (0.26, height), colours.stone, corner=0.01)
    pen.shape(-0.07, -height / 2, (0.06, height), lit, corner=0)
    pen.shape(0, -0.04, (0.42, 0.1), lit, corner=0.02)
    if luck < 0.55:
        pen.spike((-0.05, -height + 0.01), (-0.12, -height - 0.14), 0.16, colours.stone)
        pen.shape(0.32, -0.06, (0.2, 0.14), colours.stone, corner=0.02, degrees=20)
        return
    pen.shape(0, -height, (0.4, 0.09), lit, corner=0.02)
    flame = theme.faded(colours.light, 0.8)
    pen.shape(0, -height - 0.13, (0.1, 0.2), flame, sides=4, glow=pen.unit * 0.4)


_PROPS: dict[Prop, Callable[[Pen, Palette, float], None]] = {
    Prop.TREE: _tree,
    Prop.PINE: _pine,
    Prop.GRASS: _grass,
    Prop.FLOWERS: _flowers,
    Prop.REEDS: _reeds,
    Prop.POND: _pond,
    Prop.ROCK: _rock,
    Prop.PEAK: _peak,
    Prop.SPIRE: _spire,
    Prop.CRACK: _crack,
    Prop.CRYSTAL: _crystal,
    Prop.COLUMN: _column,
}
