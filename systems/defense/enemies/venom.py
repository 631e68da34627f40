"""Venom: each hit leaves a stack of its own, whereas a new burn only refreshes the old."""

from components.defense.enemies import Enemy, EnemyTable, VenomStack
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Does, Tower
from config.schemas.run.parts import Element
from ecs.game import only_if
from ecs.pool import NO_ROW, recall_row
from ecs.records import Records
from ecs.system import Read, Spawn, system
from systems.defense.enemies.health import deal_damage
from systems.defense.events import Hit, Impact
from systems.defense.towers.armoury import armed_with, later_effects

POISON = list(Element).index(Element.POISON)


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
