"""Whom each tower means to shoot.

A tower keeps its target until it has fired at it, so it cannot dither between two.
"""

import math
from typing import NamedTuple

from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Bodies
from components.defense.terrain import FlowField, Grid, Ground, Ranks
from components.defense.towers import Armoury, Targeting, Tower
from ecs.kernel import routine
from ecs.pool import NO_ROW, NOBODY, recall_row
from ecs.records import Records
from ecs.system import system
from systems.defense.enemies.modifiers import DISABLED, FLYING, UNTARGETABLE, flags_of, on_tower
from systems.defense.geometry import distance_squared, meeting_point
from systems.defense.map.grid import FEW, gather_cells, ranks_of
from systems.defense.map.ground import cell_under, steps_down


class _Sight(NamedTuple):
    """What decides whom a tower can shoot."""

    reach: float
    farthest: float
    """The reach down the longest slope."""
    blind: float
    table: EnemyTable
    ground: Ground
    bodies: Bodies


@system
def pick_targets(
    towers: Records[Tower],
    enemies: Records[Enemy],
    armoury: Armoury,
    table: EnemyTable,
    grid: Grid,
    field: FlowField,
    ground: Ground,
    bodies: Bodies,
) -> None:
    most_gain = 1 + ground.range_per_step * ground.most_steps
    for number, tower in enumerate(towers):
        weapon, held = armoury.weapons[tower.weapon], on_tower(bodies, number)
        reach = weapon.reach * held.reach
        sight = _Sight(reach, reach * most_gain, weapon.blind, table, ground, bodies)
        row = NO_ROW if tower.target == NOBODY else recall_row(enemies, tower.target, grid.memo)
        if held.flag_set & DISABLED:
            row = NO_ROW
        elif row == NO_ROW or not _can_shoot(tower, sight, enemies[row], row):
            if len(enemies) <= FEW:
                row = _best_of_all(tower, sight, enemies, field)
            else:
                row = _best_in_range(tower, sight, enemies, grid, field)
        if row == NO_ROW:
            tower.target = NOBODY
        else:
            enemy = enemies[row]
            tower.target = enemy.id
            tower.lead_x, tower.lead_y = meeting_point(tower.x, tower.y, weapon.shot_pace, enemy)


@routine
def reach_onto(ground: Ground, reach: float, start: int, end: int) -> float:
    """The reach from the cell `start` to a walker on `end`: longer downhill and shorter uphill."""
    return reach * (1 + ground.range_per_step * steps_down(ground, start, end))


@routine
def _can_shoot(tower: Tower, sight: _Sight, enemy: Enemy, row: int) -> bool:
    reach, ground, gap = sight.reach, sight.ground, distance_squared(tower.x, tower.y, enemy)
    if ground.most_steps and not flags_of(enemy, row, sight.table, sight.bodies) & FLYING:
        here, there = cell_under(ground, tower.x, tower.y), cell_under(ground, enemy.x, enemy.y)
        reach = reach_onto(ground, reach, here, there)
    is_in_reach = enemy.hp > 0 and sight.blind * sight.blind <= gap <= reach * reach
    return is_in_reach and not flags_of(enemy, row, sight.table, sight.bodies) & UNTARGETABLE


@routine
def _best_of_all(tower: Tower, sight: _Sight, enemies: Records[Enemy], field: FlowField) -> int:
    best, best_rank = NO_ROW, math.inf
    for row, enemy in enumerate(enemies):
        is_near = distance_squared(tower.x, tower.y, enemy) <= sight.farthest * sight.farthest
        if is_near and _can_shoot(tower, sight, enemy, row):
            rank = _rank_of(tower, enemy, field)
            if rank < best_rank:
                best, best_rank = row, rank
    return best


@routine
def _best_in_range(
    tower: Tower, sight: _Sight, enemies: Records[Enemy], grid: Grid, field: FlowField
) -> int:
    """Search the most promising cell first, and then only cells that could hold a better target."""
    count = gather_cells(grid, tower.x, tower.y, tower.x, tower.y, sight.farthest)
    _put_likeliest_first(tower, sight.reach, grid, count)
    best, best_rank = NO_ROW, math.inf
    for index in range(count):
        cell = grid.found[index]
        if _lowest_rank(tower, grid, cell) > best_rank:
            continue
        in_reach = _gap_squared(tower, grid, cell) <= sight.farthest * sight.farthest
        row = grid.heads[cell] if in_reach else NO_ROW
        while row != NO_ROW:
            rank = _rank_of(tower, enemies[row], field)
            better = rank < best_rank or (rank == best_rank and row < best)
            if better and _can_shoot(tower, sight, enemies[row], row):
                best, best_rank = row, rank
            row = grid.links[row]
    return best


@routine
def _put_likeliest_first(tower: Tower, reach: float, grid: Grid, count: int) -> None:
    """Move the most promising cell to the front of `grid.found`.

    Only cells well within reach count, since the best enemy of another may be just out of it.
    """
    inner, lowest = reach - 0.5, math.inf
    for index in range(count):
        cell = grid.found[index]
        rank = _lowest_rank(tower, grid, cell)
        if rank < lowest and _gap_squared(tower, grid, cell) <= inner * inner:
            lowest, grid.found[index], grid.found[0] = rank, grid.found[0], cell


@routine
def _rank_of(tower: Tower, enemy: Enemy, field: FlowField) -> float:
    if tower.targeting == Targeting.NEAREST:
        return distance_squared(tower.x, tower.y, enemy)
    return _rank_for(tower, ranks_of(enemy, field))


@routine
def _rank_for(tower: Tower, ranks: Ranks) -> float:
    return (ranks.first, ranks.last, ranks.strongest, ranks.weakest)[tower.targeting]


@routine
def _lowest_rank(tower: Tower, grid: Grid, cell: int) -> float:
    """A lower bound on the ranks of the enemies in a cell."""
    if tower.targeting == Targeting.NEAREST:
        return _gap_squared(tower, grid, cell)
    return _rank_for(tower, grid.lowest_ranks[cell])


@routine
def _gap_squared(tower: Tower, grid: Grid, cell: int) -> float:
    """The squared distance from a tower to the nearest point of a cell."""
    top, left = divmod(cell, grid.width)
    x = min(max(tower.x, left), left + 1.0) - tower.x
    y = min(max(tower.y, top), top + 1.0) - tower.y
    return x * x + y * y
