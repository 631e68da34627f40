"""Whom each tower means to shoot.

A tower keeps its target until it has fired at it, so it cannot dither between two.
"""

from components.defense.enemies import Enemy
from components.defense.terrain import FlowField, Grid
from components.defense.towers import Armoury, Targeting, Tower, Weapon
from config.schemas import Config
from ecs.arrays import Ints
from ecs.kernel import kernel, routine
from ecs.pool import NO_ROW, NOBODY, recall_row
from ecs.records import Records
from ecs.world import World
from systems.defense.geometry import distance_squared, meeting_point
from systems.defense.grid import gather_within


def pick_targets(world: World, config: Config) -> None:
    _pick(
        world.pool(Tower),
        world.single(Armoury).weapons,
        world.pool(Enemy),
        world.single(Grid),
        world.single(FlowField).distances,
    )


@kernel
def _pick(
    towers: Records[Tower],
    weapons: Records[Weapon],
    enemies: Records[Enemy],
    grid: Grid,
    distances: Ints,
) -> None:
    for tower in towers:
        weapon = weapons[tower.weapon]
        row = recall_row(enemies, tower.target, grid.memo)
        if row == NO_ROW or not _in_range(tower, weapon, enemies[row]):
            row = _best_in_range(tower, weapon, enemies, grid, distances)
        if row == NO_ROW:
            tower.target = NOBODY
        else:
            enemy = enemies[row]
            tower.target = enemy.id
            tower.lead_x, tower.lead_y = meeting_point(tower.x, tower.y, weapon.shot_pace, enemy)


@routine
def _in_range(tower: Tower, weapon: Weapon, enemy: Enemy) -> bool:
    return distance_squared(tower.x, tower.y, enemy) <= weapon.reach * weapon.reach


@routine
def _best_in_range(
    tower: Tower, weapon: Weapon, enemies: Records[Enemy], grid: Grid, distances: Ints
) -> int:
    best, best_rank = NO_ROW, 0.0
    for index in range(gather_within(grid, enemies, tower.x, tower.y, weapon.reach)):
        row = grid.found[index]
        rank = _rank(tower, enemies[row], distances)
        if best == NO_ROW or rank < best_rank or (rank == best_rank and row < best):
            best, best_rank = row, rank
    return best


@routine
def _rank(tower: Tower, enemy: Enemy, distances: Ints) -> float:
    """The lowest is chosen."""
    if tower.targeting == Targeting.NEAREST:
        return distance_squared(tower.x, tower.y, enemy)
    if tower.targeting == Targeting.STRONGEST:
        return -enemy.hp
    if tower.targeting == Targeting.WEAKEST:
        return enemy.hp
    to_go: float = distances[enemy.cell] + enemy.leg
    return to_go if tower.targeting == Targeting.FIRST else -to_go
