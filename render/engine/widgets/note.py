"""A note that floats over a screen, where it covers nothing that the player can use."""

from render.engine.drawing import theme
from render.engine.drawing.rect import Rect
from render.engine.widgets.room import quietest_room
from render.engine.widgets.ui import Ui

_WIDTH = 304
_ACROSS, _DOWN = 12, 10
_MOST_LINES = 12
_HINTS = Rect(0, theme.HEIGHT - 56, theme.WIDTH, 56)
"""The strip in which a screen says what to do next."""


def above_note(ui: Ui, panel: Rect) -> Rect:
    """The part of a panel that a note leaves free. A panel that is drawn there is not covered."""
    if not (note := ui.under_note) or not note.overlaps(panel):
        return panel
    return panel._replace(height=max(note.top - theme.GAP - panel.top, 0))


class Note:
    """It keeps its place until the screen changes, or something that responds comes under it."""

    def __init__(self, *, can_wait: bool = False) -> None:
        """One that `can_wait` hides while the spare panel has controls, and goes nowhere else."""
        self._can_wait = can_wait
        self.area: Rect | None = None
        """Where it last showed. None if there was no room."""
        self.is_cut_short = False
        self._searched_for: object = None

    def compose(self, ui: Ui, text: str, more: float, spare: Rect | None) -> Rect | None:
        """Draw its frame over all else, and return the room inside: for the text, and `more`.

        It lies at the foot of a panel that the screen can `spare`, or else wherever it hides least.
        """
        blocked = ui.areas(answering=True)
        foot = spare.cut_bottom(self._height(ui, text, more, spare.width))[0] if spare else None
        fits = spare and foot and foot.top >= spare.top
        ui.note_wants = foot if fits else None
        if foot and fits and not any(map(foot.overlaps, blocked)):
            self.area, self._searched_for = foot, None
        elif fits and self._can_wait:
            self.area = None
        else:
            self._search(ui, text, self._height(ui, text, more, _WIDTH), [*blocked, _HINTS])
        if not self.area:
            return None
        if self.area != foot:
            ui.canvas.box(self.area.inset(-6), theme.faded(theme.NIGHT, 0.8), corner=16)  # a shadow
        ui.canvas.box(self.area, theme.NIGHT)
        ui.canvas.box(self.area, theme.ENERGY, fill=0.04, stroke=1.5)
        return self.area.inset(_ACROSS, _DOWN)

    def _search(self, ui: Ui, text: str, height: float, blocked: list[Rect]) -> None:
        """Find a place, but only if the last one is lost or room may have come free."""
        screen = ui.gate.scenes, text, height
        is_clear = self.area and not any(map(self.area.overlaps, blocked))
        if self._searched_for != (screen, None if is_clear else blocked):
            self.area = quietest_room(ui.canvas, _WIDTH, height, blocked, ui.areas(answering=False))
            self._searched_for = screen, None if self.area else blocked

    def _height(self, ui: Ui, text: str, more: float, width: float) -> float:
        lines = len(ui.canvas.wrap(text, theme.SMALL, width - 2 * _ACROSS))
        self.is_cut_short = lines > _MOST_LINES
        return 2 * _DOWN + more + min(lines, _MOST_LINES) * theme.SMALL.height * theme.LINE_SPACING
