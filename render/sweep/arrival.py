"""A boss's entrance: its portrait, name and rules, over the panels beside the board."""

import numpy as np

from config.engine.player.words import words
from config.schemas import Config
from config.schemas.sweep.enemy import Kind
from render.api import SETTINGS, Rect, Ui, local, theme
from render.engine.drawing.shapes import COLOUR
from render.sweep import layout
from render.sweep.portraits import portrait
from render.sweep.wording import enemy_rules

SECONDS = 3.5
_AREA = layout.FOES._replace(height=layout.ROUND.bottom - layout.FOES.top)
_RAYS = np.arange(18) * np.pi / 9


def arrival(ui: Ui, config: Config, row: Kind, age: float) -> None:
    """It takes no input, and the board can be played meanwhile."""
    canvas, colour, first = ui.canvas, theme.of_hue(row.hue), ui.canvas.count
    moved = 0 if SETTINGS.reduced_motion else age
    grown = 1 if SETTINGS.reduced_motion else 1 - 0.4 * max(1 - 3 * age, 0) ** 2
    canvas.box(_AREA, theme.NIGHT)
    for y in (_AREA.top + 1, _AREA.bottom - 1):
        canvas.shape(_AREA.x, y, _AREA.width * grown, colour, height=2, glow=6)
    face, text = _AREA.inset(theme.PADDING).cut_left(280)
    aim = np.cos(_RAYS + moved / 6), np.sin(_RAYS + moved / 6)
    at = face.x + 96 * aim[0], face.y + 96 * aim[1]
    canvas.shape(*at, 88, theme.faded(colour, 0.2), height=14, sides=4, corner=0, aim=aim)
    portrait(canvas, Rect.around(face.x, face.y, 230 * grown, 230 * grown), row)
    label, text = text.inset(0, 50).cut_top(22, gap=0)
    canvas.text(words("node.delve_boss"), label, theme.BODY_BOLD, theme.MUTED)
    text = ui.paragraph(local(row.display_name), text, theme.TITLE, colour)
    ui.paragraph("\n".join(enemy_rules(config, row)), text.cut_top(0)[1], colour=theme.TEXT)
    canvas.rows[first:, COLOUR][:, -1] *= min(3 * (SECONDS - age), 1)
