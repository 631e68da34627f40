"""Widgets that are declared afresh each frame, so they can never show or act on stale state."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

import arcade

from render import theme
from render.canvas import LEFT, MIDDLE, WHOLE, Canvas
from render.rect import Point, Rect
from render.sound.speaker import SPEAKER
from render.theme import Colour, Style
from render.tooltip import tooltip

Action = Callable[[], object]

ENTER_KEYS = (arcade.key.ENTER, arcade.key.NUM_ENTER)

ARROWS = {
    arcade.key.RIGHT: (1, 0),
    arcade.key.DOWN: (0, 1),
    arcade.key.LEFT: (-1, 0),
    arcade.key.UP: (0, -1),
}
BACK_KEYS = (arcade.key.ESCAPE, arcade.key.BACKSPACE)
"""A right click comes as a backspace."""
ZOOM_KEYS = (
    (arcade.key.PLUS, arcade.key.EQUAL, arcade.key.NUM_ADD),
    (arcade.key.MINUS, arcade.key.NUM_SUBTRACT),
)
"""In and out. The wheel comes as these."""
NUMBER_KEYS = [
    (getattr(arcade.key, f"KEY_{digit}"), getattr(arcade.key, f"NUM_{digit}"))
    for digit in range(1, 10)
]

_LEAST_DRAG = 8
_TIP_DELAY_SECONDS = 0.35
_NOTICE_SECONDS = 2.5


class Look(Enum):
    PLAIN = auto()
    OUTLINED = auto()
    """For one that lies on a card of its own colour."""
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
    drop: Action | None

    @property
    def answers(self) -> bool:
        return bool(self.action or self.why_not)


class Ui:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.pointer: Point | None = None
        self.notice = ""
        """Why the last input did nothing, for a few seconds."""
        self._notice_seconds = self._hover_seconds = 0.0
        self._hotspots: list[_Hotspot] = []
        self._hovered: Rect | None = None
        self._armed: Rect | None = None
        """What a click would set off."""
        self._focus: Rect | None = None
        """What the arrow keys last went to. The pointer is then on it too."""
        self._pressed_at: Point | None = None
        self.dragging = False

    def update(self, seconds: float) -> None:
        self._hover_seconds += seconds
        self._notice_seconds -= seconds
        if self._notice_seconds <= 0:
            self.notice = ""

    def notify(self, text: str) -> None:
        self.notice, self._notice_seconds = text, _NOTICE_SECONDS
        SPEAKER.play("refusal")

    def compose(self, *layers: Callable[["Ui"], None]) -> None:
        self._hotspots.clear()
        for layer in layers:
            layer(self)
        if self._focus and any(each.area == self._focus for each in self._hotspots):
            self.canvas.box(self._focus.inset(-3), theme.WHITE, fill=0, stroke=2)
        else:
            self._focus = None
        armed = self._under_pointer(lambda each: each.answers)
        self._armed = armed.area if armed else None
        hotspot = self._under_pointer(lambda each: each.answers or each.tip)
        if (area := hotspot.area if hotspot else None) != self._hovered:
            self._hovered, self._hover_seconds = area, 0.0
        if hotspot and area and self._hover_seconds >= _TIP_DELAY_SECONDS and not self.dragging:
            tooltip(self.canvas, area, hotspot.tip, hotspot.why_not)

    def point_at(self, point: Point | None) -> None:
        self.pointer, self._focus = point, None
        if point and self._pressed_at:
            self.dragging |= math.dist(point, self._pressed_at) > _LEAST_DRAG

    def click(self) -> None:
        self._pressed_at = self.pointer
        self._trigger(self._under_pointer(lambda each: each.answers))

    def release(self) -> None:
        target = self._under_pointer(lambda each: each.drop) if self.dragging else None
        self._pressed_at, self.dragging = None, False
        if target and target.drop:
            target.drop()

    def press(self, key: int) -> None:
        """Arrows that no hotspot claims move the focus, and Enter then sets off what has it."""
        claimed = next((each for each in reversed(self._hotspots) if key in each.keys), None)
        if key in ENTER_KEYS and self._focus:
            focused = (each for each in self._hotspots if each.area == self._focus and each.answers)
            self._trigger(next(focused, None))
        elif key in ARROWS and not claimed:
            self._move_focus(*ARROWS[key])
        else:
            self._trigger(claimed)

    def hotspot(
        self,
        area: Rect | None,
        action: Action | None = None,
        *,
        keys: tuple[int, ...] = (),
        tip: str = "",
        why_not: str | None = None,
        drop: Action | None = None,
    ) -> bool:
        """Make an area, or only some keys, respond. Returns whether a click would set it off."""
        self._hotspots.append(_Hotspot(area, action, keys, tip, why_not, drop))
        return area is not None and area == self._armed

    def panel(self, area: Rect) -> Rect:
        """Returns the room inside it."""
        self.canvas.box(area, theme.PANEL)
        return area.inset(theme.PADDING)

    def cover(self) -> None:
        """Nothing declared so far responds."""
        self._hotspots.clear()

    def dialog(self, width: float, height: float) -> Rect:
        """A panel over a veil, under which nothing responds."""
        self.cover()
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
        if look is Look.OUTLINED:
            self.canvas.box(area, theme.LINE if why_not else theme.MUTED, fill=0.08, stroke=1)
        if look is Look.CHOSEN:
            self.canvas.box(area, theme.ACCENT, fill=0.1, stroke=1.5)
            colour = theme.ACCENT
        style = theme.TITLE if area.height > 2 * theme.BUTTON_HEIGHT else theme.SMALL_BOLD
        self.canvas.text(label, area.inset(4), style, colour, MIDDLE)

    def meter(self, area: Rect, share: float, colour: Colour) -> None:
        self.canvas.box(area, theme.faded(theme.LINE, 0.5))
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
        """Wrapped from the top of the area, and cut short at its foot. Returns the room left."""
        step = style.height * theme.LINE_SPACING
        lines, room = self.canvas.wrap(text, style, area.width), int((area.height + 4) / step)
        if 0 < room < len(lines):
            lines[room - 1] = (" " * lines[room][:1].isascii()).join(lines[room - 1 :])
        for line in lines[: max(room, 0)]:
            row, area = area.cut_top(step, gap=0)
            self.canvas.text(line, row, style, colour, align)
        return area

    def hint(self, area: Rect, text: str) -> None:
        """What to do next, unless the last input was refused."""
        text, colour = (self.notice, theme.DANGER) if self.notice else (text, theme.MUTED)
        self.canvas.text(text, area, theme.SMALL, colour, MIDDLE)

    def _under_pointer(self, wanted: Callable[[_Hotspot], object]) -> _Hotspot | None:
        for hotspot in filter(wanted, reversed(self._hotspots)):
            if self.pointer and hotspot.area and hotspot.area.holds(self.pointer):
                return hotspot
        return None

    def _move_focus(self, dx: int, dy: int) -> None:
        """To the nearest that way, preferring those straight ahead."""
        start = self._focus or WHOLE
        costs = {}
        for each in self._hotspots:
            tall = each.area and each.area.height > theme.BUTTON_HEIGHT
            if each.area and (each.answers or (each.tip and tall)):
                x, y = each.area.x - start.x, each.area.y - start.y
                ahead, aside = x * dx + y * dy, abs(x * dy + y * dx)
                if ahead > 1 or not self._focus:
                    costs[each.area] = ahead <= 1, abs(ahead) + 2 * aside
        if costs:
            self._focus = min(costs, key=costs.__getitem__)
            self.pointer = self._focus.left + 1, self._focus.y

    def _trigger(self, hotspot: _Hotspot | None) -> None:
        if hotspot and hotspot.why_not:
            self.notify(hotspot.why_not)
        elif hotspot and hotspot.action:
            self.notice = ""
            SPEAKER.play("click")
            hotspot.action()
