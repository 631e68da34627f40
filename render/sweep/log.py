"""The combat log: each step with its cause and its arithmetic, the latest last."""

from dataclasses import replace
from functools import partial

from components.sweep.board import Cells
from components.sweep.fight import HERO
from components.sweep.log import Step
from config.schemas import Config
from render.api import MIDDLE, Ui, key, theme, words
from render.engine.widgets.ui import ZOOM_KEYS
from render.sweep import layout
from render.sweep.board_wording import variation_rule
from render.sweep.portraits import CHARGES
from render.sweep.standing import Standing
from render.sweep.wording import describe_step, is_blow, source_label

_LINES = 9
_SCROLLING = (key.PAGEUP, ZOOM_KEYS[0], 3), (key.PAGEDOWN, ZOOM_KEYS[1], -3)


class LogPanel:
    def __init__(self) -> None:
        self.back = 0
        """How many of the latest lines are scrolled out of view."""

    def compose(
        self, ui: Ui, config: Config, standing: Standing, steps: list[Step], cells: Cells
    ) -> None:
        """Until there is a step to list, it shows how to play this board."""
        area = ui.panel(layout.LOG).inset(0, -6)
        if not steps:
            row = config.variation[cells.counting] if cells.counting else None
            counting = variation_rule(row) if row else words("fight.counting")
            ui.paragraph(words("fight.guide", counting=counting), area.inset(0, 4))
            return
        hovered = ui.pointer is not None and layout.LOG.holds(ui.pointer)
        for page_key, wheel_keys, lines in _SCROLLING:
            keys = (page_key, *(wheel_keys if hovered else ()))
            ui.hotspot(None, partial(self._scroll, lines, len(steps)), keys=keys)
        shown = steps[: len(steps) - self.back][-_LINES:]
        for step, line in zip(shown, area.rows(_LINES, gap=0), strict=False):
            text = describe_step(config, step, standing.kinds)
            label = source_label(config, step)
            ui.hotspot(line, tip=f"{words('fight.round', number=step.round)}: {label}\n{text}")
            number, line = line.cut_left(20, gap=6)
            cause, line = line.cut_left(78, gap=4)
            ui.canvas.text(str(step.round), number, theme.SMALL, theme.DISABLED, MIDDLE)
            ui.canvas.text(label, cause, theme.SMALL, theme.MUTED)
            if ui.canvas.width_of(text, theme.SMALL) > line.width:  # the tooltip has the sums
                text = describe_step(config, replace(step, terms=()), standing.kinds)
            hurts = is_blow(step) and step.who == HERO and step.amount > step.blocked
            colour = theme.DANGER if hurts else theme.TEXT
            ui.canvas.text(text, line, theme.SMALL, CHARGES.get(step.deed, colour))

    def _scroll(self, lines: int, count: int) -> None:
        self.back = max(min(self.back + lines, count - _LINES), 0)
