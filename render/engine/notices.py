"""The banner that tells the player of trouble with their files, or of an update."""

from render.engine.clock import LONGEST_FRAME_SECONDS
from render.engine.drawing import theme
from render.engine.drawing.canvas import MIDDLE
from render.engine.drawing.rect import Rect
from render.engine.widgets.ui import Ui

_SECONDS = 10
_MOST = 3


class Notices:
    def __init__(self) -> None:
        self.showing: dict[str, bool] = {}
        """The text of each notice, and whether it is good news."""
        self._seconds_left = 0.0

    def add(self, text: str, *, is_good: bool = False) -> None:
        """Show a notice under those that are still showing, and start the banner's time again."""
        others = [each for each in self.showing.items() if each[0] != text]
        self.showing = dict([*others, (text, is_good)][-_MOST:])
        self._seconds_left = _SECONDS

    def update(self, seconds: float) -> None:
        self._seconds_left -= min(seconds, LONGEST_FRAME_SECONDS)
        if self._seconds_left <= 0:
            self.showing.clear()

    def compose(self, ui: Ui, top: float) -> None:
        if not self.showing:
            return
        lines = sum(len(ui.canvas.wrap(text, theme.SMALL, 900)) for text in self.showing)
        area = Rect(178, top, 924, 16 + lines * theme.SMALL.height * theme.LINE_SPACING)
        colour = theme.ACCENT if all(self.showing.values()) else theme.DANGER
        ui.canvas.box(area, theme.NIGHT)
        ui.canvas.box(area, colour, fill=0.08, stroke=1.5)
        area = area.inset(12, 8)
        for text in self.showing:
            area = ui.paragraph(text, area, colour=theme.TEXT, align=MIDDLE)
