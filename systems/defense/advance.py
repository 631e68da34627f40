"""All that happens to every enemy on every tick, in one pass over them.

A horde outgrows the processor's cache, and then each further pass costs as much as this one.
"""

from components.defense.battle import Battle
from components.defense.enemies import Enemy
from components.defense.terrain import FlowField, Grid
from components.defense.towers import Armoury, Tower
from config.schemas import Config
from ecs.arrays import Ints
from ecs.kernel import kernel
from ecs.records import Records
from ecs.world import World
from systems.defense.grid import clear_grid, enter_in_grid, grid_with_room
from systems.defense.movement import move
from systems.defense.statuses import tick_statuses

_BATCH = 8  # three short loops run faster than one long one, if their rows are still at hand


def advance_enemies(world: World, config: Config) -> None:
    enemies = world.pool(Enemy)
    _advance(
        enemies,
        world.single(FlowField),
        world.single(Battle).seed,
        world.pool(Tower),
        world.single(Armoury).memo,
        grid_with_room(world, len(enemies)),
    )


@kernel
def _advance(
    enemies: Records[Enemy],
    field: FlowField,
    seed: int,
    towers: Records[Tower],
    tower_memo: Ints,
    grid: Grid,
) -> None:
    clear_grid(grid)
    for start in range(0, len(enemies), _BATCH):
        batch = enemies[start : start + _BATCH]
        for enemy in batch:
            move(enemy, field, seed)
        for enemy in batch:
            tick_statuses(enemy, towers, tower_memo)
        for row, enemy in enumerate(batch, start):
            enter_in_grid(grid, enemy, row, field)
