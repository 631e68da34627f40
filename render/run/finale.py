"""The landscape at the top of a run's summary: a dawn with fireworks, or a dusk with ashes."""

from components.run.progress import Run
from ecs.game import Outcome
from render.api import MIDDLE, SETTINGS, Canvas, Rect, theme, words
from render.parts import sky
from render.run.games import game_at
from render.run.seat import Seat
from systems.setting import mode_row

_HEADLINE = theme.Style(54, bold=True)
_TITLE = Rect(0, 12, theme.WIDTH, 62)
_REASON = Rect(0, _TITLE.bottom, theme.WIDTH, 24)
_STILL_SECONDS = 1.0
"""The moment that reduced motion shows."""


def still(canvas: Canvas, area: Rect, seat: Seat, reason: str) -> None:
    hour = sky.DAWN if seat.world.single(Run).outcome is Outcome.WON else sky.DUSK
    sky.landscape(canvas, area, hour, sun=(0.84, 0.56))
    played = [game for kind in mode_row(seat.world, seat.config).nodes if (game := game_at(kind))]
    for game in played[-1:]:
        game.art.souvenir(canvas, area.cut_top(_REASON.bottom, gap=0)[1], seat)
    canvas.text(reason, _REASON, theme.BODY, theme.TEXT, MIDDLE)


def moving(canvas: Canvas, area: Rect, outcome: Outcome | None, seconds: float) -> None:
    """Draw the fireworks or ashes, and the headline as it slides in."""
    is_won = outcome is Outcome.WON
    seconds = _STILL_SECONDS if SETTINGS.reduced_motion else seconds
    if is_won:
        sky.fireworks(canvas, area._replace(height=area.height / 2), seconds)
    else:
        air = area.cut_bottom(sky.GROUND)[1].cut_top(_REASON.bottom)[1]
        sky.ashes(canvas, air.inset(16, 0), seconds)
    arrived = min(seconds * 2, 1)
    colour = theme.faded(theme.ACCENT if is_won else theme.DANGER, arrived)
    title = _TITLE._replace(top=_TITLE.top - 24 * (1 - arrived) ** 2)
    width = canvas.text(words(f"outcome.{outcome}"), title, _HEADLINE, colour, MIDDLE)
    for side in (-1, 1):
        x, reach = title.x + side * (width / 2 + 26), 110 * arrived
        canvas.shape(x, title.y, 13, colour, sides=4, corner=1, glow=10)
        canvas.shape(x + side * (reach / 2 + 14), title.y, reach, colour, height=2, glow=6)
