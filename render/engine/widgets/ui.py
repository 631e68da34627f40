"""Widgets that are declared afresh each frame, so they can never show or act on stale state."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import arcade
import numpy as np
from numpy.typing import NDArray

from config.engine.player.settings import SETTINGS
from render.engine import sound
from render.engine.drawing import theme
from render.engine.drawing.canvas import LEFT, MIDDLE, WHOLE, Canvas
from render.engine.drawing.rect import Point, Rect
from render.engine.drawing.theme import Colour, Style
from render.engine.widgets.focus import Board, Focus, Step
from render.engine.widgets.gate import Gate, Press
from render.engine.widgets.held import HeldKeys
from render.engine.widgets.keys import ARROWS, ENTER_KEYS, LEFT_BUTTON, MIDDLE_CLICK
from render.engine.widgets.tooltip import tooltip

Action = Callable[[], object]

_KEY_OF_BUTTON = {
    arcade.MOUSE_BUTTON_RIGHT: arcade.key.BACKSPACE,
    arcade.MOUSE_BUTTON_MIDDLE: MIDDLE_CLICK,
}
_LEAST_DRAG = 8
_TIP_DELAY_SECONDS = 0.35
_NOTICE_SECONDS = 2.5


class Look(Enum):
    PLAIN = auto()
    OUTLINED = auto()
    """For a button that lies on a card of its own colour."""
    CHOSEN = auto()
    MAIN = auto()
    """The one thing that the screen suggests."""


@dataclass(frozen=True, slots=True)
class _Hotspot:
    area: Rect | None
    action: Action | None
    keys: Sequence[int]
    tip: str
    why_not: str | None
    drop: Action | None
    cell: object
    drags: bool
    on_press: bool
    spares: Rect | None

    @property
    def answers(self) -> bool:
        return bool(self.action or self.why_not)

    @property
    def takes_focus(self) -> bool:
        """The arrow keys pass over a mere tooltip, unless it is taller than a button."""
        is_tall = self.area and self.area.height > theme.BUTTON_HEIGHT
        return self.answers or bool(self.tip and is_tall)


class _Click(NamedTuple):
    """A click that has begun, and waits for its button's release."""

    at: Point
    hotspot: _Hotspot | None
    key: int | None
    """The key that it stands for, or None for a plain left click."""


class _Memo(NamedTuple):
    """What some widgets drew and declared, and all that it depended on."""

    key: object
    rows: NDArray[np.float32]
    hotspots: list[_Hotspot]
    scenes: dict[Hashable, bool]


def _aim(hotspot: _Hotspot | None) -> object:
    return hotspot and (hotspot.area, hotspot.cell)


