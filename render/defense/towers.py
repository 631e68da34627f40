"""Placed towers, and the shots that they fire."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from components.defense.towers import Shot, Tower, Weapon
from components.run.inventory import Assembly
from config.schemas import Config
from ecs.records import Records
from render.api import Canvas, Colour, Shapes, theme
from render.defense.board import Board
from render.defense.statuses import Doses
from render.engine.drawing.shapes import GLOW, HEIGHT, WIDTH, X, Y
from render.parts import art
from systems.defense.enemies.modifiers import DISABLED
from systems.defense.towers.stats import Stats, forms_of, stats_of

_GROWTH = 0.09
"""Of a turret, with each of its first two upgrades."""
_BARREL_LENGTH = 0.42
"""As a share of a turret's picture."""
_LEAST_DETAIL = 1.0
"""A shape that is thinner than this on the canvas is left out, as most are on a huge map."""


class _Sprite(NamedTuple):
    """A tower in one form, as rows of shapes about the origin. Its turret points up."""

    mount: Any
    turret: Any


class _Layer(NamedTuple):
    """One part of the sprites of all the standing towers."""

    rows: Any
    owners: Any
    """For each of those rows, its tower's."""


class TowerArt:
    """How each weapon looks, by its row in the armoury."""

    def __init__(
        self, config: Config, carried: tuple[Assembly, ...], weapons: Records[Weapon]
    ) -> None:
        self._config, self._carried, self._weapons = config, carried, weapons
        elements = (config.defense_base[each.base.kind].element for each in carried)
        self.colours = np.array([art.ELEMENTS[each] for each in elements])[weapons["slot"]]
        self.barrel_lengths = _BARREL_LENGTH * _turret_width(weapons["level"])
        self._sprite = cache(self._draw_sprite)
        self._layers = lru_cache(maxsize=1)(self._lay_out)

    def draw_still(self, canvas: Canvas, board: Board, towers: Records[Tower]) -> None:
        """The mounts, which change only when a tower is built, upgraded or sold."""
        if len(towers):
            (mounts, _), (x, y) = self._layers_of(board, towers), board.at(towers["x"], towers["y"])
            rows = canvas.extend(len(mounts.rows))
            rows[:] = mounts.rows
            rows[:, X] += x[mounts.owners]
            rows[:, Y] += y[mounts.owners]

    def draw(self, canvas: Canvas, board: Board, towers: Records[Tower], doses: Doses) -> None:
        """The turrets and the statuses, over what `draw_still` has drawn."""
        if not len(towers):
            return
        (x, y), cell = board.at(towers["x"], towers["y"]), board.cell
        _, turrets = self._layers_of(board, towers)
        rows, owners = canvas.extend(len(turrets.rows)), turrets.owners
        rows[:] = turrets.rows
        art.swing(rows, x[owners], y[owners], (towers["aim_x"][owners], towers["aim_y"][owners]))
        if doses.is_empty:
            return
        idle = doses.flagged(DISABLED)
        canvas.shape(x[idle], y[idle], cell * 0.96, theme.faded(theme.NIGHT, 0.65), corner=cell / 5)
        doses.draw(canvas, x, y, np.full(len(x), cell * 0.8), cell * 0.32)

    def _layers_of(self, board: Board, towers: Records[Tower]) -> list[_Layer]:
        return self._layers(self._weapons["rank"][towers["weapon"]].tobytes(), board.cell)

    def _lay_out(self, ranks: bytes, cell: float) -> list[_Layer]:
        """It is worked out again only when a tower is built, upgraded or sold."""
        sprites = [self._sprite(n, cell) for n in np.frombuffer(ranks, np.int64).tolist()]
        towers = np.arange(len(sprites))
        return [
            _Layer(np.concatenate(parts), np.repeat(towers, [len(each) for each in parts]))
            for parts in zip(*sprites, strict=True)
        ]

    def _draw_sprite(self, rank: int, cell: float) -> _Sprite:
        forms = forms_of(self._config)
        slot, form = divmod(rank, len(forms))
        stats = stats_of(self._config, tower := self._carried[slot], *forms[form])
        colour, mount, turret = art.ELEMENTS[stats.base.element], Shapes(), Shapes()
        _draw_buttresses(mount, cell, stats, colour)
        art.draw_mount(mount, 0, 0, cell, self._config, tower)
        _draw_rank(mount, cell, stats)
        picture = art.turret_of(stats.muzzle, stats.fork)
        art.draw_turret(turret, 0, 0, cell * _turret_width(stats.level), picture, colour, art.UP)
        turret.rows[:, GLOW] = 0  # it is drawn in every frame, and a glow makes a shape costlier
        return _Sprite(_without_specks(mount.rows), _without_specks(turret.rows))

    def draw_shots(
        self, canvas: Canvas, board: Board, shots: Records[Shot], ticks_ago: float
    ) -> None:
        weapons, dx, dy = self._weapons[shots["weapon"]], shots["dx"], shots["dy"]
        back, colours = weapons["shot_pace"] * ticks_ago, self.colours[shots["weapon"]]
        x, y = board.at(shots["x"] - dx * back, shots["y"] - dy * back)
        width = np.where(weapons["is_shell"], 0.19, 0.1) * board.cell
        trail = np.minimum(weapons["shot_pace"] * 1.5, 0.45) * board.cell
        behind = x - dx * trail / 2, y - dy * trail / 2
        canvas.shape(*behind, trail, colours * (1, 1, 1, 0.4), height=width * 0.6, aim=(dx, dy))
        canvas.shape(x, y, width, colours, glow=board.cell / 7)


def _turret_width(level: Any) -> Any:
    return art.TURRET_WIDTH + _GROWTH * np.minimum(level, 2)


def _draw_buttresses(canvas: Shapes, cell: float, stats: Stats, colour: Colour) -> None:
    """An upgraded tower stands on a second plate, turned so that its corners show."""
    if stats.level:
        size, colour = (1.2, theme.GOLD) if stats.fork else (1.1, colour)
        stroke = max(cell / 32, 1.2)
        canvas.shape(0, 0, cell * size, colour, sides=4, corner=cell / 16, fill=0.4, stroke=stroke)


def _draw_rank(canvas: Shapes, cell: float, stats: Stats) -> None:
    """A pip for each upgrade, at the tower's foot."""
    if stats.level:
        foot, step = cell * art.PLATE_WIDTH / 2, cell * 0.17
        canvas.shape(0, foot, step * (stats.level + 0.5), theme.NIGHT, height=step * 1.3)
        across = (np.arange(stats.level) - (stats.level - 1) / 2) * step
        canvas.shape(across, foot, step, theme.WHITE, sides=4, corner=0)


def _without_specks(rows: Any) -> Any:
    return rows[np.minimum(rows[:, WIDTH], rows[:, HEIGHT]) >= _LEAST_DETAIL]
