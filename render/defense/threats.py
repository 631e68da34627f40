"""The areas that abilities reach, and the warnings that their timers give."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from components.defense.abilities import Holding
from components.defense.enemies import Enemy
from components.defense.skills import Book
from components.defense.towers import Armoury, Tower
from config.engine.player.words import local, words
from config.schemas import Config
from config.schemas.run.abilities import Role
from ecs.game import TICKS_PER_SECOND
from ecs.pool import NOBODY
from ecs.world import World
from render.api import MIDDLE, Canvas, Rect, theme
from render.defense.board import Array, Board
from render.parts.symbols import colour_of, draw_icon
from systems.defense.abilities.held import Held
from systems.defense.abilities.repertoires import Repertoire, repertoires_of
from systems.defense.vocabulary.events import Timer
from systems.defense.vocabulary.targets.area import All, Enemies

_MOST_WARNINGS = 24  # of one ability; in a horde, more would hide the field
_LABEL_HEIGHT = 26


class Countdown(NamedTuple):
    ticks: int
    is_coming: bool
    """Whether its warning is showing."""
    held: Held


def whole_seconds(ticks: int) -> int:
    """Rounded up, as a countdown shows them."""
    return math.ceil(ticks / TICKS_PER_SECOND)


def timers_among(repertoire: Repertoire) -> dict[int, Held]:
    """The abilities that act on a timer, by their place in the repertoire."""
    abilities = enumerate(entry.held for entry in repertoire)
    return {place: held for place, held in abilities if held and isinstance(held.row.when, Timer)}


class Threats:
    def __init__(self, world: World, config: Config, board: Board) -> None:
        self._world, self._config, self._board = world, config, board
        self._held = held = repertoires_of(world, config)
        everyone = held.battle, *held.enemies, *held.items, *held.towers
        self._skills = [entry.held for repertoire in everyone for entry in repertoire]
        kinds = list(zip(config.defense_enemy.values(), held.enemies, strict=True))
        self._of_bosses = {each.held for row, own in kinds if row.phases for each in own}
        self._of_bosses -= {each.held for row, own in kinds if not row.phases for each in own}
        self._timers = timers_among(held.battle)

    def battle_timers(self) -> Iterator[Countdown]:
        for place, held in self._timers.items():
            holdings = self._world.pool(Holding)
            rows = np.flatnonzero((holdings["holder"] == NOBODY) & (holdings["place"] == place))
            if len(rows):
                holding = holdings[int(rows[0])]
                yield Countdown(int(holding.ticks), bool(holding.is_coming), held)
            else:  # before the battle's first tick
                yield Countdown(int(self._world.single(Book).skills[place].ticks), False, held)

    def draw_tower_reach(self, canvas: Canvas, x: float, y: float, rank: int) -> None:
        self._draw_reach(canvas, x, y, self._held.towers[rank], 0)

    def draw_enemy_reach(self, canvas: Canvas, enemy: Enemy) -> None:
        x, y = self._board.at(enemy.x, enemy.y)
        self._draw_reach(canvas, x, y, self._held.enemies[enemy.kind], enemy.phases_begun)

    def _draw_reach(
        self, canvas: Canvas, x: float, y: float, repertoire: Repertoire, phase: int
    ) -> None:
        """A ring for each ability that looks around its holder, with its icon on the rim."""
        for held, acts, its_phase in repertoire:
            if held and acts and its_phase in (0, phase) and (cells := self._reach(held)):
                radius, colour = cells * self._board.cell, colour_of(held.row.icon)
                canvas.shape(x, y, 2 * radius, theme.faded(colour, 0.9), fill=0.07, stroke=2.5)
                edge = y + math.copysign(radius, self._board.area.y - y)
                canvas.shape(x, edge, 24, theme.NIGHT)
                draw_icon(canvas, x, edge, held.row.icon)

    def draw_warnings(self, canvas: Canvas, seconds: float) -> None:
        """On each holder whose timer is about to act: its icon, a countdown, and its area."""
        holdings = self._world.pool(Holding)
        if not len(holdings) or not len(coming := holdings[holdings["is_coming"] == 1]):
            return
        numbers, x, y = self._locate(coming)
        beat = 0.75 + 0.25 * math.cos(seconds * 9)
        labels = Counter[tuple[float, float]]()
        for number in sorted(set(numbers[numbers >= 0].tolist())):
            rows = np.flatnonzero(numbers == number)[:_MOST_WARNINGS]
            self._warn(canvas, number, x[rows], y[rows], coming["ticks"][rows], beat)
            for row in rows if number >= len(self._held.battle) else ():
                place = float(x[row]), float(y[row])
                self._label(canvas, number, *place, labels[place], coming["ticks"][row])
                labels[place] += 1

    def _locate(self, holdings: Any) -> tuple[Array, Array, Array]:
        """The number of each one's skill, or -1 if its holder has left; and where that is."""
        world, numbers = self._world, np.where(holdings["holder"] == NOBODY, holdings["place"], -1)
        x, y = np.zeros((2, len(holdings)))
        pools: list[Any] = [world.pool(Enemy), world.pool(Tower)]
        for on_tower, pool in enumerate(pools):
            here = (holdings["on_tower"] == on_tower) & np.isin(holdings["holder"], pool["id"])
            holders = pool[np.searchsorted(pool["id"], holdings["holder"][here])]
            x[here], y[here], numbers[here] = holders["x"], holders["y"], holdings["place"][here]
            if on_tower:
                book, ranks = world.single(Book), world.single(Armoury).weapons["rank"]
                numbers[here] += book.first_skills[book.first_tower + ranks[holders["weapon"]]]
        return numbers, *self._board.at(x, y)

    def _warn(
        self, canvas: Canvas, number: int, x: Array, y: Array, ticks: Array, beat: float
    ) -> None:
        """An area fills from its middle as the time runs out."""
        held, cell = self._skills[number], self._board.cell
        assert held
        to, colour = held.row.to, colour_of(held.row.icon)
        edge, wash = theme.faded(colour, beat), theme.faded(colour, 0.22)
        if cells := self._reach(held):
            spent = 1 - ticks / self._world.single(Book).skills[number].warning_ticks
            canvas.shape(x, y, 2 * cells * cell, edge, fill=0.06, stroke=3)
            canvas.shape(x, y, 2 * cells * cell * spent, wash)
        elif isinstance(to, Enemies | All):
            canvas.box(self._board.area, edge, fill=0.06, stroke=3)
        if held.role != Role.BATTLE:
            width = cell * (2.1 if held in self._of_bosses else 1.2)
            canvas.shape(x, y, width, edge, fill=0, stroke=3, glow=cell / 4)

    def _label(
        self, canvas: Canvas, number: int, x: float, y: float, earlier: int, ticks: int
    ) -> None:
        """Above its holder and any `earlier` labels, if there is room. A boss's has its name."""
        held = self._skills[number]
        assert held
        is_of_a_boss = held in self._of_bosses
        name, area = local(held.row.display_name) * is_of_a_boss, self._board.area
        seconds = whole_seconds(ticks)
        text = words("belt.countdown", name=name, seconds=seconds) if name else str(seconds)
        width = max(canvas.width_of(text, theme.SMALL_BOLD), 10) + 40
        gap = self._board.cell * (1.05 if is_of_a_boss else 0.6) + 16
        way = -1 if y - gap - _LABEL_HEIGHT > area.top else 1
        x = min(max(x, area.left + width / 2), area.right - width / 2)
        label = Rect.around(
            x, y + way * (gap + earlier * (_LABEL_HEIGHT + 2)), width, _LABEL_HEIGHT
        )
        canvas.box(label, theme.NIGHT, corner=13)
        canvas.box(label, colour_of(held.row.icon), corner=13, fill=0, stroke=1.5)
        icon, rest = label.inset(6, 0).cut_left(18, gap=0)
        draw_icon(canvas, icon.x, icon.y, held.row.icon)
        canvas.text(text, rest, theme.SMALL_BOLD, theme.WHITE, MIDDLE)

    def _reach(self, held: Held) -> float:
        """In cells, if it looks within a circle around its holder; or else 0."""
        to = held.row.to
        if isinstance(to, Enemies) and not to.middle(held.setting(self._config))[0]:
            return to.within_cells
        return 0
