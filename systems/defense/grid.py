"""The spatial grid, which finds the enemies near a place without looking at the others."""

import numpy as np

from components.defense.enemies import Enemy
from components.defense.terrain import FlowField, Grid
from config.schemas import Config
from ecs.kernel import kernel, routine
from ecs.pool import NO_ROW, new_memo, note_row
from ecs.records import Records
from ecs.world import World
from systems.defense.geometry import distance_squared


def lay_grid(world: World, config: Config) -> None:
    if not world.has(Grid):
        field, none = world.single(FlowField), np.empty(1, np.int64)
        cells = len(field.distances)
        heads = np.empty(cells, np.int64)
        world.put(Grid(field.width, cells // field.width, heads, none, new_memo(0), none))


def index_enemies(world: World, config: Config) -> None:
    grid, enemies = world.single(Grid), world.pool(Enemy)
    if len(grid.links) <= len(enemies):
        links, found = np.empty((2, 2 * len(enemies)), np.int64)
        world.put(grid := grid._replace(links=links, memo=new_memo(len(links)), found=found))
    _index(grid, enemies)


@kernel
def _index(grid: Grid, enemies: Records[Enemy]) -> None:
    for cell in range(len(grid.heads)):
        grid.heads[cell] = NO_ROW
    for row, enemy in enumerate(enemies):
        cell = min(max(int(enemy.y) * grid.width + int(enemy.x), 0), len(grid.heads) - 1)
        grid.links[row] = grid.heads[cell]
        grid.heads[cell] = row
        note_row(grid.memo, enemy.id, row)


@routine
def gather(grid: Grid, x: float, y: float, end_x: float, end_y: float, margin: float) -> int:
    """Put in `grid.found` the rows that may be within `margin` of a line. Returns how many."""
    left = _clamp(min(x, end_x) - margin, grid.width)
    right = _clamp(max(x, end_x) + margin, grid.width)
    top = _clamp(min(y, end_y) - margin, grid.height)
    bottom = _clamp(max(y, end_y) + margin, grid.height)
    # The lists are followed side by side, and every row is written but only some are counted.
    # With no branch to guess at, the processor fetches many at once.
    count = followed = 0
    for line in range(top, bottom + 1):
        for cell in range(line * grid.width + left, line * grid.width + right + 1):
            row = grid.found[count] = grid.heads[cell]
            count += row != NO_ROW
    while followed < count:
        row = grid.found[count] = grid.links[grid.found[followed]]
        count += row != NO_ROW
        followed += 1
    return count


@routine
def gather_within(grid: Grid, enemies: Records[Enemy], x: float, y: float, radius: float) -> int:
    """Put in `grid.found` the rows whose middles are within `radius`. Returns how many."""
    count = 0
    for index in range(gather(grid, x, y, x, y, radius)):
        row = grid.found[count] = grid.found[index]
        count += distance_squared(x, y, enemies[row]) <= radius * radius
    return count


@routine
def _clamp(position: float, cells: int) -> int:
    """The cell of a position, or the nearest one. No value, even NaN, gives one off the map."""
    return int(min(position, cells - 1.0)) if position > 0 else 0
