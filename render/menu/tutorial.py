"""A coach over an ordinary run, who waits at each step until the player has done it."""

from functools import partial
from typing import NamedTuple

from arcade import key

from config.engine.player.words import words
from config.schemas import Config
from config.schemas.run.modes import NodeKind
from ecs.running.journal import Sent
from ecs.session import Session
from render.defense import layout as battle
from render.dice import layout as dice
from render.engine.drawing import theme
from render.engine.drawing.rect import Rect
from render.engine.widgets.ui import Look, Ui
from render.run import frame
from render.sweep import layout as fight
from systems.defense.towers.building import PlaceTower, UpgradeTower
from systems.defense.waves.calling import CallWave
from systems.dice.harbour import Build
from systems.dice.roll.throwing import Roll
from systems.run.nodes import EnterNode
from systems.sweep.board.digging import Dig
from systems.sweep.board.flags import Flag
from systems.sweep.combat.settlement import EndRound


class Lesson(NamedTuple):
    name: str
    lit: Rect
    until: type | None = None
    """The command that ends it. With none, a button does."""


COURSES = {
    "defense": (
        Lesson("enter", frame.MAIN_BUTTON, EnterNode),
        Lesson("place", battle.CARDS, PlaceTower),
        Lesson("call", battle.WAVE_BAR, CallWave),
        Lesson("upgrade", battle.INSPECTOR, UpgradeTower),
        Lesson("hold", battle.HEALTH.inset(-6, 0)),
    ),
    "sweep": (
        Lesson("enter", frame.MAIN_BUTTON, EnterNode),
        Lesson("dig", fight.BOARD_PANEL, Dig),
        Lesson("flag", fight.BOARD_PANEL, Flag),
        Lesson("end", fight.BUTTONS, EndRound),
        Lesson("foes", fight.FOES),
    ),
    "dice": (
        Lesson("enter", frame.MAIN_BUTTON, EnterNode),
        Lesson("roll", dice.CONTROLS, Roll),
        Lesson("explain", dice.SIDE),
        Lesson("build", dice.CARDS, Build),
        Lesson("lucky", dice.METER),
    ),
}
_ON_THE_MAP = Rect(frame.MAIN_BUTTON.right - 520, frame.MAIN_BUTTON.top - 116, 520, 96)
_PLACES = {
    "defense": battle.CARDS._replace(top=battle.CARDS.top + 122, height=124),
    "sweep": fight.LOG,
    "dice": Rect(28, 76, 520, 96),
}


def mode_for(config: Config, game: str) -> str | None:
    """The first that begins with that game."""
    begins = {"defense": NodeKind.BATTLE, "sweep": NodeKind.DELVE, "dice": NodeKind.HARBOUR}[game]
    return next((name for name, mode in config.modes.items() if mode.nodes[0] is begins), None)


class Coach:
    def __init__(self, session: Session[Config], game: str) -> None:
        self._session, self._game = session, game
        self._lessons = list(COURSES[game])

    def compose(self, ui: Ui) -> None:
        session = self._session
        sent = {entry.command for entry in session.journal if isinstance(entry, Sent)}
        left = [
            e for e in self._lessons if not (e.until and session.catalog.name_of(e.until) in sent)
        ]
        if not left or (left[0].name != "enter" and session.world.game != self._game):
            return
        lesson, count = left[0], len(COURSES[self._game])
        ui.scene("lesson", lesson.name)
        on_the_map = lesson.name == "enter" and self._game != "dice"
        area = _ON_THE_MAP if on_the_map else _PLACES[self._game]
        ui.canvas.box(lesson.lit.inset(-3), theme.ENERGY, fill=0, stroke=2, glow=10)
        ui.hotspot(area, lambda: None)
        ui.canvas.box(area, theme.NIGHT)
        ui.canvas.box(area, theme.ENERGY, fill=0.05, stroke=1.5)
        foot, text = area.inset(12, 8).cut_bottom(28, gap=0)
        ui.paragraph(words(f"{self._game}_lesson.{lesson.name}"), text, colour=theme.TEXT)
        step = words("tutorial.step", step=COURSES[self._game].index(lesson) + 1, steps=count)
        ui.canvas.text(step, foot, theme.SMALL, theme.ENERGY)
        if lesson.until or len(left) > 1:
            skip, foot = foot.cut_right(170)
            ui.button(skip, words("tutorial.skip"), self._lessons.clear, keys=(key.F1,))
        if not lesson.until:
            ui.button(
                foot.cut_right(130)[0],
                words("tutorial.next"),
                partial(self._lessons.remove, lesson),
                keys=(key.TAB,),
                look=Look.MAIN,
            )
