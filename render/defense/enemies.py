"""Enemies: a polygon and a picture for each kind, with its traits and statuses marked on it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from components.defense.enemies import Enemy
from config.schemas import Config
from config.schemas.defense.enemy import EnemyRow
from config.schemas.run.abilities import Icon, Role, StatusFlag
from ecs.records import Records
from render.api import ROUND, Canvas, Rect, theme
from render.defense.board import Array, Board
from render.defense.sprites import Sprites
from render.defense.statuses import Doses
from render.parts.pictures import draw_picture
from render.parts.symbols import draw_icon
from systems.defense.abilities.held import held_by, innate_statuses
from systems.defense.enemies.modifiers import FLYING, STILL, UNTARGETABLE
from systems.defense.plans import Plan
from systems.defense.vocabulary.actions.heal import Heal
from systems.defense.vocabulary.events import Always

# A polygon looks smaller than the circle around it, which is what shots hit.
_WIDTH_PER_RADIUS = 2.3
_PICTURE_WIDTHS, _BOSS_WIDTHS = 2.0, 1.6
"""The side of a picture, in widths of its enemy's polygon."""
_LEAST_MARKED_CELLS = 0.4
"""A smaller enemy would be hidden by the mark of an affix."""
_MOST_PICTURED = 400
"""In a larger crowd nobody could make the pictures out, so only the bosses keep theirs."""


class EnemyArt:
    """How each kind looks, by its number. With a plan, that is under the battle's affixes.

    A picture lies over its enemy's polygon and turns with it. A boss's stands upright in its place.
    """

    def __init__(self, config: Config, plan: Plan | None = None) -> None:
        rows = (plan.enemies if plan else config.defense_enemy).values()
        self._pictures = [row.picture for row in rows]
        self.is_portrayed = np.array([bool(row.phases and row.picture) for row in rows])
        """Whether it is a boss that has a picture."""
        self._sprites = Sprites(self._pictures)
        self._affix_icons = [each.icon for each in plan.affixes] if plan else []
        self.colours = np.array([theme.of_hue(row.hue) for row in rows], np.float32)
        self.sides = np.array([row.sides for row in rows], np.float32)
        self.widths = np.array([row.radius_cells * _WIDTH_PER_RADIUS for row in rows], np.float32)
        self._armoured = np.array([row.armour > 0 for row in rows])
        self._breeds = np.array([bool(row.broods(config)) for row in rows])
        emblems = [_emblem(config, row) for row in rows]
        self._breeds &= [each is None for each in emblems]  # the middle has room for one mark
        self._emblems = {
            icon: np.array([each is icon for each in emblems])
            for icon in dict.fromkeys(filter(None, emblems))
        }
        innate = [set(_innate(config, row)) for row in rows]
        self._flies, self._innate = np.zeros(len(rows), bool), dict[int, Array]()
        for number, status in enumerate(config.status.values()):
            has = np.array([status.key in each for each in innate])
            if StatusFlag.FLYING in status.flags:  # wings show it
                self._flies |= has
            elif has.any():
                self._innate[number] = has
        self._shielded = np.array([row.shield_hits > 0 for row in rows])

    def draw(
        self,
        canvas: Canvas,
        board: Board,
        enemies: Records[Enemy],
        ticks_ago: float,
        struck: Array,
        doses: Doses | None,
    ) -> None:
        """As they were a share of a tick ago. The ids in `struck` flash.

        Without `doses` they are plain polygons, for cells too small to show more.
        """
        kinds, dx, dy = enemies["kind"], enemies["dx"], enemies["dy"]
        pace = enemies["pace"] * enemies["slow"]
        if doses and not doses.is_empty:
            pace *= doses.times("speed")
            pace[doses.flagged(STILL)] = 0
        back = np.minimum(pace * ticks_ago, 1 - enemies["leg"])
        x, y = board.at(enemies["x"] - dx * back, enemies["y"] - dy * back)
        widths, colours = self.widths.take(kinds) * board.cell, self.colours.take(kinds, axis=0)
        colours[_rows_of(enemies, struck)] = theme.WHITE
        aim = dx + ((dx == 0) & (dy == 0)), dy  # one that has just appeared has no heading
        if not doses:
            sides = self.sides.take(kinds)
            canvas.shape(x, y, widths, colours, sides=sides, corner=(sides < 3) * ROUND, aim=aim)
            return
        flies = self._flies[kinds]
        flies[doses.flagged(FLYING)] = True
        colours[doses.flagged(UNTARGETABLE), 3] = 0.35
        shielded, bosses = enemies["shield_hits"] > 0, np.flatnonzero(self.is_portrayed[kinds])
        plain: Any = ~self.is_portrayed[kinds] if len(bosses) else slice(None)
        bodies = (each[plain] for each in (x, y, widths, kinds, colours, *aim, shielded, flies))
        self._bodies(canvas, *bodies)
        if len(bosses):
            widths[bosses] *= _BOSS_WIDTHS
            self._bosses(canvas, *(e[bosses] for e in (x, y, widths, kinds, colours, shielded)))
        for place, icon in enumerate(self._affix_icons):
            size, large = board.cell / 5.5, widths > board.cell * _LEAST_MARKED_CELLS
            left, top = (x - widths / 2)[large], (y - widths / 2)[large]
            draw_icon(canvas, left - size / 4, top + size * place, icon, size)
        _health_bars(canvas, x, y - widths / 2 - 5, widths, enemies["hp"] / enemies["full_hp"])
        innate = {status: np.flatnonzero(has[kinds]) for status, has in self._innate.items()}
        doses.draw(canvas, x, y, widths, board.cell / 4, innate)

    def portrait(self, canvas: Canvas, area: Rect, kind: int) -> None:
        if self.is_portrayed[kind]:
            draw_picture(canvas, area.x, area.y, area.height, self._pictures[kind])
            return
        kinds = np.array([kind])
        x, y = np.array([area.x]), np.array([area.y])
        widths = np.minimum(self.widths[kinds] + 0.2, 1) * area.height
        if self._pictures[kind]:  # which reaches beyond the polygon
            widths = np.minimum(widths * 0.75, area.height * 0.6)
        east = np.ones(1), np.zeros(1)
        colours, shielded = self.colours[kinds], self._shielded[kinds]
        self._bodies(canvas, x, y, widths, kinds, colours, *east, shielded, self._flies[kinds])

    def _bosses(
        self,
        canvas: Canvas,
        x: Array,
        y: Array,
        widths: Array,
        kinds: Array,
        colours: Array,
        shielded: Array,
    ) -> None:
        """Each stands on an oval. It does not flash when hit, since it is hit all the time."""
        opacities, own = colours[:, 3], self.colours[kinds] * (1, 1, 1, 0.6)
        canvas.shape(
            x,
            y + widths * 0.42,
            widths * 0.9,
            own,
            height=widths * 0.3,
            sides=24,
            fill=0.2,
            stroke=1.5,
        )
        upright = np.zeros(len(x)), -np.ones(len(x))
        self._sprites.draw(canvas, kinds, (x, y), widths, upright, opacities)
        ring = widths[shielded] * 1.15
        canvas.shape(x[shielded], y[shielded], ring, theme.SHIELD, fill=0.08, stroke=2)

    def _bodies(
        self,
        canvas: Canvas,
        x: Array,
        y: Array,
        widths: Array,
        kinds: Array,
        colours: Array,
        dx: Array,
        dy: Array,
        shielded: Array,
        flies: Array,
    ) -> None:
        sides, stroke = self.sides[kinds], np.where(self._armoured[kinds], widths / 7, 2)
        corner = np.where(sides < 3, ROUND, 1.5)
        glow = min(8, 2 + 180 / max(len(x), 1))  # in a crowd the glows add up, and cost the most
        finish: dict[str, Any] = {"fill": 0.3, "stroke": stroke, "glow": glow}
        canvas.shape(x, y, widths, colours, sides=sides, corner=corner, aim=(dx, dy), **finish)
        if len(x) <= _MOST_PICTURED:
            sizes = widths * _PICTURE_WIDTHS
            self._sprites.draw(canvas, kinds, (x, y), sizes, (dx, dy), colours[:, 3])
        if flies.any():
            wings, across = widths[flies] * 1.5, (-dy[flies], dx[flies])
            canvas.shape(x[flies], y[flies], wings, colours[flies], height=2, aim=across)
        if len(breeds := np.flatnonzero(self._breeds[kinds])):
            canvas.shape(x[breeds], y[breeds], widths[breeds] / 3.5, colours[breeds])
        for icon, has in self._emblems.items():
            if len(rows := np.flatnonzero(has[kinds])):
                draw_icon(canvas, x[rows], y[rows], icon, float(widths[rows].min()) * 0.55)
        ring = widths[shielded] + 7
        canvas.shape(x[shielded], y[shielded], ring, theme.SHIELD, fill=0.08, stroke=1.5)


