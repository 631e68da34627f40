"""The row of buttons that sets the clock's speed."""

from functools import partial

from arcade import key

from render.engine.clock import SPEEDS, Clock
from render.engine.drawing.rect import Rect
from render.engine.widgets.ui import Look, Ui


def speed_buttons(ui: Ui, area: Rect, clock: Clock, tip: str) -> None:
    def set_speed(speed: int) -> None:
        clock.speed, clock.paused = speed, False

    following = SPEEDS[(SPEEDS.index(clock.speed) + 1) % len(SPEEDS)]
    for speed, place in zip(SPEEDS, area.columns(len(SPEEDS), gap=6), strict=True):
        ui.button(
            place,
            f"{speed}×",
            partial(set_speed, speed),
            keys=(key.F,) if speed == following else (),
            tip=tip,
            look=Look.CHOSEN if speed == clock.speed else Look.PLAIN,
        )
