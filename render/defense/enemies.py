"""Enemies: a polygon for each kind, with its traits and statuses marked on it."""

from typing import Any

import numpy as np

from components.defense.enemies import Enemy
from config.schemas import Config
from ecs.records import Records
from render.api import ROUND, Canvas, Rect, icons, theme
from render.defense.board import Array, Board
from render.parts.marks import ice_block

# A polygon looks smaller than the circle around it, which is what shots hit.
_WIDTH_PER_RADIUS = 2.3


class EnemyArt:
    """How each kind looks, by its number."""

    def __init__(self, config: Config) -> None:
        rows = config.defense_enemy.values()
        self.colours = np.array([theme.of_hue(row.hue) for row in rows], np.float32)
        self.sides = np.array([row.sides for row in rows], np.float32)
        self.widths = np.array([row.radius_cells * _WIDTH_PER_RADIUS for row in rows], np.float32)
        self._armoured = np.array([row.armour > 0 for row in rows])
        self._heals = np.array([row.heals is not None for row in rows])
        self._breeds = np.array([bool(row.offspring) for row in rows])
        self._flies = np.array([row.flies for row in rows])
        self._shielded = np.array([row.shield_hits > 0 for row in rows])

    def draw(
        self,
        canvas: Canvas,
        board: Board,
        enemies: Records[Enemy],
        ticks_ago: float,
        struck: Array,
        poisoned: Array,
    ) -> None:
        """As they were a share of a tick ago. The ids in `struck` flash."""
        kinds, dx, dy = enemies["kind"], enemies["dx"], enemies["dy"]
        back = np.minimum(enemies["pace"] * enemies["slow"] * ticks_ago, 1 - enemies["leg"])
        x, y = board.at(enemies["x"] - dx * back, enemies["y"] - dy * back)
        widths, colours = self.widths.take(kinds) * board.cell, self.colours.take(kinds, axis=0)
        colours[_rows_of(enemies, struck)] = theme.WHITE
        aim = dx + ((dx == 0) & (dy == 0)), dy  # one that has just appeared has no heading
        if not board.detailed:
            sides = self.sides.take(kinds)
            canvas.shape(x, y, widths, colours, sides=sides, corner=(sides < 3) * ROUND, aim=aim)
            return
        self._bodies(canvas, x, y, widths, kinds, colours, aim, enemies["shield_hits"] > 0)
        _health_bars(canvas, x, y - widths / 2 - 5, widths, enemies["hp"] / enemies["full_hp"])
        size = board.cell / 5
        burning, slowed = enemies["burn_ticks"] > 0, enemies["slow_ticks"] > 0
        frozen = enemies["slow"] == 0
        ice_block(canvas, x[frozen], y[frozen], widths[frozen] + 10)
        icons.flame(canvas, (x + widths / 2)[burning], (y + widths / 3)[burning], size * 1.2)
        icons.snowflake(canvas, (x - widths / 2)[slowed], (y + widths / 3)[slowed], size)
        sick = _rows_of(enemies, np.unique(poisoned))
        icons.drop(canvas, x[sick], (y + widths / 2 + 2)[sick], size)

    def portrait(self, canvas: Canvas, area: Rect, kind: int) -> None:
        kinds = np.array([kind])
        x, y = np.array([area.x]), np.array([area.y])
        widths = np.minimum(self.widths[kinds] + 0.2, 1) * area.height
        colours, shielded = self.colours[kinds], self._shielded[kinds]
        self._bodies(canvas, x, y, widths, kinds, colours, (1, 0), shielded)

    def _bodies(
        self,
        canvas: Canvas,
        x: Array,
        y: Array,
        widths: Array,
        kinds: Array,
        colours: Array,
        aim: tuple[Any, Any],
        shielded: Array,
    ) -> None:
        sides, stroke = self.sides[kinds], np.where(self._armoured[kinds], widths / 7, 2)
        corner = np.where(sides < 3, ROUND, 1.5)
        finish: dict[str, Any] = {"fill": 0.3, "stroke": stroke, "glow": 8}
        canvas.shape(x, y, widths, colours, sides=sides, corner=corner, aim=aim, **finish)
        flies, (dx, dy) = self._flies[kinds], (np.broadcast_to(each, len(x)) for each in aim)
        wings, across = widths[flies] * 1.5, (-dy[flies], dx[flies])
        canvas.shape(x[flies], y[flies], wings, colours[flies], height=2, aim=across)
        heals, breeds = self._heals[kinds], self._breeds[kinds]
        icons.cross(canvas, x[heals], y[heals], widths[heals] / 2, theme.WHITE)
        canvas.shape(x[breeds], y[breeds], widths[breeds] / 3.5, colours[breeds])
        ring = widths[shielded] + 7
        canvas.shape(x[shielded], y[shielded], ring, theme.SHIELD, fill=0.08, stroke=1.5)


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
