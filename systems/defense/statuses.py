"""Burn and slow. A new one refreshes the old, and the stronger of the two holds."""

from components.defense.enemies import Enemy
from components.defense.towers import Tower
from ecs.arrays import Ints
from ecs.kernel import routine
from ecs.pool import NOBODY, recall_row
from ecs.records import Records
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


@routine
def tick_statuses(enemy: Enemy, towers: Records[Tower], memo: Ints) -> None:
    if enemy.slow_ticks == 1:
        enemy.slow = 1.0
    enemy.slow_ticks = max(enemy.slow_ticks - 1, 0)
    if enemy.burn_ticks > 0:
        wound(enemy, enemy.burn_per_tick, towers, recall_row(towers, enemy.burn_tower, memo), True)
        enemy.burn_ticks -= 1
        if enemy.burn_ticks == 0:
            enemy.burn_per_tick, enemy.burn_tower = 0.0, NOBODY
