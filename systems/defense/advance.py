"""All that happens to every enemy on every tick, in one pass over them.

A horde outgrows the processor's cache, and then each further pass costs as much as this one.
"""

from components.defense.battle import Seeds
from components.defense.enemies import Enemy
from components.defense.terrain import FlowField, Grid
from components.defense.towers import Armoury, Tower
from ecs.records import Records
from ecs.system import system
from systems.defense.grid import clear_grid, enter_in_grid
from systems.defense.movement import move
from systems.defense.statuses import tick_statuses

_BATCH = 8  # three short loops run faster than one long one, if their rows are still at hand


@system
def advance_enemies(
    enemies: Records[Enemy],
    towers: Records[Tower],
    field: FlowField,
    grid: Grid,
    armoury: Armoury,
    seeds: Seeds,
) -> None:
    clear_grid(grid)
    for start in range(0, len(enemies), _BATCH):
        batch = enemies[start : start + _BATCH]
        for enemy in batch:
            move(enemy, field, seeds.enemy_seed)
        for enemy in batch:
            tick_statuses(enemy, towers, armoury.memo)
        for row, enemy in enumerate(batch, start):
            enter_in_grid(grid, enemy, row, field)
