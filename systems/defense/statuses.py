"""Burn and slow. A new one refreshes the old, and the stronger of the two holds."""

from components.defense.enemies import Enemy
from components.defense.towers import Armoury, Tower
from config.schemas import Config
from ecs.arrays import Ints
from ecs.kernel import kernel, routine
from ecs.pool import NOBODY, recall_row
from ecs.records import Records
from ecs.world import World
from systems.defense.wounds import wound


@routine
def ignite(enemy: Enemy, per_tick: float, ticks: int, tower: int) -> None:
    if per_tick > 0:
        enemy.burn_ticks = max(enemy.burn_ticks, ticks)
        if per_tick >= enemy.burn_per_tick:
            enemy.burn_per_tick, enemy.burn_tower = per_tick, tower


@routine
def chill(enemy: Enemy, slow: float, ticks: int) -> None:
    if ticks > 0:
        enemy.slow, enemy.slow_ticks = min(enemy.slow, slow), max(enemy.slow_ticks, ticks)


def tick_statuses(world: World, config: Config) -> None:
    _tick(world.pool(Enemy), world.pool(Tower), world.single(Armoury).memo)


@kernel
def _tick(enemies: Records[Enemy], towers: Records[Tower], memo: Ints) -> None:
    for enemy in enemies:
        if enemy.slow_ticks == 1:
            enemy.slow = 1.0
        enemy.slow_ticks = max(enemy.slow_ticks - 1, 0)
        if enemy.burn_ticks > 0:
            row = recall_row(towers, enemy.burn_tower, memo)
            wound(enemy, enemy.burn_per_tick, towers, row, True)
            enemy.burn_ticks -= 1
            if enemy.burn_ticks == 0:
                enemy.burn_per_tick, enemy.burn_tower = 0.0, NOBODY
