"""Placed towers, and the shots that they fire."""

import numpy as np

from components.defense.towers import Shot, Tower, Weapon
from components.run.inventory import Assembly
from config.schemas import Config
from ecs.records import Records
from render.api import Canvas, theme
from render.defense.board import Board
from render.defense.statuses import Doses
from render.parts import art
from systems.defense.enemies.modifiers import DISABLED
from systems.defense.towers.stats import stats_of
from systems.parts import quality_of


class TowerArt:
    """How each weapon looks, by its row in the armoury."""

    def __init__(
        self, config: Config, carried: tuple[Assembly, ...], weapons: Records[Weapon]
    ) -> None:
        self._weapons, slots = weapons, weapons["slot"]
        stats = [stats_of(config, tower) for tower in carried]
        self.colours = np.array([art.ELEMENTS[each.base.element] for each in stats])[slots]
        self._qualities = np.array([art.QUALITIES[quality_of(each)] for each in carried])[slots]
        self._plates = np.array([art.plate_of(each.base) for each in stats])[slots]
        self._rings = np.array([art.ring_of(each.bearing) for each in stats])[slots]
        self._barrels = np.array([art.barrel_of(each.muzzle) for each in stats])[slots]
        self.barrel_lengths = self._barrels[:, 0]

    def draw(self, canvas: Canvas, board: Board, towers: Records[Tower], doses: Doses) -> None:
        weapons, cell = towers["weapon"], board.cell
        (x, y), colours = board.at(towers["x"], towers["y"]), self.colours[weapons]
        art.draw_plate(canvas, x, y, cell, art.Plate(*self._plates[weapons].T), colours)
        ring, qualities = art.Ring(*self._rings[weapons].T), self._qualities[weapons]
        art.draw_ring(canvas, x, y, cell, ring, qualities)
        barrel, aim = art.Barrel(*self._barrels[weapons].T), (towers["aim_x"], towers["aim_y"])
        art.draw_barrel(canvas, x, y, cell, barrel, colours, aim)
        levels, foot = self._weapons["level"][weapons], y + cell * art.PLATE_WIDTH / 2
        for pip in range(levels.max(initial=0)):
            has = levels > pip
            across = x[has] + (pip - (levels[has] - 1) / 2) * cell * 0.2
            canvas.shape(across, foot[has], cell * 0.24, theme.NIGHT)
            canvas.shape(across, foot[has], cell * 0.14, theme.WHITE)
        if doses.is_empty:
            return
        idle = doses.flagged(DISABLED)
        canvas.shape(x[idle], y[idle], cell * 0.96, theme.faded(theme.NIGHT, 0.65), corner=cell / 5)
        doses.draw(canvas, x, y, np.full(len(x), cell * 0.8), cell * 0.32)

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
