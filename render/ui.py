"""Widgets that are declared afresh each frame, so they can never show or act on stale state."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

import arcade

from render import theme
from render.canvas import LEFT, MIDDLE, WHOLE, Canvas
from render.rect import Point, Rect
from render.theme import Colour, Style

Action = Callable[[], object]

ENTER_KEYS = (arcade.key.ENTER, arcade.key.NUM_ENTER)

_TIP_DELAY_SECONDS = 0.35
_TIP_WIDTH = 300
_NOTICE_SECONDS = 2.5


class Look(Enum):
    PLAIN = auto()
    CHOSEN = auto()
    MAIN = auto()
    """The one thing that the screen suggests."""


@dataclass(frozen=True, slots=True)
class _Hotspot:
    area: Rect | None
    action: Action | None
    keys: tuple[int, ...]
    tip: str
    why_not: str | None


class Ui:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.pointer: Point | None = None
        self.notice = ""
        """Why the last input did nothing, for a few seconds."""
        self._notice_seconds = self._hover_seconds = 0.0
        self._hotspots: list[_Hotspot] = []
        self._hovered: Rect | None = None

    def update(self, seconds: float) -> None:
        self._hover_seconds += seconds
        self._notice_seconds -= seconds
        if self._notice_seconds <= 0:
            self.notice = ""

    def notify(self, text: str) -> None:
        self.notice, self._notice_seconds = text, _NOTICE_SECONDS

    def compose(self, *layers: Callable[["Ui"], None]) -> None:
        self._hotspots.clear()
        for layer in layers:
            layer(self)
        hotspot = self._under_pointer()
        if (area := hotspot.area if hotspot else None) != self._hovered:
            self._hovered, self._hover_seconds = area, 0.0
        if hotspot and area and self._hover_seconds >= _TIP_DELAY_SECONDS:
            self._tooltip(area, hotspot)

    def click(self) -> None:
        self._trigger(self._under_pointer())

    def press(self, key: int) -> None:
        self._trigger(next((each for each in reversed(self._hotspots) if key in each.keys), None))

    def hotspot(
        self,
        area: Rect | None,
        action: Action | None = None,
        *,
        keys: tuple[int, ...] = (),
        tip: str = "",
        why_not: str | None = None,
    ) -> bool:
        """Make an area, or only some keys, respond. Returns whether the pointer is on it."""
        self._hotspots.append(_Hotspot(area, action, keys, tip, why_not))
        return area is not None and area == self._hovered

    def panel(self, area: Rect) -> Rect:
        """Returns the room inside it."""
        self.canvas.box(area, theme.PANEL)
        return area.inset(theme.PADDING)

    def dialog(self, width: float, height: float) -> Rect:
        """A panel over a veil, under which nothing responds."""
        self._hotspots.clear()
        self.canvas.box(WHOLE, theme.faded(theme.NIGHT, 0.72), corner=0)
        area = Rect.around(WHOLE.x, WHOLE.y, width, height)
        self.canvas.box(area.inset(-1), theme.LINE, glow=24)
        return self.panel(area).inset(theme.PADDING)

    def button(
        self,
        area: Rect,
        label: str,
        action: Action,
        *,
        keys: tuple[int, ...] = (),
        tip: str = "",
        why_not: str | None = None,
        look: Look = Look.PLAIN,
    ) -> None:
        """With a `why_not` it is disabled, and says that when hovered or pressed."""
        hovered = self.hotspot(area, action, keys=keys, tip=tip, why_not=why_not) and not why_not
        colour = theme.DISABLED if why_not else theme.TEXT
        if look is Look.MAIN and not why_not:
            self.canvas.box(area, theme.ACCENT, glow=16 if hovered else 8)
            colour = theme.NIGHT
        else:
            self.canvas.box(area, theme.HOVERED if hovered else theme.RAISED)
        if look is Look.CHOSEN:
            self.canvas.box(area, theme.ACCENT, fill=0.1, stroke=1.5)
            colour = theme.ACCENT
        self.canvas.text(label, area.inset(4), theme.SMALL_BOLD, colour, MIDDLE)

    def meter(self, area: Rect, share: float, colour: Colour) -> None:
        self.canvas.box(area, theme.RAISED)
        if share > 0:
            width = max(area.width * min(share, 1), area.height)
            self.canvas.box(area._replace(width=width), colour)

    def paragraph(
        self,
        text: str,
        area: Rect,
        style: Style = theme.SMALL,
        colour: Colour = theme.MUTED,
        align: float = LEFT,
    ) -> Rect:
        """Wrapped from the top of the area. Returns the room left under it."""
        for line in self.canvas.wrap(text, style, area.width):
            row, area = area.cut_top(style.height * theme.LINE_SPACING, gap=0)
            self.canvas.text(line, row, style, colour, align)
        return area

    def _under_pointer(self) -> _Hotspot | None:
        for hotspot in reversed(self._hotspots):
            if self.pointer and hotspot.area and hotspot.area.holds(self.pointer):
                return hotspot
        return None

    def _trigger(self, hotspot: _Hotspot | None) -> None:
        if hotspot and hotspot.why_not:
            self.notify(hotspot.why_not)
        elif hotspot and hotspot.action:
            self.notice = ""
            hotspot.action()

    def _tooltip(self, about: Rect, hotspot: _Hotspot) -> None:
        parts = ((hotspot.tip, theme.TEXT), (hotspot.why_not, theme.DANGER))
        lines = [
            (line, colour)
            for text, colour in parts
            if text
            for line in self.canvas.wrap(text, theme.SMALL, _TIP_WIDTH)
        ]
        if not lines:
            return
        longest = max(self.canvas.width_of(line, theme.SMALL) for line, _ in lines)
        width = min(longest, _TIP_WIDTH) + 2 * theme.PADDING
        height = len(lines) * theme.SMALL.height * theme.LINE_SPACING + 2 * theme.GAP
        left = min(max(about.x - width / 2, theme.GAP), WHOLE.right - theme.GAP - width)
        below = about.y < WHOLE.y
        top = about.bottom + theme.GAP if below else about.top - theme.GAP - height
        area = Rect(left, top, width, height)
        self.canvas.box(area.inset(-1), theme.LINE)
        self.canvas.box(area, theme.NIGHT)
        rows = area.inset(theme.PADDING, theme.GAP).rows(len(lines), gap=0)
        for (line, colour), row in zip(lines, rows, strict=True):
            self.canvas.text(line, row, theme.SMALL, colour)
