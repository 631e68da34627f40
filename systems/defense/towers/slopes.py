"""Targeting on a mountain, where a tower's reach depends on where its target stands."""

import math

from components.defense.enemies import Enemy, EnemyTable, Kind
from components.defense.terrain import FlowField, Grid, Ground
from components.defense.towers import Armoury, Tower, Weapon
from ecs.game import only_if
from ecs.kernel import routine
from ecs.pool import NO_ROW, recall_row
from ecs.records import Records
from ecs.system import system
from systems.defense.map.grid import gather
from systems.defense.map.ground import cell_under, has_slopes, steps_down
from systems.defense.towers.targeting import can_shoot, rank_of, take_aim


@routine
def reach_onto(ground: Ground, reach: float, start: int, end: int) -> float:
    """From one cell, at a walker on another."""
    return reach * (1 + ground.range_per_step * steps_down(ground, start, end))


@only_if(has_slopes)
@system
def pick_targets_on_slopes(
    towers: Records[Tower],
    enemies: Records[Enemy],
    armoury: Armoury,
    table: EnemyTable,
    grid: Grid,
    field: FlowField,
    ground: Ground,
) -> None:
    for tower in towers:
        weapon, kinds = armoury.weapons[tower.weapon], table.kinds
        best, best_rank = recall_row(enemies, tower.target, grid.memo), math.inf
        if best == NO_ROW or not _sees(tower, weapon, enemies[best], kinds, ground):
            best, farthest = NO_ROW, weapon.reach * (1 + ground.range_per_step * ground.most_steps)
            for index in range(gather(grid, tower.x, tower.y, tower.x, tower.y, farthest)):
                row = grid.found[index]
                rank = rank_of(tower, enemies[row], field)
                better = rank < best_rank or (rank == best_rank and row < best)
                if better and _sees(tower, weapon, enemies[row], kinds, ground):
                    best, best_rank = row, rank
        take_aim(tower, weapon, enemies, best)


@routine
def _sees(tower: Tower, weapon: Weapon, enemy: Enemy, kinds: Records[Kind], ground: Ground) -> bool:
    here, there = cell_under(ground, tower.x, tower.y), cell_under(ground, enemy.x, enemy.y)
    reach = (
        weapon.reach if kinds[enemy.kind].flies else reach_onto(ground, weapon.reach, here, there)
    )
    return can_shoot(tower, weapon, reach, enemy)
