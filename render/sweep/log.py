"""The combat log: each step with its cause and its arithmetic, the latest last."""

from dataclasses import replace
from functools import partial

from components.sweep.board import Cells
from components.sweep.fight import HERO
from components.sweep.log import Step
from config.schemas import Config
from render.api import MIDDLE, Ui, key, theme, words
from render.engine.widgets.keys import ZOOM_KEYS
from render.engine.widgets.note import above_note
from render.sweep import layout
from render.sweep.board_wording import variation_rule
from render.sweep.portraits import CHARGES
from render.sweep.standing import Standing
from render.sweep.wording import describe_step, is_blow, source_label

_LINE_HEIGHT = 19.4
_SCROLLING = (key.PAGEUP, ZOOM_KEYS[0], 3), (key.PAGEDOWN, ZOOM_KEYS[1], -3)


def ground_panel(ui: Ui, tip: str) -> None:
    """Explain the ground under the cursor in the log's place, where it hides no cell."""
    (title, area), (name, _, text) = ui.panel(layout.LOG).cut_top(24), tip.partition("\n")
    ui.canvas.text(name, title, theme.BODY_BOLD)
    ui.paragraph(text, area, colour=theme.TEXT)


class LogPanel:
    def __init__(self) -> None:
        self.back = 0
        """How many of the latest lines are scrolled out of view."""

    def compose(
        self, ui: Ui, config: Config, standing: Standing, steps: list[Step], cells: Cells
    ) -> None:
        """Until there is a step to list, it shows how to play this board."""
        panel = above_note(ui, layout.LOG)
        if (room := int((panel.height - 14) / _LINE_HEIGHT)) < 1:
            return
        area = ui.panel(panel).inset(0, -6)
        if not steps:
            row = config.variation[cells.counting] if cells.counting else None
            counting = variation_rule(row) if row else words("fight.counting")
            guide = [words("fight.guide", counting=counting)] * (panel == layout.LOG)
            ui.paragraph("\n".join([*guide, words("fight.no_steps")]), area.inset(0, 4))
            return
        hovered = ui.pointer is not None and layout.LOG.holds(ui.pointer)
        for page_key, wheel_keys, lines in _SCROLLING:
            keys = (page_key, *(wheel_keys if hovered else ()))
            ui.hotspot(None, partial(self._scroll, lines, len(steps) - room), keys=keys)
        shown = steps[: len(steps) - self.back][-room:]
        for step, line in zip(shown, area.rows(room, gap=0), strict=False):
            text = describe_step(config, step, standing.kinds)
            label = source_label(config, step)
            ui.hotspot(line, tip=f"{words('fight.round', number=step.round)}  ·  {label}\n{text}")
            number, line = line.cut_left(20, gap=6)
            cause, line = line.cut_left(84, gap=4)
            ui.canvas.text(str(step.round), number, theme.SMALL, theme.DISABLED, MIDDLE)
            ui.canvas.text(label, cause, theme.SMALL, theme.MUTED)
            if ui.canvas.width_of(text, theme.SMALL) > line.width:  # the tooltip has the sums
                text = describe_step(config, replace(step, terms=()), standing.kinds)
            hurts = is_blow(step) and step.who == HERO and step.amount > step.blocked
            colour = theme.DANGER if hurts else theme.TEXT
            ui.canvas.text(text, line, theme.SMALL, CHARGES.get(step.deed, colour))

    def _scroll(self, lines: int, most: int) -> None:
        self.back = max(min(self.back + lines, most), 0)
