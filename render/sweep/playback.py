"""Plays a settlement a step at a time, with a number that floats up from whoever it befalls."""

from collections import deque
from typing import NamedTuple

from components.sweep.fight import HERO
from components.sweep.log import Deed, Segment, Step
from config.engine.player.figures import figure
from config.engine.player.settings import SETTINGS
from config.engine.player.words import words
from config.schemas import Config
from render.api import MIDDLE, Canvas, Colour, Particles, Point, Rect, theme
from render.engine.drawing.theme import Style
from render.run import frame
from render.sweep import layout
from render.sweep.fighters import CHARGES, foe_places
from render.sweep.standing import Standing
from render.sweep.wording import is_blow, step_name

_STEP_SECONDS, _FLOAT_SECONDS = 0.42, 1.2
_MOST_FLOATING = 12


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
        self._latest = standing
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
            quiet = step.deed in (Deed.BANK, Deed.EXPIRE)
            self._next_at = self.sparks.now + _STEP_SECONDS * (not quiet)
        elif self.sparks.now >= self._next_at:
            self.end()

    def announce(
        self, text: str, at: Point, colour: Colour, style: Style = theme.BODY_BOLD
    ) -> None:
        """Those that start near each other wait their turn."""
        x, y = at
        near = (f for f in self._floaters if abs(f.at[0] - x) < 130 and abs(f.at[1] - y) < 30)
        born = max((each.born + 0.4 for each in near), default=0.0)
        self._floaters.append(_Floater(text, at, colour, style, max(born, self.sparks.now)))

    def draw(self, canvas: Canvas) -> None:
        self.sparks.draw(canvas)
        for text, (x, y), colour, style, born in self._floaters:
            if 0 <= (age := (self.sparks.now - born) / _FLOAT_SECONDS) < 1:
                alpha = min(2.5 - 2.5 * age, 1)
                rise = 80 * (0.5 if SETTINGS.reduced_motion else age) * (1 if y > 80 else -1)
                width = canvas.width_of(text, style) + 18
                area = Rect.around(x, y - rise, width, style.height + 10)
                canvas.box(area, theme.faded(theme.NIGHT, 0.8 * alpha), corner=area.height / 2)
                canvas.text(text, area, style, theme.faded(colour, alpha), MIDDLE)

    def _catch_up(self) -> None:
        self.waiting.clear()
        self.shown = self._latest

    def _play(self, step: Step) -> None:
        shown, at = self.shown, self._place(step.who)
        (shown.hero if step.who == HERO else shown.foes[step.who]).hp = step.hp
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
        elif step.deed is Deed.FALL:
            self.sparks.brush.shape(*at, 50, theme.WHITE, fill=0.3, stroke=2)
            self.sparks.release(0.5, growth=3)
        elif is_blow(step) and step.amount:
            colour = theme.DANGER if step.who == HERO else CHARGES.get(step.deed, theme.WHITE)
            self.announce(f"–{figure(step.amount)}", at, colour)
            self.sparks.brush.shape(*self._place(step.by), 12, colour, glow=12)
            self.sparks.release(0.16, to=at, ease=1, fade=0.2)

    def _place(self, who: int) -> Point:
        if who == HERO:
            return frame.HEALTH.x, frame.HEALTH.y + 14
        card = foe_places(len(self.shown.foes))[who]
        return card.x, card.top + 112
