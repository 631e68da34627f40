"""Burn, slow and frost. A new burn or slow refreshes the old, and the stronger holds."""

from components.defense.enemies import Enemy
from components.defense.towers import Does, Effect, Tower
from ecs.arrays import Ints
from ecs.kernel import routine
from ecs.pool import NOBODY, recall_row
from ecs.records import Records
from systems.defense.enemies.health import deal_damage


@routine
def apply_burn(enemy: Enemy, per_tick: float, ticks: int, tower: int) -> None:
    if per_tick > 0:
        enemy.burn_ticks = max(enemy.burn_ticks, ticks)
        if per_tick >= enemy.burn_per_tick:
            enemy.burn_per_tick, enemy.burn_tower = per_tick, tower


@routine
def apply_slow(enemy: Enemy, slow: float, ticks: int) -> None:
    if enemy.slow > 0:  # or it would prolong a freeze
        enemy.slow, enemy.slow_ticks = min(enemy.slow, slow), max(enemy.slow_ticks, ticks)


@routine
def add_frost(enemy: Enemy, effect: Effect) -> None:
    """A freeze is a slow to nothing, which takes the place of the slow that led to it."""
    if enemy.frost >= 0:
        enemy.frost += effect.frost
        if enemy.frost >= 100:
            enemy.slow, enemy.slow_ticks = 0.0, effect.freeze_ticks
            enemy.frost = -(effect.freeze_ticks + effect.immune_ticks)


@routine
def tick_statuses(enemy: Enemy, towers: Records[Tower], memo: Ints) -> None:
    if enemy.slow_ticks == 1:
        enemy.slow = 1.0
    enemy.slow_ticks = max(enemy.slow_ticks - 1, 0)
    enemy.frost += enemy.frost < 0
    if enemy.burn_ticks > 0:
        row = recall_row(towers, enemy.burn_tower, memo)
        deal_damage(enemy, enemy.burn_per_tick, towers, row, Does.BURN.value)
        enemy.burn_ticks -= 1
        if enemy.burn_ticks == 0:
            enemy.burn_per_tick, enemy.burn_tower = 0.0, NOBODY
