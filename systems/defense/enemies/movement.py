"""Enemies walk from cell to cell down the flow field, each keeping to its own lane.

The same pass ticks their statuses and files them in the grid. A horde does not fit in the
processor's cache, so a separate pass for either would cost as much as this one.
"""

from components.defense.abilities import NONE, Credit
from components.defense.battle import Seeds
from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies
from components.defense.terrain import EAST, NORTH, SOUTH, WEST, FlowField, Grid
from ecs.arrays import prefetch
from ecs.kernel import routine
from ecs.records import Records
from ecs.system import system
from systems.defense.abilities.statuses import tick_fields
from systems.defense.enemies.health import note_gone
from systems.defense.map.grid import FEW, cell_of, clear_grid, enter_in_grid, rank_in_grid
from systems.defense.waves.spawning import Draw, enemy_chance

_BATCH = 8  # three short loops run faster than one long one, if the rows stay in the cache
_HORDE = 20_000  # above this, the enemies' rows and cells no longer fit in the cache


@system
def advance_enemies(
    enemies: Records[Enemy],
    ledger: Records[Credit],
    field: FlowField,
    grid: Grid,
    bodies: Bodies,
    act: Act,
    seeds: Seeds,
) -> None:
    clear_grid(grid)
    act.listed = NONE
    for start in range(0, len(enemies), _BATCH):
        batch = enemies[start : start + _BATCH]
        if len(enemies) > _HORDE:
            _fetch_ahead(enemies, start, grid, field)
        for enemy in batch:
            move(enemy, enemy.pace * enemy.slow, field, seeds.enemy_seed)
        for row, enemy in enumerate(batch, start):
            if enemy.gone:
                note_gone(bodies, row, NONE)
            tick_fields(enemy, row, ledger, bodies)
        for row, enemy in enumerate(batch, start):
            cell = enter_in_grid(grid, enemy, row)
            if len(enemies) > FEW:
                rank_in_grid(grid, enemy, row, cell, field)


@routine
def _fetch_ahead(enemies: Records[Enemy], start: int, grid: Grid, field: FlowField) -> None:
    """Prefetch the cells of the enemies two batches ahead, and the rows of those further on."""
    ahead = start + 2 * _BATCH
    for row in range(ahead, min(ahead + _BATCH, len(enemies))):
        cell = cell_of(grid, enemies[row])
        prefetch(enemies, row + _BATCH * _BATCH)
        prefetch(grid.heads, cell)
        prefetch(grid.lowest_ranks, cell)
        prefetch(field.distances, enemies[row].cell)


@routine
def move(enemy: Enemy, stride: float, field: FlowField, seed: int) -> None:
    while stride >= enemy.leg:
        stride -= enemy.leg
        _walk(enemy, enemy.leg)
        if field.exits[enemy.cell] == 0:
            enemy.gone, stride = 1, 0.0
            break
        _turn(enemy, field, seed)
    _walk(enemy, stride)


@routine
def _walk(enemy: Enemy, distance: float) -> None:
    enemy.x += enemy.dx * distance
    enemy.y += enemy.dy * distance
    enemy.leg -= distance


@routine
def _turn(enemy: Enemy, field: FlowField, seed: int) -> None:
    exits = field.exits[enemy.cell]
    if exits & (exits - 1):
        ways = (exits & 1) + (exits >> 1 & 1) + (exits >> 2 & 1) + (exits >> 3)
        for _ in range(int(enemy_chance(seed ^ enemy.cell, enemy.id, Draw.FORK) * ways)):
            exits &= exits - 1  # skip the lowest exit
        exits &= -exits
    dx, dy = int(exits == EAST) - int(exits == WEST), int(exits == SOUTH) - int(exits == NORTH)
    enemy.cell += dy * field.width + dx
    enemy.dx, enemy.dy, enemy.leg = dx, dy, 1.0
