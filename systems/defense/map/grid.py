"""The spatial grid, which finds the enemies near a place without looking at the others."""

import math
from typing import Any

import numpy as np

from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Bodies, Book, Modifiers, Weighed
from components.defense.terrain import FlowField, Grid, Ranks
from components.defense.towers import Tower
from config.schemas import Config
from ecs.game import depends_on
from ecs.kernel import routine
from ecs.pool import NO_ROW, new_memo, note_row
from ecs.records import Records, records
from ecs.system import due_when
from ecs.world import World
from systems.defense.enemies.health import ROWS_A_WORD
from systems.defense.geometry import distance_along, distance_squared

FEW = 48
"""With up to this many enemies, checking each is quicker than checking each cell within reach."""
_LEAST_ROWS = 256

Line = tuple[float, float, float, float, float]
"""The x and y of its start, those of its direction, and its length."""


@depends_on(lambda world, config: len(world.single(FlowField).distances))
def build_grid(world: World, config: Config) -> None:
    """Allocate the grid and `Bodies`, with room for twice the present enemies and towers."""
    field = world.single(FlowField)
    rows = 2 * (len(world.pool(Enemy)) + len(world.pool(Tower))) + _LEAST_ROWS
    cells = len(field.distances)
    heads, open_heads = np.empty((2, cells), np.int64)
    links, open_links = np.empty((2, rows), np.int64)
    ranks: Any = np.zeros(cells, Ranks.dtype)
    memo, found = new_memo(rows // 2), np.empty(rows, np.int64)
    height = cells // field.width
    world.put(Grid(field.width, height, heads, links, ranks, memo, found, open_heads, open_links))
    world.put(_bodies(rows, cells, int(world.single(Book).has_doses)), Weighed())


def _bodies(rows: int, cells: int, stride: int) -> Bodies:
    unchanged: Any = records(Modifiers, [Modifiers()])
    enemies, towers = (unchanged.repeat(rows if stride else 1) for _ in range(2))
    (chosen, struck), killers = np.empty((2, rows), np.int64), np.empty(rows, np.int64)
    unclaimed, leaving = np.zeros((2, rows // ROWS_A_WORD + 1), np.int64)
    tower_rows = np.empty(cells, np.int64)
    return Bodies(enemies, towers, stride, chosen, struck, unclaimed, leaving, killers, tower_rows)


def _is_full(grid: Grid, enemies: Records[Enemy], towers: Records[Tower]) -> bool:
    return len(grid.links) <= len(enemies) + len(towers)


@due_when(_is_full)
def grow_grid(world: World, config: Config) -> None:
    build_grid(world, config)


@routine
def clear_grid(grid: Grid) -> None:
    grid.heads[:] = NO_ROW


@routine
def file_enemies(grid: Grid, enemies: Records[Enemy]) -> None:
    """Fill the grid. Only a search that comes before `advance_enemies` in the tick needs this."""
    clear_grid(grid)
    for row, enemy in enumerate(enemies):
        enter_in_grid(grid, enemy, row)


@routine
def cell_of(grid: Grid, enemy: Enemy) -> int:
    return min(max(int(enemy.y) * grid.width + int(enemy.x), 0), len(grid.heads) - 1)


@routine
def enter_in_grid(grid: Grid, enemy: Enemy, row: int) -> int:
    """Returns the cell."""
    cell = cell_of(grid, enemy)
    grid.links[row], grid.heads[cell] = grid.heads[cell], row
    note_row(grid.memo, enemy.id, row)
    return cell


@routine
def rank_in_grid(grid: Grid, enemy: Enemy, row: int, cell: int, field: FlowField) -> None:
    """Lower the ranks of the cell that an enemy has just entered. Its first enemy resets them."""
    ranks, lowest = ranks_of(enemy, field), grid.lowest_ranks[cell]
    stale = math.inf if grid.links[row] == NO_ROW else -math.inf
    lowest.first = min(max(lowest.first, stale), ranks.first)
    lowest.last = min(max(lowest.last, stale), ranks.last)
    lowest.strongest = min(max(lowest.strongest, stale), ranks.strongest)
    lowest.weakest = min(max(lowest.weakest, stale), ranks.weakest)


@routine
def ranks_of(enemy: Enemy, field: FlowField) -> Ranks:
    to_go = field.distances[enemy.cell] + enemy.leg
    return Ranks(first=to_go, last=-to_go, strongest=-enemy.hp, weakest=enemy.hp)


@routine
def gather_cells(grid: Grid, x: float, y: float, end_x: float, end_y: float, margin: float) -> int:
    """Put in `grid.found` the occupied cells near a line. Returns how many."""
    left = clamp(min(x, end_x) - margin, grid.width)
    right = clamp(max(x, end_x) + margin, grid.width)
    top = clamp(min(y, end_y) - margin, grid.height)
    bottom = clamp(max(y, end_y) + margin, grid.height)
    # Here and below, every candidate is written but only some are counted, which avoids a branch.
    count = 0
    for line in range(top, bottom + 1):
        for cell in range(line * grid.width + left, line * grid.width + right + 1):
            grid.found[count] = cell
            count += grid.heads[cell] != NO_ROW
    return count


@routine
def _gather(grid: Grid, x: float, y: float, end_x: float, end_y: float, margin: float) -> int:
    """Put in `grid.found` the rows that may be within `margin` of a line. Returns how many."""
    count = gather_cells(grid, x, y, end_x, end_y, margin)
    for index in range(count):
        grid.found[index] = grid.heads[grid.found[index]]
    # The lists are followed side by side, so that the processor fetches many at once.
    followed = 0
    while followed < count:
        row = grid.found[count] = grid.links[grid.found[followed]]
        count += row != NO_ROW
        followed += 1
    return count


@routine
def gather_within(grid: Grid, enemies: Records[Enemy], x: float, y: float, radius: float) -> int:
    """Put in `grid.found` the rows whose middles are within `radius`. Returns how many."""
    count = 0
    for index in range(_gather(grid, x, y, x, y, radius)):
        row = grid.found[count] = grid.found[index]
        count += distance_squared(x, y, enemies[row]) <= radius * radius
    return count


@routine
def gather_touching(
    grid: Grid, enemies: Records[Enemy], table: EnemyTable, line: Line, radius: float
) -> int:
    """Put in `grid.found` the rows whose bodies are within `radius` of a line. Returns how many."""
    x, y, dx, dy, length = line
    margin, count = radius + table.largest_radius, 0
    for index in range(_gather(grid, x, y, x + dx * length, y + dy * length, margin)):
        row = grid.found[count] = grid.found[index]
        reach = radius + table.kinds[enemies[row].kind].radius
        along = min(max(distance_along(x, y, dx, dy, enemies[row]), 0.0), length)
        count += distance_squared(x + dx * along, y + dy * along, enemies[row]) <= reach * reach
    return count


@routine
def clamp(position: float, cells: int) -> int:
    """The cell of a position, or the nearest one. No value, even NaN, gives one off the map."""
    return int(min(position, cells - 1.0)) if position > 0 else 0
