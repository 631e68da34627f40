"""Plays a settlement a step at a time, with a number that pops up on whoever it befalls."""

from collections import deque
from typing import NamedTuple

from components.sweep.fight import HERO
from components.sweep.log import Deed, Segment, Step
from config.schemas import Config
from render.api import (
    MIDDLE,
    SETTINGS,
    Canvas,
    Colour,
    Particles,
    Point,
    Rect,
    figure,
    theme,
    words,
)
from render.engine.drawing.theme import Style
from render.run import frame
from render.sweep import layout
from render.sweep.fighters import foe_places
from render.sweep.portraits import CHARGES
from render.sweep.standing import Standing
from render.sweep.wording import is_blow, step_name

_STEP_SECONDS, _FLOAT_SECONDS = 0.42, 1.2
_LONGEST_SECONDS = 3
"""While the steps that wait would take longer, they are hurried."""
_MOST_FLOATING, _WIDEST_ROW = 12, 180
_TURN_SECONDS = 0.4
_FLOATING = {
    Deed.SHIELD: theme.SHIELD,
    Deed.FOIL: theme.ACCENT,
    Deed.ARRIVE: theme.LIME,
    Deed.REVIVE: theme.GOLD,
    Deed.REARM: theme.CYAN,
    Deed.RAGE: theme.ORANGE,
    Deed.RUSH: theme.ENERGY,
    Deed.PROMISE: theme.ENERGY,
    Deed.DRAIN: theme.VIOLET,
    Deed.DEBT: theme.VIOLET,
    Deed.GOLD: theme.GOLD,
}
"""The steps that have a word of their own to float, and its colour."""


class _Floater(NamedTuple):
    text: str
    at: Point
    colour: Colour
    style: Style
    born: float


class Playback:
    def __init__(self, config: Config, standing: Standing) -> None:
        self._config = config
        self.shown = self._latest = standing
        self.waiting: deque[Step] = deque()
        self.sparks = Particles()
        self._floaters: deque[_Floater] = deque(maxlen=_MOST_FLOATING)
        self._next_at = 0.0
        self.endings = 0
        """How many settlements have been played out or skipped."""

    @property
    def busy(self) -> bool:
        return self.shown is not self._latest

    def take(self, steps: list[Step], standing: Standing) -> None:
        self._catch_up()
        self._latest, self.shown.kinds = standing, standing.kinds
        if any(step.segment is not Segment.ACTION for step in steps):
            self.shown.settle(steps)
            self.waiting += steps
            self._next_at = self.sparks.now
        else:
            for step in steps[-_MOST_FLOATING:]:
                self._play(step)
            self.shown = standing

    def end(self) -> None:
        self.endings += self.busy
        self._catch_up()

    def update(self, seconds: float) -> None:
        self.sparks.now += seconds
        if self.sparks.now >= self._next_at and self.waiting:
            self._play(step := self.waiting.popleft())
            is_quiet = step.deed in (Deed.BANK, Deed.EXPIRE)
            pause = min(_STEP_SECONDS, _LONGEST_SECONDS / (len(self.waiting) + 1))
            self._next_at = self.sparks.now + pause * (not is_quiet)
        elif self.sparks.now >= self._next_at:
            self.end()

    def announce(
        self, text: str, at: Point, colour: Colour, style: Style = theme.BODY_BOLD
    ) -> None:
        """Show a text at a point. Texts that start near each other join one row, in turn."""
        (x, y), born = at, self.sparks.now
        for each in self._floaters:
            is_near = abs(each.at[0] - x) < 130 and abs(each.at[1] - y) < 30
            if is_near and each.born + _FLOAT_SECONDS > self.sparks.now:
                at, born = each.at, max(born, each.born + _TURN_SECONDS)
        self._floaters.append(_Floater(text, at, colour, style, born))

    def draw(self, canvas: Canvas) -> None:
        self.sparks.draw(canvas)
        rows: dict[Point, list[_Floater]] = {}
        for each in self._floaters:
            if 0 <= self.sparks.now - each.born < _FLOAT_SECONDS:
                rows.setdefault(each.at, []).append(each)
        for at, row in rows.items():
            self._draw_row(canvas, at, row)

    def _draw_row(self, canvas: Canvas, at: Point, row: list[_Floater]) -> None:
        """Draw texts side by side. The oldest give way if the row would grow too wide."""
        widths = [canvas.width_of(each.text, each.style) + 20 for each in row]
        while len(row) > 1 and sum(widths) > _WIDEST_ROW:
            row, widths = row[1:], widths[1:]
        left = at[0] - sum(widths) / 2
        for (text, _, colour, style, born), width in zip(row, widths, strict=True):
            age = (self.sparks.now - born) / _FLOAT_SECONDS
            alpha, sunk = min(4 - 4 * age, 1), 0 if SETTINGS.reduced_motion else 10 * (1 - age) ** 6
            area = Rect.around(left + width / 2, at[1] + sunk, width - 2, style.height + 8)
            canvas.box(area, theme.faded(theme.NIGHT, 0.92 * alpha), corner=area.height / 2)
            canvas.text(text, area, style, theme.faded(colour, alpha), MIDDLE)
            left += width

    def _catch_up(self) -> None:
        self.waiting.clear()
        self.shown = self._latest

    def _play(self, step: Step) -> None:
        shown = self.shown
        shown.admit(self._latest, max(step.who, step.by))
        (shown.hero if step.who == HERO else shown.foes[step.who]).hp = step.hp
        guard, at = shown if step.who == HERO else shown.foes[step.who], self._place(step.who)
        guard.shield = max(
            guard.shield + step.amount * (step.deed is Deed.SHIELD) - step.blocked, 0
        )
        shown.banked_points += step.amount * (step.deed is Deed.BANK)
        if step.deed in (Deed.CLEAR, Deed.PERFECT):
            middle = layout.BOARD.x, layout.BOARD.y
            self.announce(words(f"banner.{step.deed}"), middle, theme.ACCENT, theme.TITLE)
        elif step.deed in (Deed.MINE, Deed.MISS):
            middle = layout.BOARD.x, layout.BOARD.top + 90
            self.announce(words(f"banner.{step.deed}"), middle, theme.DANGER, theme.TITLE)
        elif step.deed is Deed.GAIN:
            self.announce(step_name(self._config, step), at, theme.SHIELD)
        elif step.deed is Deed.HEAL and step.amount:
            self.announce(f"+{figure(step.amount)}", at, theme.HEALTH)
        elif step.deed in _FLOATING:
            text = words(f"floating.{step.deed}", amount=figure(step.amount))
            self.announce(text, at, _FLOATING[step.deed])
        elif step.deed is Deed.FALL:
            self.sparks.brush.shape(*at, 50, theme.WHITE, fill=0.3, stroke=2)
            self.sparks.release(0.5, growth=3)
        elif is_blow(step) and step.amount:
            colour = theme.DANGER if step.who == HERO else CHARGES.get(step.deed, theme.WHITE)
            if lost := step.amount - step.blocked:
                self.announce(f"–{figure(lost)}", at, colour)
            else:
                self.announce(words("floating.blocked"), at, theme.SHIELD)
            self.sparks.brush.shape(*self._place(step.by), 12, colour, glow=12)
            self.sparks.release(0.16, to=at, ease=1, fade=0.2)

    def _place(self, who: int) -> Point:
        if who == HERO:
            return frame.HEALTH.right - 100, frame.HEALTH.y
        card = foe_places(self.shown).get(who, layout.FOES)
        beside_portrait = card.height / 2 * (len(self.shown.foes) == 1)
        return card.x + beside_portrait, card.top + 96
