"""The night landscape behind the map and behind an event. It is dim, and nothing in it moves."""

from collections.abc import Iterator

from config.schemas.run.features import ThemeRow
from render.api import Canvas, Colour, Rect, theme
from render.engine.drawing.pen import Pen
from render.run.seat import Seat
from systems.setting import mode_row, theme_of

GROUND = 24
"""The height of the strip of ground at the foot of a landscape."""

_OPEN_HUE, _CAVE_HUE = 215, 265
_GOLDEN, _SILVER = 0.618034, 0.414214
"""The multiples of each spread evenly between 0 and 1, and not in step with the other's."""
_SKY_BANDS = 12


def landscape(canvas: Canvas, area: Rect, seat: Seat) -> None:
    """That of the act's land. A mode with no battles is underground."""
    land = theme_of(seat.world, seat.config)
    is_cave = not (land or mode_row(seat.world, seat.config).has_battles)
    colour = theme.of_hue(land.hue if land else _CAVE_HUE if is_cave else _OPEN_HUE)
    ground, sky = area.cut_bottom(GROUND, gap=0)
    pen = Pen(canvas, sky.left, sky.bottom, 1)
    canvas.box(area, theme.FIELD)
    for band in range(1, _SKY_BANDS):
        glow = sky.cut_bottom(sky.height * (band / _SKY_BANDS) ** 1.5, gap=0)[0]
        canvas.box(glow, theme.faded(colour, 0.008), corner=0)
    if is_cave:
        _cave(pen, sky, colour)
    else:
        _night_sky(pen, sky, colour)
        _horizon(pen, sky, colour, land)
    canvas.box(ground, _tinted(colour, 0.1))
    canvas.box(ground._replace(height=GROUND / 2), _tinted(colour, 0.1), corner=0)
    canvas.box(ground._replace(height=1.5), _tinted(colour, 0.35), corner=0)
    for x, share in _scattered(sky.width, 30, margin=24):
        pen.shape(x, 6 + 13 * share, (8 + 18 * share, 1.5), _tinted(colour, 0.2))


def _tinted(colour: Colour, share: float) -> Colour:
    """An opaque colour, so far from the night towards this one."""
    red, green, blue = (a + (b - a) * share for a, b in zip(theme.FIELD, colour[:3], strict=False))
    return red, green, blue, 1.0


def _scattered(width: float, step: float, margin: float) -> Iterator[tuple[float, float]]:
    """A place about every `step` across, each with a share from 0 to 1 to vary it by."""
    for number in range(1, int(width / step) + 1):
        yield margin + (width - 2 * margin) * (number * _GOLDEN % 1), number * _SILVER % 1


def _night_sky(pen: Pen, sky: Rect, colour: Colour) -> None:
    for number, (x, share) in enumerate(_scattered(sky.width, 16, margin=10)):
        star = theme.faded(theme.TEXT, 0.14 + 0.1 * (number % 4))
        pen.shape(x, 8 - sky.height * (1 - 0.75 * share), 1.6 + 0.5 * (number % 3), star)
    pen.shape(48, 40 - sky.height, 34, _tinted(colour, 0.55), glow=18)
    for x, y, size in ((42, 34, 8), (55, 45, 6), (44, 48, 4)):
        pen.shape(x, y - sky.height, size, _tinted(colour, 0.42))


def _horizon(pen: Pen, sky: Rect, colour: Colour, land: ThemeRow | None) -> None:
    if land and (land.heat or land.slopes):
        for step, tallest, shade in ((170, 0.6, 0.12), (120, 0.26, 0.07)):
            for x, share in _scattered(sky.width, step, margin=step * 0.8):
                height = sky.height * tallest * (0.45 + 0.55 * share)
                _peak(pen, x, step * 1.6, height, _tinted(colour, shade), land)
        return
    for x, share in _scattered(sky.width, 90, margin=130):
        pen.shape(x, 0, (150 + 100 * share, 22 + 24 * share), _tinted(colour, 0.13), sides=24)
    for x, share in _scattered(sky.width, 34, margin=20):
        for tier in range(3):
            size = 9 + 9 * share
            foot, leaves = -tier * size * 0.6, _tinted(colour, 0.1 + 0.09 * share)
            pen.spike((x, foot), (x, foot - size * 1.2), size * (1.5 - 0.3 * tier), leaves)


def _peak(pen: Pen, x: float, width: float, height: float, shade: Colour, land: ThemeRow) -> None:
    """A volcano's top glows, and a mountain's has snow."""
    pen.spike((x, 0), (x, -height), width, shade)
    cap = _tinted(theme.ORANGE, 0.27) if land.heat else _tinted(theme.TEXT, 0.17)
    pen.spike((x, -height * 0.82), (x, -height), width * 0.18, cap, glow=10 * bool(land.heat))
    for puff in range(3 * bool(land.heat)):
        pen.shape(x + 5 * puff**2, -height - 9 - 11 * puff, 8 + 4 * puff, theme.faded(cap, 0.25))


def _cave(pen: Pen, sky: Rect, colour: Colour) -> None:
    for x, share in _scattered(sky.width, 30, margin=34):
        shade = _tinted(colour, 0.07 + 0.08 * share)
        pen.spike((x, -sky.height), (x, 14 + 50 * share**2 - sky.height), 22 + 20 * share, shade)
        pen.spike((sky.width - x, 0), (sky.width - x, -10 - 44 * share**2), 20 + 22 * share, shade)
    for x, share in _scattered(sky.width, 130, margin=50):
        for lean in (-24, 0, 28):
            gem, size = theme.faded(theme.CYAN, 0.3), (7, 16 + 12 * share - abs(lean) / 4)
            pen.shape(x + lean / 4, -size[1] / 3, size, gem, sides=4, degrees=lean, glow=6)
