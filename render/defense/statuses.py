"""The statuses that enemies and towers have, and the marks that show them."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from components.defense.abilities import NONE, Status
from components.defense.enemies import Enemy
from components.defense.skills import Book, StatusKind
from components.defense.towers import Tower
from config.engine.player.words import local
from config.schemas import Config
from config.schemas.run.abilities import Icon, StatusRow
from ecs.world import World
from render.api import Canvas, theme
from render.defense.board import Array
from render.parts.abilities import describe_change, describe_dose
from render.parts.marks import Mark
from render.parts.symbols import ICON_SIZE, chevrons, colour_of, draw_icon, ice_block
from systems.defense.abilities.statuses import CHANGING_STATS

_PLACES = np.array([(1, 0.67), (-1, 0.67), (0, 1.1), (1.1, -0.3), (-1.1, -0.3), (0, 0)]) / 2
"""For a holder's icons, from its middle and in its widths. Any more share the last."""
_NO_ROWS: Array = np.zeros(0, np.int64)
_NO_KINDS: Array = np.zeros(0, StatusKind.dtype)
_FIELDS = {"range": "reach"}


class Doses:
    """The active `Status` rows of all enemies, or of all towers, in one frame."""

    def __init__(self, world: World, config: Config, sort: type[Enemy] | type[Tower]) -> None:
        holders: Any = world.pool(sort)
        self._holders, self._on_tower, self._book = holders, sort is Tower, world.single(Book)
        self._config, doses = config, world.pool(Status)[:]
        self._doses: Any = doses[doses["on_tower"] == self._on_tower] if len(doses) else doses
        self._rows, self._kinds = _NO_ROWS, _NO_KINDS
        if not self.is_empty:
            self._keep_active()

    def _keep_active(self) -> None:
        """And look up the row of each one's holder, and of its status."""
        doses, ids = self._doses, self._holders["id"]
        kinds = np.zeros(len(self._book.kinds) + 1, StatusKind.dtype)
        kinds[:-1] = self._book.kinds  # NONE finds the blank last one
        is_active = doses["ticks"] > kinds["immune_ticks"][doses["status"]]
        self._doses = doses[is_active & (doses["gone"] == 0) & np.isin(doses["holder"], ids)]
        self._rows = np.searchsorted(ids, self._doses["holder"])
        self._kinds = kinds[self._doses["status"]]

    @cached_property
    def _table(self) -> list[StatusRow]:
        return list(self._config.status.values())

    @property
    def is_empty(self) -> bool:
        return not len(self._doses)

    def flagged(self, flag_set: int) -> Array:
        """The rows of the holders that have any of those flags."""
        rows: Array = self._rows[self._kinds["flag_set"] & flag_set != 0]
        return rows

    def times(self, stat: str) -> Array:
        """By holder, roughly what its doses multiply a stat by."""
        times, doses = np.ones(len(self._holders)), self._doses
        if len(doses):
            is_change = (doses["status"] == NONE) & (doses["stat"] == CHANGING_STATS.index(stat))
            shares = (self._kinds[_FIELDS.get(stat, stat)] + is_change) * doses["strength"]
            np.multiply.at(times, self._rows, np.maximum(1 + shares, 0))
        return times

    def statuses(self) -> list[StatusRow]:
        """Those that any holder has."""
        return [self._table[status] for status, rows in self._by_status() if len(rows)]

    def marks(self, row: int) -> Iterator[Mark]:
        """One for each status, and each change of a stat, that one holder has."""
        doses = self._doses[self._rows == row]
        for status in np.unique(doses["status"][doses["status"] != NONE]).tolist():
            kind, strengths = self._table[status], doses["strength"][doses["status"] == status]
            tip = describe_dose(kind, strengths.max())
            yield Mark(kind.icon, local(kind.display_name), tip, len(strengths))
        for dose in doses[doses["status"] == NONE]:
            change = describe_change(CHANGING_STATS[dose["stat"]], dose["strength"])
            yield Mark(Icon.CHEVRONS, change, change)

    def draw(
        self,
        canvas: Canvas,
        x: Array,
        y: Array,
        widths: Array,
        size: float,
        innate: dict[int, Array] | None = None,
    ) -> None:
        """Icons around each holder. `innate` has the rows of more holders, by status."""
        taken = np.zeros(len(x), np.int64)

        def next_places(rows: Array) -> tuple[Array, Array]:
            across, down = _PLACES.take(taken[rows], axis=0, mode="clip").T * widths[rows]
            taken[rows] += 1
            if self._on_tower:  # which is too bright a ground for an icon
                canvas.shape(x[rows] + across, y[rows] + down, size * 1.3, theme.NIGHT)
            return x[rows] + across, y[rows] + down

        for status, rows in (*(innate or {}).items(), *self._by_status()):
            if not len(rows):
                continue
            if (icon := self._table[status].icon) is Icon.ICE:
                ice_block(canvas, x[rows], y[rows], widths[rows] + 10)
            else:
                draw_icon(canvas, *next_places(rows), icon, size)
        if self.is_empty:
            return
        changes = self._doses["strength"] * (self._doses["status"] == NONE)
        for way, colour in ((1, colour_of(Icon.CHEVRONS)), (-1, theme.DANGER)):
            if len(rows := self._rows[changes * way > 0]):
                chevrons(canvas, *next_places(np.unique(rows)), size / ICON_SIZE, colour, way)

    def _by_status(self) -> Iterator[tuple[int, Array]]:
        """The rows of the holders of each. An enemy keeps three statuses in its own fields."""
        book, holders, statuses = self._book, self._holders, self._doses["status"]
        if not self._on_tower:
            frozen = (holders["slow"] == 0) & (book.freeze != NONE)
            yield book.freeze, np.flatnonzero(frozen)
            yield book.burn, np.flatnonzero(holders["burn_ticks"] > 0)
            yield book.slow, np.flatnonzero((holders["slow_ticks"] > 0) & ~frozen)
        for status in sorted(set(statuses.tolist()) - {NONE}):
            yield status, np.unique(self._rows[statuses == status])
