"""Venom: each hit leaves a dose of its own, so that doses stack where burns do not."""

from components.defense.enemies import Enemy, Roster, Sting
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Does, Tower
from config.schemas import Config
from config.schemas.defense_tower import Element
from ecs.arrays import Ints
from ecs.game import only_if
from ecs.kernel import kernel
from ecs.pool import NO_ROW, recall_row
from ecs.records import Records
from ecs.world import World
from systems.defense.armoury import armed_with, later
from systems.defense.events import Hit, Impact
from systems.defense.wounds import wound

POISON = list(Element).index(Element.POISON)


@only_if(armed_with(Does.VENOM))
def seep_venom(world: World, config: Config) -> None:
    enemies, armoury, memo = world.pool(Enemy), world.single(Armoury), world.single(Grid).memo
    stings, hits = world.pool(Sting), world.events.rows(Hit)
    if len(stings) and _seep(stings, enemies, memo, world.pool(Tower), armoury.memo):
        world.compact(Sting)
    if len(hits):
        room, impacts = world.room(Sting, len(hits)), world.events.rows(Impact)
        world.admit(
            Sting, _sting(hits, impacts, armoury, enemies, memo, world.single(Roster), room)
        )


@kernel
def _sting(
    hits: Records[Hit],
    impacts: Records[Impact],
    armoury: Armoury,
    enemies: Records[Enemy],
    memo: Ints,
    roster: Roster,
    room: Records[Sting],
) -> int:
    """A tower's venoms make one dose, which lasts as long as the longest."""
    count = 0
    for hit in hits:
        weapon, share, ticks = armoury.weapons[impacts[hit.impact].weapon], 0.0, 0
        for effect in armoury.effects[later(weapon)]:
            if effect.does == Does.VENOM:
                share, ticks = share + effect.share, max(ticks, effect.ticks)
        if ticks and not hit.blocked:
            exposure = roster.exposure[enemies[recall_row(enemies, hit.enemy, memo)].kind, POISON]
            sting = room[count]
            sting.gone, sting.enemy, sting.tower = 0, hit.enemy, impacts[hit.impact].tower
            sting.per_tick = share * weapon.damage * weapon.pellets * exposure / ticks
            sting.ticks = ticks
            count += 1
    return count


@kernel
def _seep(
    stings: Records[Sting],
    enemies: Records[Enemy],
    memo: Ints,
    towers: Records[Tower],
    tower_memo: Ints,
) -> int:
    ended = 0
    for sting in stings:
        row = recall_row(enemies, sting.enemy, memo)
        if row != NO_ROW:
            tower = recall_row(towers, sting.tower, tower_memo)
            wound(enemies[row], sting.per_tick, towers, tower, Does.VENOM.value)
        sting.ticks -= 1
        sting.gone = int(row == NO_ROW or sting.ticks <= 0)
        ended += sting.gone
    return ended
