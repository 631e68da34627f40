"""Dice as a picture, for the main menu and a run's ending: the harbour, and a throw."""

import math

from components.dice.table import Harbour, Sitting
from config.schemas import Config, Mode
from render.api import Canvas, Rect, icons, theme
from render.dice.art.buildings import glints, harbour
from render.dice.art.faces import die
from render.dice.charms import token
from render.parts.sky import GROUND
from render.run.seat import Seat

_MOST_DICE = 3
_COINS = (-92, 30, 20), (-76, 38, 16), (88, -32, 18), (96, 28, 22), (-90, -34, 14), (72, 40, 14)
"""The x, y and size of each coin on a poster."""


def parade(canvas: Canvas, area: Rect, config: Config) -> None:
    rows = list(config.dice_building.values())[:5]
    harbour(canvas, area, config, {row.key: len(row.prices) for row in rows})
    glints(canvas, area)


def poster(canvas: Canvas, area: Rect, config: Config, mode: Mode) -> None:
    """Draw the picture on a mode's card, with as many dice as the mode throws."""
    dice = config.dice_set[config.dice_game[mode.dice_game].dice_set]
    count = min(dice.dice_count, _MOST_DICE)
    canvas.box(area, theme.HEALTH, fill=0.07)
    for across, down, size in _COINS:
        icons.chip(canvas, area.x + across, area.y + down, size)
    size = 58 if count < _MOST_DICE else 46
    for number, place in enumerate(area.centred(count, size + 8)):
        face = dice.faces[(-1 - 2 * number) % len(dice.faces)]
        sway = math.sin(2.4 * number + 4)
        die(canvas, (place.x, place.y + 5 * sway), size, face, 13 * sway)


def souvenir(canvas: Canvas, area: Rect, seat: Seat) -> None:
    """The harbour as far as it was built, and on its water the charms that were held."""
    if not (seat.world.has(Harbour) and (levels := seat.world.single(Harbour).levels)):
        return
    harbour(canvas, area, seat.config, levels)
    glints(canvas, area)
    charms, water = seat.world.single(Sitting).charms, area.cut_bottom(GROUND - 8)[0]
    for name, place in zip(charms, water.centred(len(charms), water.height, gap=6), strict=True):
        token(canvas, place, seat.config.dice_charm[name])
