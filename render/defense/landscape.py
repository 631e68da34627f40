"""The ground of a battle, painted once: a mosaic of soil, with roads, relief, props and spots."""

import zlib

import numpy as np

from components.defense.terrain import Volcano
from config.schemas import Config
from config.schemas.defense.map import WALKABLE, Tile
from config.schemas.run.scenery import Prop, Scenery
from ecs.world import World
from render.api import Colour, Rect, Shapes, icons, theme
from render.defense.board import Array, Board
from render.defense.relief import paint_cliffs, paint_stairs, paint_terraces, shades_of
from render.defense.terrain import draw_lava
from render.engine.drawing.pen import Pen
from render.parts.lands.palette import mixed, palette_of, scenery_of
from render.parts.lands.props import draw_prop
from systems.defense.map.layouts import map_row
from systems.setting import theme_of

_ROAD_WIDTH = 0.76
_PAVED = Tile.ROAD, Tile.SPAWN, Tile.BASE
_LAMPS = 4
"""Pools of light on a map."""
_PROP_CHANCE, _PROP_CHANCE_BY_ROAD = 0.72, 0.4


def scenery_here(world: World, config: Config) -> Scenery:
    """The map's own, or else that of the act's land, or else that of the map's land."""
    row = map_row(world, config)
    land = theme_of(world, config) or (config.theme[row.theme] if row.theme else None)
    return row.scenery or scenery_of(land)


