"""Burn, slow, frost and venom.

A new burn or slow refreshes the old, and the stronger holds. Each venom hit leaves its own stack.
"""

from components.defense.enemies import Enemy, EnemyTable, VenomStack
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Does, Effect, Tower
from config.schemas.run.parts import Element
from ecs.arrays import Ints
from ecs.game import only_if
from ecs.kernel import routine
from ecs.pool import NO_ROW, NOBODY, recall_row
from ecs.records import Records
from ecs.system import Read, Spawn, system
from systems.defense.enemies.health import deal_damage
from systems.defense.events import Hit, Impact
from systems.defense.towers.armoury import armed_with, later_effects

POISON = list(Element).index(Element.POISON)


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


@only_if(armed_with(Does.VENOM))
@system
def tick_venom(
    stacks: Records[VenomStack],
    enemies: Records[Enemy],
    towers: Records[Tower],
    armoury: Armoury,
    grid: Grid,
) -> None:
    for stack in stacks:
        row = recall_row(enemies, stack.enemy, grid.memo)
        if row != NO_ROW:
            tower = recall_row(towers, stack.tower, armoury.memo)
            deal_damage(enemies[row], stack.per_tick, towers, tower, Does.VENOM.value)
        stack.ticks -= 1
        stack.gone = row == NO_ROW or stack.ticks <= 0


@only_if(armed_with(Does.VENOM))
@system
def apply_venom(
    hits: Read[Hit],
    impacts: Read[Impact],
    enemies: Records[Enemy],
    armoury: Armoury,
    table: EnemyTable,
    grid: Grid,
    stacks: Spawn[VenomStack],
) -> None:
    """A tower's venoms make one stack, which lasts as long as the longest."""
    for hit in hits:
        impact, share, ticks = impacts[hit.impact], 0.0, 0
        weapon = armoury.weapons[impact.weapon]
        for effect in armoury.effects[later_effects(weapon)]:
            if effect.does == Does.VENOM:
                share, ticks = share + effect.share, max(ticks, effect.ticks)
        if ticks and not hit.blocked:
            kind = enemies[recall_row(enemies, hit.enemy, grid.memo)].kind
            total = share * weapon.damage * weapon.pellets * table.exposure[kind, POISON]
            stacks.add(
                VenomStack(enemy=hit.enemy, tower=impact.tower, per_tick=total / ticks, ticks=ticks)
            )
