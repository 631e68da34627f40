"""Smoke, the coins that a win scatters, and its amount."""

import numpy as np

from render.api import MIDDLE, SETTINGS, Canvas, Particles, Rect, figure, icons, theme
from render.dice import layout
from render.engine.drawing.particles import sunflower

_FLOAT_SECONDS = 1.1
_AMOUNT = layout.DICE.x, layout.TRAY.top + 25


class Sparks(Particles):
    def __init__(self) -> None:
        super().__init__()
        self._amount, self._paid_at = "", -_FLOAT_SECONDS

    @property
    def shows_amount(self) -> bool:
        return self.now < self._paid_at + _FLOAT_SECONDS

    def smoke(self, area: Rect) -> None:
        dx, dy = sunflower(30)
        x, y = area.x + dx * area.width / 2, area.y + dy * area.height / 2
        self.brush.shape(x, y, 70, theme.faded(theme.MUTED, 0.6), glow=60)
        self.release(0.8, to=(x + dx * 70, y + dy * 40 - 30), growth=2.8)

    def coins(self, amount: int) -> None:
        """Show a win above the dice, with coins that spray to its sides, and ring the purse."""
        if not amount:
            return
        (x, y), (dx, dy) = _AMOUNT, sunflower(min(amount.bit_length(), 16))
        start, end = x + np.sign(dx) * 70, x + np.sign(dx) * 90 + dx * 90
        icons.chip(self.brush, start, y, 16)
        self.release(0.8, to=(np.tile(end, 2), np.tile(y + dy * 12, 2)))  # a coin is two shapes
        self.brush.shape(layout.COINS.left + 10, layout.COINS.y, 20, theme.GOLD, fill=0, stroke=2)
        self.release(0.7, growth=1.6)
        self._amount, self._paid_at = f"+{figure(amount)}", self.now

    def draw_with_amount(self, canvas: Canvas) -> None:
        self.draw(canvas)
        if self.shows_amount:
            age = (self.now - self._paid_at) / _FLOAT_SECONDS
            alpha, width = min(3 - 3 * age, 1), canvas.width_of(self._amount, theme.TITLE) + 28
            sunk = 0 if SETTINGS.reduced_motion else 8 * (1 - age) ** 4
            area = Rect.around(_AMOUNT[0], _AMOUNT[1] + sunk, width, 42)
            canvas.box(area, theme.faded(theme.NIGHT, 0.85 * alpha), corner=21)
            canvas.text(self._amount, area, theme.TITLE, theme.faded(theme.GOLD, alpha), MIDDLE)