class Landscape:
    """Its random numbers are seeded by the map's layout, so a map always looks the same."""

    def __init__(self, board: Board, field: Rect, scenery: Scenery) -> None:
        self.scenery, self._board, self._colours = scenery, board, palette_of(scenery)
        self._random = np.random.default_rng(zlib.crc32(board.tiles.tobytes()))
        self._ground, self._over_lava, self._spots = Shapes(), Shapes(), Shapes()
        deep, heights = self._colours.deep, board.heights if board.detailed else None
        self._ground.shape(
            field.x, field.y, field.width, deep, height=field.height, corner=theme.CORNER
        )
        if board.detailed or board.heights is not None:
            self._paint_soil()
        if heights is not None:
            paint_terraces(self._ground, board, heights, self._colours)
        paint_cliffs(self._ground, board, self._colours)
        self._paint_roads()
        if heights is not None:
            paint_stairs(self._ground, board, heights, self._colours)
        if board.detailed and scenery.props:
            self._paint_props()
        self._paint_spots()

    def draw(self, canvas: Shapes, volcano: Volcano | None) -> None:
        """Roads and spots show through lava."""
        canvas.extend(self._ground.count)[:] = self._ground.rows
        if volcano and volcano.lava:
            draw_lava(canvas, self._board, volcano)
            canvas.extend(self._over_lava.count)[:] = self._over_lava.rows
        canvas.extend(self._spots.count)[:] = self._spots.rows

    def _paint_soil(self) -> None:
        """A tile for each cell. Where the land has cracks, the light comes up between them."""
        board, colours = self._board, self._colours
        (x, y), lit = board.middles_of(np.arange(board.tiles.size)), self._light().reshape(-1, 1)
        is_cracked = Prop.CRACK in self.scenery.props
        if is_cracked:
            seams = colours.deep + np.subtract(colours.light, colours.deep) * lit**2 * 0.42
            self._ground.shape(x, y, board.cell + 0.5, seams, corner=2)
        tiles = np.tile(colours.soil, (len(x), 1))
        tiles[:, :3] *= self._random.uniform(0.84, 1.08, (len(x), 1)) + 0.42 * lit
        tiles += (colours.light - tiles) * lit * 0.045
        if board.heights is not None:  # then a tile's brightness tells nothing but its height
            tiles = shades_of(board.heights, colours).reshape(-1, 4)
            self._ground.shape(x, y, board.cell + 0.5, tiles * (0.86, 0.86, 0.86, 1), corner=0)
        self._ground.shape(
            x, y, max(board.cell - 1.2 - is_cracked, board.cell * 0.9), tiles, corner=board.cell / 9
        )

    def _light(self) -> Array:
        """By line and column, from 0 to 1."""
        lines, columns = self._board.tiles.shape
        (y, x), light = np.indices((lines, columns)), np.zeros((lines, columns))
        for lamp in range(_LAMPS):
            across, down = (lamp + self._random.random()) / _LAMPS, self._random.random()
            gap = np.hypot(x - across * columns, y - down * lines) / (0.14 * (lines + columns))
            light = np.maximum(light, np.exp(-gap * gap))
        return light

    def _paint_roads(self) -> None:
        board, colours, cell = self._board, self._colours, self._board.cell
        open_ground, road = board.middles(Tile.GROUND), np.isin(board.tiles, WALKABLE)
        layers = (0.12, colours.deep), (0.05, colours.kerb), (0, colours.road)
        for margin, colour in layers[not board.detailed :]:
            self._lay(self._ground, road, _ROAD_WIDTH + margin, colour)
            self._ground.shape(
                *open_ground, cell * (1 + margin) + 0.5, colour, corner=cell * margin
            )
        self._lay(
            self._over_lava,
            np.isin(board.tiles, _PAVED),
            _ROAD_WIDTH,
            theme.faded(colours.road, 0.62),
        )
        if board.heights is not None:  # a maze is built on open ground, so its height must show
            shades = shades_of(board.heights, colours)[board.tiles == Tile.GROUND.value]
            self._ground.shape(*open_ground, cell * 0.9, shades * (1, 1, 1, 0.4), corner=cell / 8)
        if board.detailed:
            grid = mixed(colours.road, colours.kerb, 0.4)
            self._ground.shape(*open_ground, cell * 0.9, grid, corner=cell / 8, fill=0, stroke=1)
            x, y = (each.repeat(2) for each in board.middles(Tile.ROAD))
            dx, dy, size = self._random.uniform(
                (-0.27, -0.27, 0.04), (0.27, 0.27, 0.1), (len(x), 3)
            ).T
            pebble = mixed(colours.road, colours.deep, 0.3)
            self._ground.shape(
                x + dx * cell, y + dy * cell, size * cell * 1.5, pebble, height=size * cell
            )

    def _lay(self, canvas: Shapes, road: Array, cells_wide: float, colour: Colour) -> None:
        board, width = self._board, cells_wide * self._board.cell
        for transposed in (False, True):
            line, start, end = _runs(road.T if transposed else road)
            along, across = (start + end) / 2, line + 0.5
            at = board.at(across, along) if transposed else board.at(along, across)
            length, aim = (end - start - 1) * board.cell + width, icons.UP if transposed else (1, 0)
            canvas.shape(*at, length, colour, height=width, corner=width / 3, aim=aim)

    def _paint_props(self) -> None:
        """Line by line, so that nearer ones stand in front. They are fewer beside the road."""
        board, props = self._board, self.scenery.props
        walked = np.pad(np.isin(board.tiles, WALKABLE), 1)
        for y, x in np.argwhere(board.tiles == Tile.BLOCKED.value).tolist():
            chance, kind, luck, across, size = self._random.random(5).tolist()
            neighbours = walked[y : y + 3, x : x + 3].sum()
            is_in_field = neighbours > 6  # it must show why enemies walk round it
            if is_in_field or chance < (_PROP_CHANCE_BY_ROAD if neighbours else _PROP_CHANCE):
                place = board.at(x + 0.42 + 0.16 * across, y + 0.86)
                pen = Pen(self._ground, *place, board.cell * (0.68 + 0.22 * size))
                prop = Prop.ROCK if is_in_field else props[int(kind * len(props))]
                draw_prop(pen, prop, self._colours, luck)

    def _paint_spots(self) -> None:
        board, colours = self._board, self._colours
        (x, y), size = board.middles(Tile.SPOT), board.cell * 0.78
        edge = mixed(colours.stone, theme.SHIELD, 0.2)
        if board.detailed:
            self._spots.shape(x, y + size / 16, size, colours.deep, corner=size / 5)
            self._spots.shape(x, y, size, mixed(colours.deep, colours.stone, 0.3), corner=size / 5)
            icons.cross(self._spots, x, y, board.cell / 5, edge)
        self._spots.shape(x, y, size, edge, corner=size / 5, fill=0.06, stroke=min(size / 8, 1.3))


def _runs(marked: Array) -> tuple[Array, Array, Array]:
    """The line, start and end of each stretch of two or more marked cells."""
    lines, edges = np.nonzero(np.diff(marked, prepend=False, append=False))
    line, start, end = lines[::2], edges[::2], edges[1::2]
    long = end - start > 1
    return line[long], start[long], end[long]
