"""Heights and cliffs. The map is seen a little from the south, so south-facing walls show."""

import numpy as np

from config.schemas.defense.map import WALKABLE, Tile
from render.api import Shapes, theme
from render.defense.board import Array, Board
from render.parts.lands.palette import SNOW, Palette, mixed

_WALL_A_STEP, _TALLEST_WALL, _WALL_BY_A_ROAD = 0.24, 0.44, 0.13
"""In cells."""
_SIDES = (0, 1), (1, 0), (0, -1), (-1, 0)
_FEWEST_SHADES = 5


def shades_of(heights: Array, colours: Palette) -> Array:
    """A colour for each of the heights: dark in the valleys, and paler towards the snow."""
    share = (heights / max(heights.max(), _FEWEST_SHADES))[..., None]
    valley, slope = np.array(colours.soil), np.array(mixed(colours.growth, SNOW, 0.1))
    shades: Array = valley + (slope - valley) * share * 1.1 + (SNOW - slope) * share**3 * 0.3
    return shades


def paint_terraces(canvas: Shapes, board: Board, heights: Array, colours: Palette) -> None:
    """Each has a lit rim, and a wall where it drops to the south. It casts a shadow around it."""
    cell, walked, shades = board.cell, np.isin(board.tiles, WALKABLE), shades_of(heights, colours)
    for dx, dy in _SIDES[::-1]:
        drop, is_front = heights - _shifted(heights, dx, dy), dy > 0
        y, x = np.nonzero(drop > 0)
        depth = np.minimum(drop[y, x] * _WALL_A_STEP, _TALLEST_WALL) * (1 if is_front else 0.4)
        depth = np.where(_shifted(walked, dx, dy)[y, x], np.minimum(depth, _WALL_BY_A_ROAD), depth)
        wall, shadow = shades[y, x] * (0.42, 0.42, 0.5, 1), theme.faded(colours.deep, 0.32)
        layers = [(depth * 1.6, shadow), (depth, wall if is_front else shadow)]
        for deep, colour in layers:
            at = board.at(x + 0.5 + dx * (1 + deep) / 2, y + 0.5 + dy * (1 + deep) / 2)
            canvas.shape(*at, deep * cell, colour, height=cell, corner=0, aim=(dx, dy))
        for across in (-0.3, 0.02, 0.32) if is_front else ():
            at, facet = (
                board.at(x + 0.5 + across, y + 1 + depth / 3),
                shades[y, x] * (0.7, 0.7, 0.74, 1),
            )
            canvas.shape(
                *at, depth * cell * 4 / 3, facet, height=cell / 2.8, sides=3, corner=0, aim=(0, 1)
            )
        edge, rim = board.at(x + 0.5 + dx / 2, y + 0.5 + dy / 2), (shades[y, x] * 2 + SNOW) / 3
        canvas.shape(*edge, 1 + is_front, rim, height=cell + 1, corner=0, aim=(dx, dy))


def paint_stairs(canvas: Shapes, board: Board, heights: Array, colours: Palette) -> None:
    """Wherever a road changes height. The steps are brighter towards the top."""
    cell, walked = board.cell, np.isin(board.tiles, WALKABLE)
    for dx, dy in _SIDES:
        y, x = np.nonzero((heights > _shifted(heights, dx, dy)) & walked & _shifted(walked, dx, dy))
        for out, light in ((0.35, 0.42), (0.5, 0.26), (0.65, 0.12)):
            for shift, colour in ((0.05, colours.deep), (0, mixed(colours.road, SNOW, light))):
                at = board.at(x + 0.5 + dx * (out + shift), y + 0.5 + dy * (out + shift))
                canvas.shape(*at, cell / 11, colour, height=cell * 0.74, corner=0, aim=(dx, dy))


def paint_cliffs(canvas: Shapes, board: Board, colours: Palette) -> None:
    """A chasm, with rock that hangs down its far side, and a warning where it meets the road."""
    cliffs, cell = board.tiles == Tile.CLIFF.value, board.cell
    canvas.shape(*board.middles(Tile.CLIFF), cell + 0.5, (0, 0, 0.012, 1), corner=0)
    if not board.detailed:
        return
    y, x = np.nonzero(np.diff(cliffs, axis=0, prepend=False) & cliffs)
    for across, length, shade in (
        (0.17, 0.56, 0.5),
        (0.5, 0.8, 0.6),
        (0.83, 0.48, 0.45),
        (0.33, 0.36, 0.1),
        (0.68, 0.3, 0),
    ):
        long = length * (0.8 + 0.1 * ((x * 7 + y * 3 + across * 9) % 3))
        rock, at = (
            mixed(mixed(colours.growth, SNOW, 0.12), colours.deep, shade),
            board.at(x + across, y + long / 3),
        )
        canvas.shape(
            *at, long * cell * 4 / 3, rock, height=cell * 0.39, sides=3, corner=0, aim=(0, 1)
        )
    walked = np.isin(board.tiles, WALKABLE)
    for dx, dy in _SIDES:
        y, x = np.nonzero(cliffs & ~_shifted(cliffs, dx, dy))
        edge = board.at(x + 0.5 + dx / 2, y + 0.5 + dy / 2)
        canvas.shape(*edge, 1.5, colours.kerb, height=cell + 1.5, corner=0, aim=(dx, dy))
        y, x = np.nonzero(cliffs & _shifted(walked, dx, dy))
        for along in (-0.3, 0, 0.3):
            at = board.at(x + 0.5 + dx * 0.48 + dy * along, y + 0.5 + dy * 0.48 + dx * along)
            warning = theme.faded(theme.GOLD, 0.75)
            canvas.shape(*at, cell * 0.17, warning, sides=3, corner=0, aim=(-dx, -dy))


def _shifted(grid: Array, dx: int, dy: int) -> Array:
    """For each cell, the value of its neighbour that way; at the map's edge, its own."""
    lines, columns = grid.shape
    return np.pad(grid, 1, mode="edge")[1 + dy : 1 + dy + lines, 1 + dx : 1 + dx + columns]
