"""Tips: each new thing is explained once, when the player first meets it.

A tip never pauses play, covers nothing that can be clicked, and goes away by itself. The profile
remembers which have been read. Whoever only watches, or has no profile, gets none.
"""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from components.run.progress import Run
from ecs.errors import FileError
from ecs.storage.home import Home
from render.api import RIGHT, SETTINGS, Look, Rect, Screen, Ui, key, theme, words
from render.engine.widgets.note import Note
from render.run.games import Card, Topic, spare_panel
from render.run.seat import Seat
from render.run.topics import topics_in_sight
from systems.run.stages import stage_of

_PAUSE_SECONDS = 1.0
"""The wait before a screen's first tip, and between two tips."""
_LOOK_SECONDS = 0.25
"""How often the screen is searched for something new to explain."""
_GLANCE_SECONDS = 4.0
"""A tip whose screen has gone sooner than this will be shown again."""
_BYTES_A_SECOND = 16
"""A slow reader's pace. A Chinese character takes three bytes, and about that much longer."""


@dataclass(slots=True)
class _Tip:
    topic: Topic
    note: Note = field(default_factory=lambda: Note(can_wait=True))
    seconds: float = 0
    """How long it has been on screen."""
    is_pointed_at: bool = False
    cards: dict[str, Card] = field(default_factory=dict)
    """Its card in each language that it has been shown in."""

    @property
    def card(self) -> Card:
        if SETTINGS.language not in self.cards:
            self.cards[SETTINGS.language] = self.topic.card()
        return self.cards[SETTINGS.language]

    @property
    def share_left(self) -> float:
        return 1 - self.seconds / (_GLANCE_SECONDS + len(self.card.text.encode()) / _BYTES_A_SECOND)


class Tips:
    def __init__(self, home: Home | None) -> None:
        self._home = home
        self._read: set[str] = set()
        """The topics that have been read in this window, which the profile may not have yet."""
        self._tip: _Tip | None = None
        self._scene: Hashable = None
        self._seconds_to_look = _PAUSE_SECONDS

    def update(self, screen: Screen[Any], seconds: float) -> None:
        if not self._is_wanted(screen):
            return
        if (scene := _scene_of(screen)) != self._scene:
            self._scene = scene
            self._close(is_read=bool(self._tip and self._tip.seconds >= _GLANCE_SECONDS))
            self.keep()  # only now, since writing could stall a battle
        self._seconds_to_look -= seconds
        if tip := self._tip:
            tip.seconds += min(seconds, 1) * bool(tip.note.area and not tip.is_pointed_at)
            if tip.share_left <= 0:
                self._close()
        elif self._home and self._seconds_to_look <= 0 and not screen.busy:
            self._seconds_to_look, known = _LOOK_SECONDS, self._read.union(self._home.profile.met)
            topics = topics_in_sight(Seat(screen.session, watching=False))
            self._tip = next((_Tip(each) for each in topics if each.name not in known), None)

    def compose(self, ui: Ui, screen: Screen[Any]) -> None:
        tip = self._tip
        if not (tip and self._is_wanted(screen) and _scene_of(screen) == self._scene):
            return
        canvas, (name, _, text) = ui.canvas, tip.card.text.partition("\n")
        if not (area := tip.note.compose(ui, text, 56, spare_panel(screen.world))):
            return
        in_full = tip.card.text * tip.note.is_cut_short
        tip.is_pointed_at = ui.hotspot(tip.note.area, self._close, keys=(key.F1,), tip=in_full)
        head, area = area.cut_top(42, gap=6)
        icon, head = head.cut_left(42)
        tip.card.picture(canvas, icon.inset(2))
        sort, title = head.cut_top(18, gap=0)
        heading = words(f"tip.{tip.topic.name.partition('.')[0]}")
        canvas.text(heading, sort, theme.SMALL_BOLD, theme.ENERGY)
        colour = theme.TEXT if tip.is_pointed_at else theme.MUTED
        canvas.text(words("tip.close"), sort, theme.SMALL, colour, RIGHT)
        canvas.text(name, title, theme.BODY_BOLD)
        timer, area = area.cut_bottom(2, gap=4)
        ui.paragraph(text, area, colour=theme.TEXT)
        share = 1 if SETTINGS.reduced_motion else tip.share_left
        canvas.box(timer._replace(width=timer.width * share), theme.faded(theme.ENERGY, 0.5))

    def compose_reset(self, ui: Ui, area: Rect) -> None:
        """On the page of tutorials: what tips are, and a button that brings them all back."""
        count = len(self._home.profile.met) if self._home else 0
        ui.canvas.box(area, theme.FIELD)
        button, text = area.inset(12).cut_right(200)
        ui.paragraph(words("tip.about", count=count), text)
        why_not = None if count else words("tip.none_read" if self._home else "main.no_profile")
        label = words("tip.reset")
        ui.button(button, label, self.reset, keys=(key.R,), why_not=why_not, look=Look.OUTLINED)

    def keep(self) -> None:
        """Add what has been read to the profile. If that fails, those tips may come again."""
        if self._home and (unsaved := self._read - {*self._home.profile.met}):
            trouble = self._home.trouble
            with suppress(FileError), self._home.changing() as profile:
                profile.met = sorted(unsaved.union(profile.met))
            self._home.trouble = self._home.trouble or trouble  # the menu has yet to show it

    def reset(self) -> None:
        self._read.clear()
        if self._home:
            with suppress(FileError), self._home.changing() as profile:
                profile.met = []

    def _is_wanted(self, screen: Screen[Any]) -> bool:
        return bool(self._home) and not (screen.watching or SETTINGS.is_on("hide_tips"))

    def _close(self, *, is_read: bool = True) -> None:
        if self._tip and is_read:
            self._read.add(self._tip.topic.name)
        self._tip, self._seconds_to_look = None, _PAUSE_SECONDS


def _scene_of(screen: Screen[Any]) -> Hashable:
    world = screen.world
    return screen.session, stage_of(world), world.single(Run).nodes_cleared
