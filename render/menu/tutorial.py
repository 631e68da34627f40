"""A tutorial is an ordinary run with a coach, who waits at each step until it has been done."""

from collections.abc import Callable
from functools import partial

from config.schemas import Config
from ecs.running.journal import Sent
from ecs.session import Session
from render.api import BACK_KEYS, MIDDLE, NUMBER_KEYS, Action, Look, Ui, key, local, theme, words
from render.engine.widgets.note import Note, above_note
from render.menu.tips import Tips
from render.run import frame
from render.run.games import Lesson, games, spare_panel
from systems.run.nodes import EnterNode

_ENTER = Lesson("enter", frame.MAIN_BUTTON, EnterNode)


def tutorials(
    ui: Ui, config: Config, tips: Tips, teach: Callable[[str, str], None], close: Action
) -> None:
    """Draw the page that offers them. `teach` takes the chosen mode and its game."""
    title, area = ui.dialog(760, 330, veil=1).cut_top(44, gap=0)
    ui.canvas.text(words("tutorial.title"), title, theme.TITLE, align=MIDDLE)
    about, area = area.cut_top(44)
    ui.paragraph(words("tutorial.about"), about, theme.BODY, theme.MUTED, MIDDLE)
    back, area = area.cut_bottom(theme.BUTTON_HEIGHT, gap=14)
    reset, area = area.cut_bottom(64, gap=16)
    tips.compose_reset(ui, reset)
    modes = tutorial_modes(config)
    places = area.centred(len(modes), 230)
    for (game, mode), place, keys in zip(modes.items(), places, NUMBER_KEYS, strict=False):
        label = local(config.modes[mode].display_name)
        ui.button(place, label, partial(teach, mode, game), keys=keys, look=Look.OUTLINED)
    ui.button(back.centred(1, 160)[0], words("menu.back"), close, keys=BACK_KEYS)


def tutorial_modes(config: Config) -> dict[str, str]:
    """For each game that some mode begins with, the first such mode."""
    modes = {mode.nodes[0]: name for name, mode in reversed(list(config.modes.items()))}
    starts = {name: game.tutorial.first_node for name, game in games().items()}
    return {name: modes[start] for name, start in starts.items() if start in modes}


class Coach:
    def __init__(self, session: Session[Config], game: str) -> None:
        self.session, self._game, self._note = session, game, Note()
        self._tutorial = games()[game].tutorial
        self._course = (_ENTER, *self._tutorial.lessons)
        self._lessons = list(self._course)
        """The lessons that have not been dismissed."""

    @property
    def lesson(self) -> Lesson | None:
        """The first lesson that is still to be done, if what it points at is on screen."""
        if not self._lessons:
            return None
        session, world = self.session, self.session.world
        sent = {entry.command for entry in session.journal if isinstance(entry, Sent)}
        name_of = session.catalog.name_of
        left = (each for each in self._lessons if not (each.until and name_of(each.until) in sent))
        lesson = next(left, None)
        is_in_view = world.game == self._game and not self._tutorial.is_interrupted(world)
        return lesson if lesson is _ENTER or is_in_view else None

    def compose(self, ui: Ui) -> None:
        if not (lesson := self.lesson):
            return
        ui.scene("lesson", lesson.name)
        text = words(f"{self._game}_lesson.{lesson.name}")
        area = self._note.compose(ui, text, 60, spare_panel(self.session.world))
        lit = above_note(ui, lesson.lit)
        ui.canvas.box(lit.inset(-3), theme.ENERGY, fill=0, stroke=2, glow=10)
        if not area:
            return
        heading, area = area.cut_top(20, gap=4)
        step = words("tutorial.step", step=self._course.index(lesson) + 1, steps=len(self._course))
        ui.canvas.text(step, heading, theme.SMALL_BOLD, theme.ENERGY)
        foot, area = area.cut_bottom(28, gap=4)
        ui.paragraph(text, area, colour=theme.TEXT)
        go_on, skip = foot.cut_right(110)
        skip = skip._replace(width=min(skip.width, 180))
        if lesson.until or lesson is not self._course[-1]:
            ui.button(skip, words("tutorial.skip"), self._lessons.clear, keys=(key.F1,))
        if not lesson.until:
            done = partial(self._lessons.remove, lesson)
            ui.button(go_on, words("tutorial.next"), done, keys=(key.TAB,), look=Look.MAIN)
