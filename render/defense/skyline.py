"""Defense seen from the side, for the main menu and a run's ending: a citadel and its towers."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from components.run.progress import Run
from config.schemas import Config, Mode
from ecs.game import Outcome
from render.api import Canvas, Colour, Point, Rect, icons, theme
from render.engine.drawing.pen import Pen
from render.parts.art import ELEMENTS
from render.parts.sky import GROUND
from render.run.seat import Seat
from systems.run.inventory import carried_towers

_SHOWN = theme.ORANGE, theme.CYAN, theme.LIME
_MENU_TOWERS = (185, -74), (251, -62), (317, -50)
_POSTER_ROAD = (-100, -26), (-30, -26), (-30, 26), (52, 26), (52, -20), (92, -20)
_POSTER_TOWERS = (-68, 14), (10, -14), (86, 30)


def parade(canvas: Canvas, area: Rect, config: Config) -> None:
    pen = _menu_pen(canvas, area)
    _citadel(replace(pen, x=pen.x + 78 * pen.unit))
    for head, colour in zip(_MENU_TOWERS, _SHOWN, strict=True):
        _pillar(pen, head, colour)


def bustle(canvas: Canvas, area: Rect, config: Config, seconds: float) -> None:
    """Enemies march on the citadel, and its towers shoot at them."""
    pen = _menu_pen(canvas, area)
    places = [(420 - (seconds * 20 + 34 * n) % 238, 20.0) for n in range(7)]
    for number, (x, y) in enumerate(places):
        opacity = min((420 - x) / 20, (x - 182) / 10, 1)
        _enemy(replace(pen, opacity=opacity), config, number, (x, y), 22)
    for number, (head, colour) in enumerate(zip(_MENU_TOWERS, _SHOWN, strict=True)):
        target = min(place for place in places if place[0] > head[0] + 40)
        _gun(pen, head, target, colour)
        _shot(pen, head, target, colour, seconds * 1.3 + number * 0.4)


def _menu_pen(canvas: Canvas, area: Rect) -> Pen:
    return Pen(canvas, area.left, area.bottom - GROUND, min(area.width / 426, 1))


def poster(canvas: Canvas, area: Rect, config: Config, mode: Mode) -> None:
    """A small battle from above."""
    pen = Pen(canvas, area.x, area.y, 1)
    legs = list(pairwise(_POSTER_ROAD))
    for width, colour in ((24, theme.LINE), (22, theme.GROUND)):
        for start, end in legs:
            pen.line(start, end, width, colour, corner=6)
    places = []
    for number in range(6):
        leg, share = divmod((0.3 + number * 0.66) % 4, 1)
        (x, y), (to_x, to_y) = legs[int(leg)]
        places.append((x + (to_x - x) * share, y + (to_y - y) * share))
        _enemy(pen, config, number, places[-1], 16)
    icons.hexagon(canvas, area.x + _POSTER_ROAD[-1][0], area.y + _POSTER_ROAD[-1][1], 32)
    for at, colour in zip(_POSTER_TOWERS, _SHOWN, strict=True):
        target = min((math.dist(at, place), place) for place in places)[1]
        pen.solid(*at, 28, colour, corner=6, fill=0.12)
        _gun(pen, at, target, colour)
        _shot(pen, at, target, colour, 0.8)


def souvenir(canvas: Canvas, area: Rect, seat: Seat) -> None:
    """The towers that were carried stand by the citadel, which shines or lies broken."""
    config, is_won = seat.config, seat.world.single(Run).outcome is Outcome.WON
    pen = Pen(canvas, area.x, area.bottom - GROUND, min((area.height - GROUND) / 160, 2))
    bases = (config.defense_base[each.base.kind] for each in carried_towers(seat.world).values())
    colours = [ELEMENTS[base.element] for base in bases]
    for number, colour in enumerate(colours * 2):
        side, rank = (-1) ** (number >= len(colours)), number % len(colours)
        head = side * (120 + 72 * rank) / max(pen.unit / 1.6, 1), -78 + 9 * rank
        aim = head[0] + side * 40, head[1] + (-60 if is_won else 40)
        worn = replace(pen, opacity=1 if is_won else 0.45)
        _pillar(worn, head, colour)
        _gun(worn, head, aim, colour)
    if is_won:
        _citadel(pen)
        return
    _ruin(pen)
    for number in range(14):
        x = (-1) ** number * (50 + number * 24) / pen.unit
        _enemy(pen, config, number, (x, (20 + 3 * math.sin(number)) / pen.unit), 20)


def _citadel(pen: Pen) -> None:
    colour = theme.ACCENT
    pen.solid(0, -47, (46, 94), colour, corner=2)
    _walls(pen, colour, (62, 62))
    for x in (-48, 48):
        pen.shape(x, -44, (7, 11), theme.ENERGY, corner=3, glow=6)
        pen.line((x, -70), (x, -90), 2, theme.TEXT)
        pen.spike((x, -85), (x + 17, -84), 11, theme.ENERGY)
    _merlons(pen, 0, 94, 46, colour)
    pen.shape(0, -66, (9, 18), theme.ENERGY, corner=4, glow=8)
    pen.shape(0, -126, 40, colour, sides=6, fill=0.25, stroke=2.5, glow=26)
    pen.shape(0, -126, 18, theme.WHITE, sides=6, glow=8)


def _ruin(pen: Pen) -> None:
    pen.solid(0, -30, (46, 60), theme.DISABLED, corner=2)
    pen.spike((-12, -60), (-20, -88), 22, theme.DISABLED, fill=0.3, stroke=1.5)
    _walls(pen, theme.DISABLED, (54, 40))
    for x, y, degrees in ((-84, -7, 40), (80, -9, -65), (16, -66, 110)):
        pen.shape(x, y, (13, 26), theme.ACCENT, sides=4, degrees=degrees, fill=0.3, stroke=1.5)
    for x, y, height in ((-48, -56, 26), (8, -60, 38), (50, -42, 22)):
        pen.spike((x, y), (x + 3, y - height), height * 0.6, theme.DANGER, glow=14)
        pen.spike((x, y), (x - 1, y - height * 0.55), height * 0.3, theme.ENERGY)


def _walls(pen: Pen, colour: Colour, heights: Sequence[float]) -> None:
    pen.solid(0, -17, (100, 34), colour, corner=2)
    pen.shape(0, -12, (20, 24), colour, corner=8)
    for x, height in zip((-48, 48), heights, strict=True):
        pen.solid(x, -height / 2, (28, height), colour, corner=2)
        _merlons(pen, x, height, 28, colour)


def _merlons(pen: Pen, x: float, height: float, width: float, colour: Colour) -> None:
    for step in (-0.39, 0, 0.39):
        pen.shape(x + step * width, -height - 4, (width * 0.22, 8), colour, corner=1)


def _pillar(pen: Pen, head: Point, colour: Colour) -> None:
    x, y = head
    pen.solid(x, (y + 12) / 2, (18, -y - 12), colour, corner=2)
    pen.solid(x, -5, (36, 10), colour, corner=2)
    pen.solid(x, y + 14, (32, 8), colour, corner=2, fill=0.5)
    pen.shape(x, y / 2, (5, 10), theme.ENERGY, corner=2, glow=5)


def _gun(pen: Pen, at: Point, target: Point, colour: Colour) -> None:
    pen.line(at, _towards(at, target, 19 / math.dist(at, target)), 5, theme.TEXT, corner=1)
    pen.solid(*at, 18, colour, fill=0.6)


def _shot(pen: Pen, start: Point, target: Point, colour: Colour, phase: float) -> None:
    share = phase % 1
    tail, tip = (_towards(start, target, 0.25 + each * 0.75) for each in (share * 0.8, share))
    pen.line(tail, tip, 3, colour, glow=8)


def _enemy(pen: Pen, config: Config, number: int, at: Point, size: float) -> None:
    kinds = list(config.defense_enemy.values())
    kind = kinds[number % len(kinds)]
    sides = kind.sides * (kind.sides > 2)
    pen.solid(*at, size, theme.of_hue(kind.hue), sides=sides, degrees=-90, fill=0.3, stroke=2)


def _towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
