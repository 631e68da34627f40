"""Smoke, coins that fly to the purse, and the amounts that float up from them."""

from collections import deque

import numpy as np

from render.api import MIDDLE, SETTINGS, Canvas, Particles, Point, Rect, figure, icons, theme
from render.dice import layout
from render.engine.drawing.particles import sunflower

_FLOAT_SECONDS = 1.1


class Sparks(Particles):
    def __init__(self) -> None:
        super().__init__()
        self._amounts: deque[tuple[str, Point, float]] = deque(maxlen=2)

    def smoke(self, area: Rect) -> None:
        dx, dy = sunflower(30)
        x, y = area.x + dx * area.width / 2, area.y + dy * area.height / 2
        self.brush.shape(x, y, 70, theme.faded(theme.MUTED, 0.6), glow=60)
        self.release(0.8, to=(x + dx * 70, y + dy * 40 - 30), growth=2.8)

    def coins(self, at: Point, amount: int) -> None:
        if not amount:
            return
        count = min(amount.bit_length(), 16)
        dx, dy = sunflower(count)
        icons.chip(self.brush, at[0] + dx * 70, at[1] + dy * 40, 18)
        seconds = np.repeat([0.45 + np.arange(count) * 0.03], 2, axis=0).ravel()
        purse = layout.COINS.left + 10, layout.COINS.y
        self.release(seconds, to=purse, ease=2, fade=0.3)
        self._amounts.append((f"+{figure(amount)}", at, self.now))

    def draw_with_amounts(self, canvas: Canvas) -> None:
        self.draw(canvas)
        for text, (x, y), born in self._amounts:
            if (age := (self.now - born) / _FLOAT_SECONDS) < 1:
                alpha = min(3 - 3 * age, 1)
                width = canvas.width_of(text, theme.TITLE) + 28
                rise = 0 if SETTINGS.reduced_motion else 40 * age
                area = Rect.around(x, y - 76 - rise, width, 44)
                canvas.box(area, theme.faded(theme.NIGHT, 0.85 * alpha), corner=22)
                canvas.text(text, area, theme.TITLE, theme.faded(theme.GOLD, alpha), MIDDLE)
