"""A coach over an ordinary run, who waits at each step until the player has done it."""

from functools import partial

from config.engine.player.words import words
from config.schemas import Config
from ecs.running.journal import Sent
from ecs.session import Session
from render.api import Look, Rect, Ui, key, theme
from render.run import frame
from render.run.games import Lesson, games
from systems.run.nodes import EnterNode

_ENTER = Lesson("enter", frame.MAIN_BUTTON, EnterNode)
_ON_THE_MAP = Rect(frame.MAIN_BUTTON.right - 520, frame.MAIN_BUTTON.top - 116, 520, 96)


def tutorial_modes(config: Config) -> dict[str, str]:
    """For each game that some mode begins with, the first such mode."""
    modes = {mode.nodes[0]: name for name, mode in reversed(list(config.modes.items()))}
    starts = {name: game.tutorial.first_node for name, game in games().items()}
    return {name: modes[start] for name, start in starts.items() if start in modes}


class Coach:
    def __init__(self, session: Session[Config], game: str) -> None:
        self.session, self._game = session, game
        self._tutorial = games()[game].tutorial
        self._lessons = [_ENTER, *self._tutorial.lessons]

    def compose(self, ui: Ui) -> None:
        session = self.session
        sent = {entry.command for entry in session.journal if isinstance(entry, Sent)}
        name_of = session.catalog.name_of
        left = [each for each in self._lessons if not (each.until and name_of(each.until) in sent)]
        if not left or (left[0] is not _ENTER and session.world.game != self._game):
            return
        lesson, tutorial = left[0], self._tutorial
        ui.scene("lesson", lesson.name)
        area = (tutorial.place_on_map or _ON_THE_MAP) if lesson is _ENTER else tutorial.place
        ui.canvas.box(lesson.lit.inset(-3), theme.ENERGY, fill=0, stroke=2, glow=10)
        ui.hotspot(area, lambda: None)
        ui.canvas.box(area, theme.NIGHT)
        ui.canvas.box(area, theme.ENERGY, fill=0.05, stroke=1.5)
        foot, text = area.inset(12, 8).cut_bottom(28, gap=0)
        ui.paragraph(words(f"{self._game}_lesson.{lesson.name}"), text, colour=theme.TEXT)
        course = (_ENTER, *tutorial.lessons)
        step = words("tutorial.step", step=course.index(lesson) + 1, steps=len(course))
        ui.canvas.text(step, foot, theme.SMALL, theme.ENERGY)
        if lesson.until or len(left) > 1:
            skip, foot = foot.cut_right(170)
            ui.button(skip, words("tutorial.skip"), self._lessons.clear, keys=(key.F1,))
        if not lesson.until:
            button, go_on = foot.cut_right(130)[0], partial(self._lessons.remove, lesson)
            ui.button(button, words("tutorial.next"), go_on, keys=(key.TAB,), look=Look.MAIN)
