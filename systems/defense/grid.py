"""The spatial grid, which finds the enemies near a place without looking at the others."""

import numpy as np

from components.defense.enemies import Enemy
from components.defense.terrain import FlowField, Grid
from config.schemas import Config
from ecs.kernel import kernel, routine
from ecs.pool import NO_ROW
from ecs.records import Records
from ecs.world import World


def lay_grid(world: World, config: Config) -> None:
    if not world.has(Grid):
        field, none = world.single(FlowField), np.empty(0, np.int64)
        cells = len(field.distances)
        world.put(Grid(field.width, cells // field.width, np.empty(cells, np.int64), none, none))


def index_enemies(world: World, config: Config) -> None:
    grid, enemies = world.single(Grid), world.pool(Enemy)
    if len(grid.links) < len(enemies):
        links, found = np.empty((2, 2 * len(enemies)), np.int64)
        world.put(grid := grid._replace(links=links, found=found))
    _index(grid, enemies)


@kernel
def _index(grid: Grid, enemies: Records[Enemy]) -> None:
    for cell in range(len(grid.heads)):
        grid.heads[cell] = NO_ROW
    for row, enemy in enumerate(enemies):
        cell = _clamp(enemy.y, grid.height) * grid.width + _clamp(enemy.x, grid.width)
        grid.links[row] = grid.heads[cell]
        grid.heads[cell] = row


@routine
def gather(grid: Grid, x: float, y: float, end_x: float, end_y: float, margin: float) -> int:
    """Put in `grid.found` the rows that may be within `margin` of a line. Returns how many."""
    left = _clamp(min(x, end_x) - margin, grid.width)
    right = _clamp(max(x, end_x) + margin, grid.width)
    top = _clamp(min(y, end_y) - margin, grid.height)
    bottom = _clamp(max(y, end_y) + margin, grid.height)
    count = 0
    for line in range(top, bottom + 1):
        for cell in range(line * grid.width + left, line * grid.width + right + 1):
            row = grid.heads[cell]
            while row != NO_ROW:
                grid.found[count] = row
                count += 1
                row = grid.links[row]
    return count


@routine
def _clamp(position: float, cells: int) -> int:
    """The cell of a position, or the nearest one. No value, even NaN, gives one off the map."""
    return int(min(position, cells - 1.0)) if position > 0 else 0
