"""Towers as their three parts, and the shots that they fire.

The base is a plate in its element's colour, the bearing a ring that is wider the farther it
reaches, and the muzzle a barrel shaped by its attack.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from components.defense.towers import Shot, Tower, Weapon
from config.schemas.defense_tower import Element
from ecs.records import Records
from render import shapes, theme
from render.canvas import Canvas
from render.defense.board import Board
from render.rect import Rect

_ELEMENTS = np.array([theme.ELEMENTS[element] for element in Element], np.float32)


class TowerArt:
    """How each weapon looks, by its row in the armoury. Lengths are in cells."""

    def __init__(self, weapons: Records[Weapon]) -> None:
        self._weapons = weapons
        self.colours = _ELEMENTS[weapons["element"]]
        attack = weapons["is_shell"] + 2 * weapons["is_beam"]
        self.barrel_lengths = np.take([0.42, 0.33, 0.52], attack)
        self._barrel_widths = np.take([0.13, 0.25, 0.07], attack)
        self._hub_sides = np.take([0, 0, 3], attack)
        self._hub_widths = np.take([0.24, 0.3, 0.42], attack)
        self._ring_widths = np.clip(0.2 + 0.11 * weapons["reach"], 0.42, 0.66)

    def draw(self, canvas: Canvas, board: Board, towers: Records[Tower]) -> None:
        x, y = board.at(towers["x"], towers["y"])
        aim = towers["aim_x"], towers["aim_y"]
        self._towers(canvas, x, y, board.cell, towers["weapon"], aim)

    def portrait(self, canvas: Canvas, area: Rect, weapon: int, alpha: float = 1.0) -> None:
        first = canvas.count
        x, y, aim = np.array([area.x]), np.array([area.y]), np.array([[0.7071], [-0.7071]])
        self._towers(canvas, x, y, area.height, np.array([weapon]), (aim[0], aim[1]))
        canvas.rows[first:, shapes.COLOUR][:, -1] *= alpha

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

    def _towers(
        self,
        canvas: Canvas,
        x: NDArray[Any],
        y: NDArray[Any],
        cell: float,
        weapons: NDArray[Any],
        aim: tuple[NDArray[Any], NDArray[Any]],
    ) -> None:
        colours, plate = self.colours[weapons], cell * 0.84
        canvas.shape(x, y, plate, theme.PANEL, corner=plate / 5)
        canvas.shape(
            x, y, plate, colours, corner=plate / 5, fill=0.12, stroke=cell / 32, glow=cell / 8
        )
        ring = self._ring_widths[weapons] * cell
        canvas.shape(x, y, ring, theme.MUTED, fill=0.1, stroke=cell / 26)
        length, width = self.barrel_lengths[weapons] * cell, self._barrel_widths[weapons] * cell
        middle = x + aim[0] * length / 2, y + aim[1] * length / 2
        canvas.shape(*middle, length, theme.TEXT, height=width, corner=cell / 25, aim=aim)
        sides, hub = self._hub_sides[weapons], self._hub_widths[weapons] * cell
        canvas.shape(x, y, hub, colours, sides=sides, corner=np.where(sides, 1, hub), aim=aim)
        levels = self._weapons["level"][weapons]
        for pip in range(levels.max(initial=0)):
            has = levels > pip
            across = x[has] + (pip - (levels[has] - 1) / 2) * cell * 0.2
            canvas.shape(across, y[has] + plate / 2, cell * 0.24, theme.NIGHT)
            canvas.shape(across, y[has] + plate / 2, cell * 0.14, theme.WHITE)
