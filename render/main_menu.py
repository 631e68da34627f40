"""The first screen: the modes to choose from, over a parade of the game's enemies."""

from collections.abc import Callable
from functools import partial

import numpy as np
from arcade import key

from config.schemas import Config
from config.schemas.modes import ModeRow
from config.words import words
from render import icons, theme
from render.canvas import MIDDLE, WHOLE, Canvas
from render.pager import Pager
from render.rect import Rect
from render.shapes import ROUND
from render.ui import ENTER_KEYS, NUMBER_KEYS, Action, Look, Ui

_MOST_MODES = 4
_WALKERS = 26
_SCATTER = 0.618  # the golden ratio spreads its multiples evenly


class MainMenu:
    def __init__(self) -> None:
        self._seconds = 0.0
        self._pager = Pager()
        self._asked: str | None = None
        """The mode whose new run would replace the one under way."""

    def update(self, seconds: float) -> None:
        self._seconds += seconds

    def compose(
        self,
        ui: Ui,
        config: Config,
        start: Callable[[str], None],
        resume: Action | None,
        leave: Action,
    ) -> None:
        canvas = ui.canvas
        _parade(canvas, config, self._seconds)
        icons.emblem(canvas, WHOLE.x, 140, 120)
        canvas.text(words("window.title"), Rect(0, 214, WHOLE.width, 48), theme.TITLE, align=MIDDLE)
        line = Rect(0, 262, WHOLE.width, 28)
        canvas.text(words("main.choose"), line, theme.BODY, theme.MUTED, MIDDLE)
        modes, shelf = list(config.modes.values()), Rect(theme.MARGIN, 326, WHOLE.width - 32, 210)
        places = shelf.centred(min(len(modes), _MOST_MODES), 340, theme.MARGIN)
        header = shelf._replace(top=shelf.top - 36, height=28)
        for number, (mode, area) in enumerate(self._pager.lay_out(ui, modes, places, header)):
            main = not (number or resume)
            _mode_card(
                ui, area, mode, partial(self._ask if resume else start, mode.mode_id), number, main
            )
        buttons = Rect(0, 566, WHOLE.width, 40).centred(2 if resume else 1, 166)
        ui.button(buttons[-1], words("menu.quit"), leave, keys=(key.Q,))
        if resume:
            keys = (key.ESCAPE, *ENTER_KEYS)
            ui.button(buttons[0], words("main.resume"), resume, keys=keys, look=Look.MAIN)
        if asked := self._asked:
            self._confirm(ui, lambda: start(asked))

    def _ask(self, mode: str | None) -> None:
        self._asked = mode

    def _confirm(self, ui: Ui, start: Action) -> None:
        def give_up() -> None:
            self._asked = None
            start()

        buttons, text = ui.dialog(460, 150).cut_bottom(theme.BUTTON_HEIGHT)
        ui.paragraph(words("main.replaces"), text, theme.BODY, theme.TEXT, MIDDLE)
        left, right = buttons.columns(2)
        ui.button(left, words("main.give_up"), give_up)
        keys = (key.ESCAPE, *ENTER_KEYS)
        ui.button(right, words("main.keep"), partial(self._ask, None), keys=keys, look=Look.MAIN)


def _mode_card(ui: Ui, area: Rect, mode: ModeRow, start: Action, number: int, main: bool) -> None:
    ui.canvas.box(area.inset(-1), theme.LINE)
    title, area = ui.panel(area).inset(6).cut_top(28)
    ui.canvas.text(mode.display_name, title, theme.BODY_BOLD, align=MIDDLE)
    button, area = area.cut_bottom(40)
    ui.paragraph(mode.description or "", area, align=MIDDLE)
    ui.button(
        button,
        words("main.start"),
        start,
        keys=(*NUMBER_KEYS[number], *(ENTER_KEYS if main else ())),
        look=Look.MAIN if main else Look.PLAIN,
    )


def _parade(canvas: Canvas, config: Config, seconds: float) -> None:
    kinds = list(config.defense_enemy.values())
    for number in range(_WALKERS):
        kind, span = kinds[number % len(kinds)], WHOLE.width + 200
        x = (number * _SCATTER % 1 * span + seconds * 9 * min(kind.speed, 3)) % span - 100
        y, angle = (number + 0.5) / _WALKERS * WHOLE.height, number + seconds / 5
        canvas.shape(
            x,
            y,
            24 + 90 * kind.radius_cells,
            theme.faded(theme.of_hue(kind.hue), 0.1 + 0.3 * abs(x / WHOLE.width - 0.5)),
            sides=kind.sides,
            corner=2 if kind.sides > 2 else ROUND,
            aim=(np.cos(angle), np.sin(angle)),
            fill=0.15,
            stroke=2,
            glow=12,
        )
