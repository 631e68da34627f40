"""Venom: each hit leaves a dose of its own, so that doses stack where burns do not."""

from components.defense.enemies import Enemy, Roster, Sting
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Does, Tower
from config.schemas.defense.tower import Element
from ecs.game import only_if
from ecs.pool import NO_ROW, recall_row
from ecs.records import Records
from ecs.system import Read, Spawn, system
from systems.defense.enemies.health import wound
from systems.defense.events import Hit, Impact
from systems.defense.towers.armoury import armed_with, later

POISON = list(Element).index(Element.POISON)


@only_if(armed_with(Does.VENOM))
@system
def seep_venom(
    stings: Records[Sting],
    enemies: Records[Enemy],
    towers: Records[Tower],
    armoury: Armoury,
    grid: Grid,
) -> None:
    for sting in stings:
        row = recall_row(enemies, sting.enemy, grid.memo)
        if row != NO_ROW:
            tower = recall_row(towers, sting.tower, armoury.memo)
            wound(enemies[row], sting.per_tick, towers, tower, Does.VENOM.value)
        sting.ticks -= 1
        sting.gone = row == NO_ROW or sting.ticks <= 0


@only_if(armed_with(Does.VENOM))
@system
def leave_stings(
    hits: Read[Hit],
    impacts: Read[Impact],
    enemies: Records[Enemy],
    armoury: Armoury,
    roster: Roster,
    grid: Grid,
    stings: Spawn[Sting],
) -> None:
    """A tower's venoms make one dose, which lasts as long as the longest."""
    for hit in hits:
        impact, share, ticks = impacts[hit.impact], 0.0, 0
        weapon = armoury.weapons[impact.weapon]
        for effect in armoury.effects[later(weapon)]:
            if effect.does == Does.VENOM:
                share, ticks = share + effect.share, max(ticks, effect.ticks)
        if ticks and not hit.blocked:
            kind = enemies[recall_row(enemies, hit.enemy, grid.memo)].kind
            dose = share * weapon.damage * weapon.pellets * roster.exposure[kind, POISON]
            stings.add(
                Sting(enemy=hit.enemy, tower=impact.tower, per_tick=dose / ticks, ticks=ticks)
            )
