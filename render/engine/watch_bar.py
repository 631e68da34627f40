"""Under a bot or a replay: pause and speed, and in a replay the way back and on."""

from functools import partial
from typing import TYPE_CHECKING, Any

from arcade import key

from config.engine.player.words import listed, words
from ecs.playback import Playback
from ecs.runs import outcome_in
from render.engine.drawing import theme
from render.engine.drawing.canvas import MIDDLE, WHOLE
from render.engine.drawing.rect import Rect
from render.engine.widgets.speeds import speed_buttons
from render.engine.widgets.ui import Look, Ui

if TYPE_CHECKING:
    from render.engine.screen import Screen

HEIGHT = 52
"""The height of the bar's strip. The screen shrinks to make room, so the bar covers nothing."""
_AREA = Rect(theme.MARGIN, WHOLE.bottom - 2, WHOLE.width - 2 * theme.MARGIN, HEIGHT - 4)


def watch_bar(ui: Ui, screen: "Screen[Any]") -> None:
    area = _pace(ui, screen)
    if isinstance(screen.source, Playback):
        _chapters(ui, area, screen, screen.source)
    else:
        ui.canvas.text(words("replay.bot"), area, theme.SMALL, theme.MUTED)


def _chapters(ui: Ui, area: Rect, screen: "Screen[Any]", playback: Playback[Any]) -> None:
    chapter, name = screen.chapter()
    go_back, go_on = (partial(screen.seek, playback, chapter + step) for step in (-1, 1))
    back, area = area.cut_left(44)
    place, area = area.cut_left(130)
    on, area = area.cut_left(44, gap=24)
    ui.button(back, "←", go_back, keys=(key.PAGEUP,), tip=words("replay.back_tip"))
    ui.canvas.text(name, place, theme.SMALL_BOLD, align=MIDDLE)
    why_not = words("replay.ended") if playback.finished else None
    ui.button(on, "→", go_on, keys=(key.PAGEDOWN,), tip=words("replay.on_tip"), why_not=why_not)
    _verdict(ui, area, playback)


def _pace(ui: Ui, screen: "Screen[Any]") -> Rect:
    """Draw the bar with its pause and speed buttons, and return the room left."""
    ui.canvas.box(_AREA, theme.LINE, fill=0.1, stroke=1)
    pause, area = _AREA.inset(10, 6).cut_left(100)
    label, look = ("clock.paused", Look.CHOSEN) if screen.on_hold else ("clock.pause", Look.PLAIN)
    hold = partial(setattr, screen, "on_hold", not screen.on_hold)
    ui.button(pause, words(label), hold, keys=(key.SPACE,), tip=words("clock.hold_tip"), look=look)
    speeds, area = area.cut_left(200, gap=24)
    speed_buttons(ui, speeds, screen.clock, words("clock.speed_tip"))
    return area


def _verdict(ui: Ui, area: Rect, playback: Playback[Any]) -> None:
    """Where play may not be what was recorded, a second line gives the recorded ending."""
    if playback.is_faithful:
        state = "ended" if playback.finished else "matches"
        ui.canvas.text(words(f"replay.{state}"), area, theme.SMALL, theme.MUTED)
        return
    text, colour = words("replay.rules_changed"), theme.GOLD
    if playback.first_difference is not None:
        names, colour = listed(playback.differing), theme.DANGER
        agreed, tick = playback.agreed_tick, playback.first_difference
        text = words("replay.differs", agreed=agreed, tick=tick, names=names)
    above, below = area.rows(2, gap=0)
    ui.canvas.text(text, above, theme.SMALL, colour)
    ui.canvas.text(words(f"replay.recorded_{outcome_in(playback.ending)}"), below, theme.SMALL)
    ui.hotspot(area, tip=text)