@lru_cache(maxsize=4)
def art_of(config: Config) -> EnemyArt:
    """For the screens between battles."""
    return EnemyArt(config)


def _emblem(config: Config, row: EnemyRow) -> Icon | None:
    """The mark in its middle: a cross if it heals, or else the icon of the first thing it does."""
    names = row.abilities + sum((phase.abilities for phase in row.phases), ())
    rows = [each.row for each in held_by(config, Role.ENEMY, names)]
    if any(isinstance(action, Heal) for each in rows for action in each.do):
        return Icon.CROSS
    deeds = (each for each in rows if each.to or not isinstance(each.when, Always))
    return next((each.icon for each in deeds if not each.broods), None)


def _innate(config: Config, row: EnemyRow) -> Iterator[str]:
    for _, statuses in innate_statuses(config, held_by(config, Role.ENEMY, row.abilities)):
        yield from statuses


def _rows_of(enemies: Records[Enemy], ids: Array) -> Array:
    """The rows of those that are still there."""
    living = enemies["id"]
    rows = np.searchsorted(living, ids)
    inside = rows < len(living)
    found: Array = rows[inside][living[rows[inside]] == ids[inside]]
    return found


def _health_bars(canvas: Canvas, x: Array, y: Array, widths: Array, shares: Array) -> None:
    hurt = shares < 1
    x, y, widths, shares = x[hurt], y[hurt], widths[hurt], shares[hurt]
    canvas.shape(x, y, widths + 2, theme.NIGHT, height=5)
    canvas.shape(x - widths * (1 - shares) / 2, y, widths * shares, theme.HEALTH, height=3)
