"""Each kind of building, at each stage of its growth. One is about 100 units wide."""

from collections.abc import Callable
from dataclasses import replace

from config.schemas.dice.game import Outline
from render.api import Colour, theme
from render.engine.drawing.pen import Pen

STAGES = 3


def _block(pen: Pen, colour: Colour, x: float, floor: float, width: float, height: float) -> None:
    pen.solid(x, -floor - height / 2, (width, height), colour, corner=2)


def _roof(pen: Pen, colour: Colour, x: float, floor: float, width: float) -> None:
    for side in (-1, 1):
        at = x + side * width / 4, -floor - width * 0.144
        pen.shape(*at, (width * 0.62, 4), colour, degrees=30 * side, glow=5)


def _windows(pen: Pen, floor: float, places: tuple[float, ...], lit: bool) -> None:
    for x in places:
        colour = theme.ENERGY if lit else theme.LINE
        pen.shape(x, -floor, (7, 9), colour, corner=1.5, glow=6 * lit)


def _market(pen: Pen, colour: Colour, stage: int) -> None:
    if stage == STAGES:
        _block(pen, colour, 0, 38, 56, 30)
        _roof(pen, colour, 0, 68, 62)
        _windows(pen, 54, (-16, 0, 16), True)
        pen.shape(-4, -100, (26, 12), colour, glow=8)
        pen.shape(13, -100, 15, colour, sides=3, degrees=-90)
        pen.shape(-11, -101, 3, theme.FIELD)
    for x in (0,) if stage == 1 else (-23, 23):
        _block(pen, colour, x, 0, 40, 32)
        pen.shape(x, -9, (30, 4), colour)
        for stripe in range(5):
            stripes = theme.TEXT if stripe % 2 else colour
            pen.shape(x + (stripe - 2) * 9, -32, (9, 15), stripes, corner=4)


def _tavern(pen: Pen, colour: Colour, stage: int) -> None:
    done = stage == STAGES
    _block(pen, colour, 0, 0, 62, 30)
    pen.shape(0, -10, (12, 20), colour, corner=3)
    _windows(pen, 16, (-19, 19), done)
    if stage > 1:
        _block(pen, colour, 0, 30, 72, 28)
        _windows(pen, 44, (-22, 0, 22), done)
    if done:
        _block(pen, colour, 22, 58, 9, 30)
        _roof(pen, colour, 0, 58, 80)
        for x, y, size in ((24, -95, 7), (29, -104, 10), (37, -113, 12)):
            pen.shape(x, y, size, theme.faded(theme.MUTED, 0.4))
        pen.shape(44, -27, 12, theme.ENERGY, fill=0.3, stroke=1.5, glow=6)
        pen.shape(41, -36, (14, 2), colour)


def _warehouse(pen: Pen, colour: Colour, stage: int) -> None:
    done, width = stage == STAGES, 48 if stage == 1 else 72
    _block(pen, colour, -7, 0, width, 38)
    for side in (-1, 1):
        pen.shape(-7, -14, (34, 2), colour, degrees=42 * side)
    pen.shape(-7, -14, (28, 26), colour, corner=1, fill=0, stroke=1.5)
    for floor in range(0, 13 * stage, 13):
        _block(pen, theme.GOLD, 39, floor, 13, 13)
    if done:
        _block(pen, colour, -7, 38, width, 26)
        _windows(pen, 51, (-31, -15, 1, 17), True)
    _roof(pen, colour, -7, 64 if done else 38, width + 4)


def _shipyard(pen: Pen, colour: Colour, stage: int) -> None:
    _block(pen, colour, -40, 0, 7, 40 + 22 * stage)
    pen.shape(-26, -38 - 22 * stage, (44, 3), colour)
    pen.shape(-9, -31 - 22 * stage, (1, 14), colour)
    for x in (-12, 8, 28):
        pen.shape(x, -12, (3, 24), colour)
    if stage > 1:
        pen.solid(8, -20, (72, 22), colour, corner=10, fill=0.35)
        pen.shape(8, -30, (80, 3), colour)
    if stage == STAGES:
        pen.shape(14, -62, (2.5, 64), theme.TEXT)
        pen.shape(27, -62, 46, theme.TEXT, sides=3, degrees=90, corner=1, fill=0.7, glow=6)
        pen.shape(4, -54, 32, colour, sides=3, degrees=-90, corner=1, fill=0.7)
        for x in (-12, 8, 28):
            pen.shape(x, -20, 6, theme.ENERGY, glow=6)


def _lighthouse(pen: Pen, colour: Colour, stage: int) -> None:
    _block(pen, colour, 0, 0, 54, 10)
    for band in range(min(2 * stage, 5)):
        _block(pen, theme.TEXT if band % 2 else colour, 0, 10 + 16 * band, 36 - 3.5 * band, 16)
    if stage == STAGES:
        for side in (-1, 1):
            beam = theme.faded(theme.ENERGY, 0.14)
            pen.shape(side * 28, -100, 52, beam, sides=3, degrees=-90 * side)
        pen.shape(0, -91, (32, 3), colour)
        pen.shape(0, -100, 14, theme.ENERGY, corner=3, glow=24)
        pen.shape(0, -113, 24, colour, sides=3, corner=1)