class Ui:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.pointer: Point | None = None
        self.notice = ""
        """Why the last input did nothing, for a few seconds."""
        self._notice_colour = theme.DANGER
        self._notice_seconds = self._hover_seconds = 0.0
        self._hotspots: list[_Hotspot] = []
        self._hovered: Rect | None = None
        self._armed: Rect | None = None
        """What a click would set off."""
        self._focus = Focus()
        self._clicks: dict[int, _Click] = {}
        """The clicks that have begun, by their mouse button."""
        self.dragging = False
        self.gate = Gate()
        self._scenes: dict[Hashable, bool] = {}
        self.memos: dict[str, _Memo] = {}
        self.held = HeldKeys()
        self.under_note: Rect | None = None
        """What a note asked for in the last frame. A panel there can make room: see `note.py`."""
        self.note_wants: Rect | None = None

    def is_held(self, *keys: int) -> bool:
        """Whether any of these keys is down."""
        return any(each in self.held for each in keys)

    @property
    def is_pointer_down(self) -> bool:
        return self.is_held(LEFT_BUTTON)

    def steering(self, start: Point | None = None) -> tuple[int, int]:
        """Across and down, each -1, 0 or 1: the held arrows, or the keys where WASD usually are.

        With a `start`, holding the pointer down steers from there towards it.
        """
        return self.held.steering(start, self.pointer)

    def update(self, seconds: float) -> None:
        """Move the timers on. Call it at the end of each frame."""
        self.held.end_frame()
        self.gate.update(seconds)
        self._hover_seconds += seconds
        self._notice_seconds -= seconds
        if self._notice_seconds <= 0:
            self.notice = ""

    def notify(self, text: str) -> None:
        self.notice, self._notice_seconds = text, _NOTICE_SECONDS
        self._notice_colour = theme.DANGER
        sound.play(sound.REFUSAL)

    def inform(self, text: str) -> None:
        """As `notify`, for news that is no refusal. It stays longer, and makes no sound."""
        self.notice, self._notice_seconds = text, 2 * _NOTICE_SECONDS
        self._notice_colour = theme.GOLD

    def compose(self, *layers: Callable[["Ui"], None]) -> None:
        self.cover()
        self._scenes.clear()
        self.under_note, self.note_wants = self.note_wants, None
        for layer in layers:
            layer(self)
        if self._scenes.keys() != self.gate.scenes:
            self.cancel_clicks()
        self.gate.show(self._scenes)
        if (focus := self._focus.area) and any(each.area == focus for each in self._hotspots):
            self.canvas.box(focus.inset(-3), theme.WHITE, fill=0, stroke=2)
        else:
            self._focus.area = None
        armed = self._under_pointer(lambda each: each.answers)
        self._armed = armed.area if armed else None
        hotspot = self._under_pointer(lambda each: each.answers or each.tip)
        if (area := hotspot.area if hotspot else None) != self._hovered:
            self._hovered, self._hover_seconds = area, 0.0
        if hotspot and area and self._hover_seconds >= _TIP_DELAY_SECONDS and not self.dragging:
            tooltip(self.canvas, area, hotspot.tip, hotspot.why_not, hotspot.spares)

    def point_at(self, point: Point | None) -> None:
        self.pointer, self._focus.area = point, None
        click = self._clicks.get(arcade.MOUSE_BUTTON_LEFT)
        drags = click and not click.key and click.hotspot and click.hotspot.drags
        if click and drags and point and not self.dragging:
            self.dragging = math.dist(point, click.at) > _LEAST_DRAG
            self._trigger(click.hotspot if self.dragging else None)

    def button_down(self, button: int, acts_as: int) -> None:
        """A button of the mouse may act as another, as in a Ctrl-click."""
        key = _KEY_OF_BUTTON.get(acts_as)
        if acts_as == arcade.MOUSE_BUTTON_LEFT:
            self.held.hold(LEFT_BUTTON)
        is_known = key or acts_as == arcade.MOUSE_BUTTON_LEFT
        if is_known and self.pointer and self.gate.admits(Press(acts_as, self.pointer)):
            hotspot = self._under_pointer(lambda each: each.answers)
            if hotspot and hotspot.on_press and not key:
                self._trigger(hotspot)
            else:
                self._clicks[button] = _Click(self.pointer, hotspot, key)

    def button_up(self, button: int) -> None:
        if button == arcade.MOUSE_BUTTON_LEFT:
            self.held.release(LEFT_BUTTON)
        if not (click := self._clicks.pop(button, None)):
            return
        if self.dragging and not click.key:
            self.dragging = False
            if (target := self._under_pointer(lambda each: each.drop)) and target.drop:
                target.drop()
        elif _aim(hotspot := self._under_pointer(lambda each: each.answers)) == _aim(click.hotspot):
            self._trigger(self._claimant(click.key) if click.key else hotspot)

    def cancel_clicks(self) -> None:
        """The buttons that are down will do nothing when they are released."""
        self._clicks.clear()
        self.dragging = False

    def press(self, key: int) -> None:
        """Arrows that no hotspot claims move the focus, and Enter then sets off what has it."""
        if not self.gate.admits(Press(key)):
            return
        claimed, focus = self._claimant(key), self._focus.area
        if key in ENTER_KEYS and focus:
            focused = (each for each in self._hotspots if each.area == focus and each.answers)
            self._trigger(next(focused, None))
        elif key in ARROWS and not claimed:
            stops = [each.area for each in self._hotspots if each.area and each.takes_focus]
            self.pointer = self._focus.follow(ARROWS[key], stops, self.pointer)
        else:
            self._trigger(claimed)

    def hotspot(
        self,
        area: Rect | None,
        action: Action | None = None,
        *,
        keys: Sequence[int] = (),
        tip: str = "",
        why_not: str | None = None,
        drop: Action | None = None,
        cell: object = None,
        drags: bool = False,
        on_press: bool = False,
        spares: Rect | None = None,
    ) -> bool:
        """Make an area, or only some keys, respond. Returns whether a click would set it off.

        A click acts when it is released over the area in which it began. On a board, pass the
        `cell` under the pointer, and that must be the same too. A hotspot that `drags` also acts
        when a drag begins on it, and the drag ends in the `drop` of another. Only a test of
        timing acts `on_press`. The tooltip keeps to the side of an area that it `spares`.
        """
        self._hotspots.append(
            _Hotspot(area, action, keys, tip, why_not, drop, cell, drags, on_press, spares)
        )
        return area is not None and area == self._armed

    def areas(self, *, answering: bool) -> list[Rect]:
        """The areas of the hotspots so far that answer a click, or of those that do not."""
        return [each.area for each in self._hotspots if each.area and each.answers == answering]

    def board(self, area: Rect, move_cursor: Callable[[Step], bool]) -> None:
        """Give the arrows to the cursor of a board, whose area must be a hotspot too.

        `move_cursor` takes a step, and returns whether there was a cell that way. Past the right
        edge, the arrows go on to the buttons beside the board, and they can come back.
        """

        def move(step: Step) -> bool:
            if has_moved := move_cursor(step):
                self._acknowledge()
            return has_moved

        self._focus.board = Board(area, move)

    def scene(self, *names: Hashable, sudden: bool = False, alone: bool = False) -> None:
        """Say what is on show, so that input meant for what was there before is dropped.

        A `sudden` scene is one that may come while the player is busy with something else, so
        for a moment it takes no input at all. With `alone`, it replaces those declared so far.
        """
        if alone:
            self._scenes.clear()
        self._scenes[names] = sudden

    def reuse(self, name: str, key: object, compose: Action) -> None:
        """Compose some widgets, or repeat them from an earlier frame if `key` is still equal.

        The key must hold everything that they show or act on, except the language and the pointer.
        """
        key, canvas = (key, self._armed, self.canvas.edition, SETTINGS.language), self.canvas
        if (memo := self.memos.get(name)) and memo.key == key:
            canvas.extend(len(memo.rows))[:] = memo.rows
            self._hotspots += memo.hotspots
            self._scenes |= memo.scenes
            return
        first_row, first_hotspot, earlier = canvas.count, len(self._hotspots), set(self._scenes)
        compose()
        scenes = {names: sudden for names, sudden in self._scenes.items() if names not in earlier}
        rows, hotspots = canvas.rows[first_row:].copy(), self._hotspots[first_hotspot:]
        self.memos[name] = _Memo(key, rows, hotspots, scenes)

    def panel(self, area: Rect) -> Rect:
        """Draw a panel, and return the room inside it."""
        self.canvas.box(area, theme.PANEL)
        return area.inset(theme.PADDING)

    def cover(self) -> None:
        """Stop everything that has been declared so far from responding."""
        self._hotspots.clear()
        self._focus.board = None

    def dialog(self, width: float, height: float, veil: float = 0.72) -> Rect:
        """Draw a panel over a veil, under which nothing responds. Return the room inside it."""
        self.cover()
        self.scene("dialog", width, height)
        self.canvas.box(WHOLE, theme.faded(theme.NIGHT, veil), corner=0)
        area = Rect.around(WHOLE.x, WHOLE.y, width, height)
        self.canvas.box(area.inset(-1), theme.LINE, glow=24)
        return self.panel(area).inset(theme.PADDING)

    def button(
        self,
        area: Rect,
        label: str,
        action: Action,
        *,
        keys: Sequence[int] = (),
        tip: str = "",
        why_not: str | None = None,
        look: Look = Look.PLAIN,
        on_press: bool = False,
    ) -> None:
        """Draw a button. With a `why_not` it is disabled, and says why when hovered or pressed."""
        armed = self.hotspot(area, action, keys=keys, tip=tip, why_not=why_not, on_press=on_press)
        hovered = armed and not why_not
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
        """Draw wrapped text from the area's top, cut short at its foot. Return the room left."""
        step = style.height * theme.LINE_SPACING
        lines, room = self.canvas.wrap(text, style, area.width), int((area.height + 4) / step)
        if 0 < room < len(lines):
            lines[room - 1] = (" " * lines[room][:1].isascii()).join(lines[room - 1 :])
        for line in lines[: max(room, 0)]:
            row, area = area.cut_top(step, gap=0)
            self.canvas.text(line, row, style, colour, align)
        return area

    def hint(self, area: Rect, text: str) -> None:
        """Draw a line that says what to do next. Any notice shows in its place."""
        text, colour = (self.notice, self._notice_colour) if self.notice else (text, theme.MUTED)
        self.canvas.text(text, area, theme.SMALL, colour, MIDDLE)

    def _claimant(self, key: int) -> _Hotspot | None:
        return next((each for each in reversed(self._hotspots) if key in each.keys), None)

    def _under_pointer(self, wanted: Callable[[_Hotspot], object]) -> _Hotspot | None:
        for hotspot in filter(wanted, reversed(self._hotspots)):
            if self.pointer and hotspot.area and hotspot.area.holds(self.pointer):
                return hotspot
        return None

    def _acknowledge(self) -> None:
        self.notice = ""
        sound.play(sound.CLICK)

    def _trigger(self, hotspot: _Hotspot | None) -> None:
        if hotspot and hotspot.why_not:
            self.notify(hotspot.why_not)
        elif hotspot and hotspot.action:
            self._acknowledge()
            hotspot.action()
