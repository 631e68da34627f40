"""Keeps input that was meant for one screen from reaching the next.

As it is composed, a screen declares its scenes: values that say what is on show. When they
change, the rest of a double click or of a run of presses is dropped. Nothing is ever dropped
while they stay the same.
"""

import math
from collections import deque
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from render.engine.clock import LONGEST_FRAME_SECONDS
from render.engine.drawing.rect import Point

RUN_SECONDS = 0.45
"""Presses that are closer together than this form a run, as those of a double click do."""
REACTION_SECONDS = 0.25
"""No press that comes sooner than this after a sudden scene can be an answer to it."""
_SAME_PLACE = 24
_MOST_REMEMBERED = 8


class Press(NamedTuple):
    key: int
    """The key, or the mouse's button."""
    at: Point | None = None
    """Where the pointer was, for a click."""

    def repeats(self, other: "Press") -> bool:
        if self.at and other.at:
            return self.key == other.key and math.dist(self.at, other.at) <= _SAME_PLACE
        return self == other


class Gate:
    def __init__(self) -> None:
        self.scenes: frozenset[Hashable] = frozenset()
        self._run: deque[Press] = deque(maxlen=_MOST_REMEMBERED)
        self._meant_for: frozenset[Hashable] | None = None
        """The scenes that the run of presses began on."""
        self._run_seconds = self._reaction_seconds = 0.0

    def update(self, seconds: float) -> None:
        """A stall counts for little, because the rest of a double click waits behind it."""
        seconds = min(seconds, LONGEST_FRAME_SECONDS)
        self._reaction_seconds -= seconds
        self._run_seconds -= seconds
        if self._run_seconds <= 0:
            self._run.clear()
            self._meant_for = None

    def show(self, scenes: Mapping[Hashable, bool]) -> None:
        """Take the scenes of a frame, each with whether it comes suddenly."""
        if scenes.keys() == self.scenes:
            return
        if any(sudden and scene not in self.scenes for scene, sudden in scenes.items()):
            self._reaction_seconds = REACTION_SECONDS
        elif self._meant_for == self.scenes:
            # The player asked for this change, so only the press that did it is suspect.
            self._run = deque([self._run[-1]], _MOST_REMEMBERED)
        self.scenes = frozenset(scenes)

    def admits(self, press: Press) -> bool:
        """Note a press, and say whether it is meant for the screen that is showing."""
        is_new_here = self._meant_for != self.scenes
        stray = is_new_here and (self._reaction_seconds > 0 or any(map(press.repeats, self._run)))
        if is_new_here and not stray:
            self._run.clear()
            self._meant_for = self.scenes
        self._run.append(press)
        self._run_seconds = RUN_SECONDS
        return not stray