def _chapel(pen: Pen, colour: Colour, stage: int) -> None:
    done = stage == STAGES
    _block(pen, colour, 14, 0, 56, 32)
    _windows(pen, 17, (0, 14, 28), done)
    if stage > 1:
        _roof(pen, colour, 14, 32, 60)
        _block(pen, colour, -27, 0, 26, 62)
        pen.shape(-27, -11, (11, 22), colour, corner=5)
    if done:
        _block(pen, colour, -27, 62, 22, 24)
        pen.shape(-27, -73, 13, theme.ENERGY, sides=3, corner=2, glow=10)
        pen.shape(-27, -95, 32, colour, sides=3, corner=1)
        pen.shape(-27, -116, (2, 16), theme.TEXT)
        pen.shape(-24, -120, (14, 4), theme.TEXT)


def _guildhall(pen: Pen, colour: Colour, stage: int) -> None:
    _block(pen, colour, 0, 0, 88, 8)
    for x in (-32, -16, 16, 32):
        _block(pen, theme.TEXT, x, 8, 7, 24 if stage == 1 else 44)
    if stage > 1:
        _block(pen, colour, 0, 52, 84, 12)
        pen.shape(0, -22, (14, 28), colour, corner=5)
    if stage == STAGES:
        _roof(pen, colour, 0, 64, 88)
        pen.shape(0, -75, 13, theme.ENERGY, sides=4, glow=10)
        pen.shape(0, -102, (2, 26), theme.TEXT)
        pen.shape(8, -109, 16, colour, sides=3, degrees=90)


def _fort(pen: Pen, colour: Colour, stage: int) -> None:
    _block(pen, colour, 0, 0, 88, 28)
    pen.shape(0, -10, (18, 20), colour, corner=7)
    for x in (-33, 33) if stage > 1 else ():
        _block(pen, colour, x, 28, 22, 28)
        _windows(pen, 42, (x,), stage == STAGES)
        for merlon in (-9, 0, 9):
            pen.shape(x + merlon, -60, (5, 7), colour, corner=1)
    if stage == STAGES:
        _block(pen, colour, 0, 28, 32, 50)
        pen.shape(8, -88, (34, 9), theme.TEXT, degrees=-22, corner=4)
        pen.shape(-2, -82, 12, colour)
        pen.shape(31, -98, 9, theme.ENERGY, sides=4, glow=12)


def _windmill(pen: Pen, colour: Colour, stage: int) -> None:
    for storey in range(stage):
        _block(pen, colour, 0, 24 * storey, 50 - 10 * storey, 24)
    pen.shape(0, -9, (12, 18), colour, corner=4)
    if stage == STAGES:
        pen.shape(0, -80, 34, colour, sides=3, corner=2)
        for sail in range(4):
            arm = replace(pen, y=pen.y - 80 * pen.unit, degrees=30 + 90 * sail)
            arm.shape(0, -24, (2.5, 48), theme.TEXT)
            arm.shape(6, -30, (11, 34), theme.TEXT, corner=1, fill=0.3, stroke=1)
        pen.shape(0, -80, 8, theme.ENERGY, glow=8)


def _ferry(pen: Pen, colour: Colour, stage: int) -> None:
    pen.solid(0, -11, (92, 20), colour, corner=9, fill=0.3)
    if stage > 1:
        _block(pen, colour, -4, 21, 62, 22)
        _windows(pen, 32, (-25, -11, 3), stage == STAGES)
    if stage == STAGES:
        _block(pen, colour, -14, 43, 30, 16)
        _block(pen, theme.TEXT, 12, 43, 10, 34)
        for x, y, size in ((15, -85, 8), (22, -95, 11), (32, -104, 14)):
            pen.shape(x, y, size, theme.faded(theme.MUTED, 0.4))
        pen.shape(26, -18, 34, theme.ENERGY, fill=0.15, stroke=1.5, glow=5)
        for degrees in (0, 60, 120):
            pen.shape(26, -18, (33, 2), theme.ENERGY, degrees=degrees)


def _cove(pen: Pen, colour: Colour, stage: int) -> None:
    for x, size in ((24, 52), (-24, 62), (2, 100))[:stage]:
        pen.solid(x, -size * 0.405, size, colour, sides=5, corner=2)
    if stage == STAGES:
        pen.shape(2, -22, (38, 42), theme.NIGHT, corner=16)
        pen.shape(2, -33, 8, theme.ENERGY, sides=4, glow=14)
        for x in (-5, 9):
            _block(pen, theme.GOLD, x, 0, 12, 12)


def _observatory(pen: Pen, colour: Colour, stage: int) -> None:
    if stage == STAGES:
        pen.shape(22, -92, (46, 10), theme.TEXT, degrees=-42, corner=2)
        pen.solid(0, -56, 56, colour, fill=0.4, glow=8)
        pen.shape(-30, -108, 11, theme.ENERGY, sides=4, glow=12)
    if stage > 1:
        _block(pen, colour, 0, 28, 60, 28)
        _windows(pen, 42, (-16, 0, 16), stage == STAGES)
    _block(pen, colour, 0, 0, 76, 28)
    pen.shape(0, -10, (13, 20), colour, corner=4)


OUTLINES: dict[Outline, Callable[[Pen, Colour, int], None]] = {
    Outline.MARKET: _market,
    Outline.TAVERN: _tavern,
    Outline.WAREHOUSE: _warehouse,
    Outline.SHIPYARD: _shipyard,
    Outline.LIGHTHOUSE: _lighthouse,
    Outline.CHAPEL: _chapel,
    Outline.GUILDHALL: _guildhall,
    Outline.FORT: _fort,
    Outline.WINDMILL: _windmill,
    Outline.FERRY: _ferry,
    Outline.COVE: _cove,
    Outline.OBSERVATORY: _observatory,
}
