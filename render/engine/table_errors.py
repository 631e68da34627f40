"""Mistakes in the tables, a page at a time, each with its line and its way out."""

from collections.abc import Sequence
from pathlib import PurePath

from arcade import key

from config.engine.diagnostics import Diagnostic, Excerpt, Severity
from config.engine.player.words import words
from config.engine.tools.printing import one_line, tally
from render.engine.drawing import theme
from render.engine.drawing.canvas import RIGHT, Canvas
from render.engine.drawing.rect import Rect
from render.engine.widgets.keys import ENTER_KEYS
from render.engine.widgets.pager import Pager
from render.engine.widgets.ui import Action, Look, Ui

_PER_PAGE = 4
_LINE = 22
_ENTRY_HEIGHT = 4 * _LINE + 24
_FRAME_HEIGHT = 190
_COLOURS = {Severity.ERROR: theme.DANGER, Severity.WARNING: theme.ENERGY}


class TableErrors:
    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        self._found = sorted(diagnostics, key=lambda each: each.severity is Severity.WARNING)
        self._tally = tally(diagnostics)
        self._pager = Pager()

    def compose(self, ui: Ui, title: str, advice: str, label: str, close: Action) -> None:
        ui.scene("table errors", sudden=True)
        slots = min(len(self._found), _PER_PAGE)
        area = ui.dialog(1120, _FRAME_HEIGHT + slots * (_ENTRY_HEIGHT + theme.GAP))
        heading, area = area.cut_top(44, gap=0)
        ui.canvas.text(title, heading, theme.TITLE)
        ui.canvas.text(self._tally, heading, theme.BODY_BOLD, theme.MUTED, RIGHT)
        line, area = area.cut_top(30, gap=12)
        ui.canvas.text(advice, line, theme.BODY, theme.MUTED)
        footer, area = area.cut_bottom(theme.BUTTON_HEIGHT, gap=theme.MARGIN)
        for found, row in self._pager.lay_out(
            ui, self._found, area.rows(slots), footer.cut_left(140)[0]
        ):
            _entry(ui.canvas, found, row)
        keys = (key.ESCAPE, *ENTER_KEYS)
        ui.button(footer.cut_right(200)[0], label, close, keys=keys, look=Look.MAIN)


class FailureScreen:
    """In place of the game, when its tables cannot be played."""

    def __init__(self, diagnostics: Sequence[Diagnostic], leave: Action) -> None:
        self._errors, self._leave = TableErrors(diagnostics), leave

    def update(self, seconds: float) -> None:
        """Nothing moves."""

    def pause(self) -> None:
        """Nothing moves."""

    def compose(self, ui: Ui) -> None:
        title, advice = words("tables.fatal"), words("tables.fatal_advice")
        self._errors.compose(ui, title, advice, words("menu.quit"), self._leave)


def _entry(canvas: Canvas, found: Diagnostic, area: Rect) -> None:
    colour = _COLOURS[found.severity]
    canvas.box(area, theme.FIELD)
    canvas.box(area.inset(8, 12)._replace(width=3), colour, corner=1.5)
    lines = area.inset(24, 12).rows(4, gap=0)
    place, category = lines.pop(0).cut_left(800)
    row = "" if found.row is None else words("tables.row", row=found.row)
    short = PurePath(*PurePath(found.place).parts[-3:])  # a mod's file is named by its whole path
    canvas.text(one_line(f"{short}{row}"), place, theme.SMALL_BOLD, colour)
    canvas.text(found.category, category, theme.SMALL, theme.DISABLED, RIGHT)
    canvas.text(one_line(found.fault), lines.pop(0), theme.SMALL_BOLD)
    if found.excerpt:
        _excerpt(canvas, found.excerpt, lines.pop(0), colour)
    canvas.text(one_line(found.way_out), lines.pop(0), theme.SMALL, theme.ACCENT)


def _excerpt(canvas: Canvas, excerpt: Excerpt, area: Rect, colour: theme.Colour) -> None:
    before, marked, after = map(one_line, excerpt)
    _, area = area.cut_left(theme.MARGIN, gap=0)
    _, area = area.cut_left(canvas.text(before.lstrip(), area, theme.SMALL, theme.MUTED), gap=3)
    mark, area = area.cut_left(max(canvas.width_of(marked, theme.SMALL_BOLD), 6), gap=3)
    canvas.box(mark.inset(-3, 2), colour, corner=4, fill=0.2)
    canvas.text(marked, mark, theme.SMALL_BOLD, colour)
    canvas.text(after, area, theme.SMALL, theme.MUTED)
