"""A boss's entrance: its portrait, name and rules, over the panels beside the board.

It takes no input, and the board can be played meanwhile.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from config.schemas import Config
from config.schemas.sweep.enemy import Kind
from render.api import SETTINGS, Canvas, Rect, Ui, local, theme, words
from render.engine.drawing.shapes import COLOUR
from render.sweep import layout
from render.sweep.portraits import portrait
from render.sweep.wording import enemy_rules

SECONDS = 3.5
_AREA = layout.FOES._replace(height=layout.ROUND.bottom - layout.FOES.top)
_FACE, _TEXT = _AREA.inset(theme.PADDING).cut_left(280)
_RAYS = np.arange(18) * np.pi / 9


def panel(ui: Ui, config: Config, row: Kind, age: float) -> None:
    """Draw the part that stands still, so that it can be cached with the panels under it."""
    with _fading(ui.canvas, age):
        ui.canvas.box(_AREA.inset(-1), theme.NIGHT, corner=0)
        label, text = _TEXT.inset(0, 50).cut_top(22, gap=0)
        ui.canvas.text(words("node.delve_boss"), label, theme.BODY_BOLD, theme.MUTED)
        text = ui.paragraph(local(row.display_name), text, theme.TITLE, theme.of_hue(row.hue))
        ui.paragraph("\n".join(enemy_rules(config, row)), text.cut_top(0)[1], colour=theme.TEXT)


def boss(canvas: Canvas, row: Kind, age: float) -> None:
    """Draw the part that moves: the portrait as it grows, and the rays that turn behind it."""
    colour = theme.of_hue(row.hue)
    turned = 0 if SETTINGS.reduced_motion else age / 6
    grown = 1 if SETTINGS.reduced_motion else 1 - 0.4 * max(1 - 3 * age, 0) ** 2
    aim = np.cos(_RAYS + turned), np.sin(_RAYS + turned)
    at = _FACE.x + 96 * aim[0], _FACE.y + 96 * aim[1]
    with _fading(canvas, age):
        for y in (_AREA.top + 1, _AREA.bottom - 1):
            canvas.shape(_AREA.x, y, _AREA.width * grown, colour, height=2, glow=6)
        canvas.shape(*at, 88, theme.faded(colour, 0.2), height=14, sides=4, corner=0, aim=aim)
        portrait(canvas, Rect.around(_FACE.x, _FACE.y, 230 * grown, 230 * grown), row)


@contextmanager
def _fading(canvas: Canvas, age: float) -> Iterator[None]:
    """What is drawn inside fades away in the entrance's last third of a second."""
    first = canvas.count
    yield
    canvas.rows[first:, COLOUR][:, -1] *= min(3 * (SECONDS - age), 1)
