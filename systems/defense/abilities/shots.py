"""The events of a tick's shots, once they have all landed."""

from components.defense.abilities import Roll
from components.defense.battle import Seeds
from components.defense.enemies import Enemy
from components.defense.skills import Act, Book
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Tower
from ecs.calls import Calls
from ecs.game import only_if
from ecs.pool import NO_ROW, recall_row
from ecs.records import Records
from ecs.system import Clock, Read, idle_without, system
from systems.defense.abilities.answering import (
    FIRST_VICTIM,
    answer,
    as_enemy,
    as_tower,
    at_enemy,
    at_tower,
    by_chance,
    hears,
    is_heard,
    of_enemy,
    of_weapon,
)
from systems.defense.events import Fired, Hit, Impact
from systems.defense.vocabulary import events

_FIRED, _AFTER_HIT = events.number_of(events.Fired), events.number_of(events.AfterHit)
_WAS_HIT = events.number_of(events.WasHit)


@only_if(hears(events.Fired))
@idle_without(Fired)
@system
def answer_firing(
    shots: Read[Fired],
    enemies: Records[Enemy],
    towers: Records[Tower],
    book: Book,
    armoury: Armoury,
    roll: Roll,
    seeds: Seeds,
    grid: Grid,
    act: Act,
    calls: Calls,
    clock: Clock,
) -> None:
    for number, shot in enumerate(shots):
        repertoire = of_weapon(book, armoury, shot.weapon)
        if is_heard(act, book, repertoire, _FIRED):
            tower = recall_row(towers, shot.tower, armoury.memo)
            row = recall_row(enemies, shot.target, grid.memo)
            as_tower(act, towers, tower, shot.weapon, book.first_skills[repertoire], roll)
            at_enemy(act, enemies[row], row)
            act.dx, act.dy = shot.dx, shot.dy
            by_chance(act, seeds.hit_seed ^ clock.tick, _FIRED, number)
            answer(calls, book)


@only_if(hears(events.AfterHit, events.WasHit))
@idle_without(Hit)
@system
def answer_hits(
    hits: Read[Hit],
    impacts: Read[Impact],
    enemies: Records[Enemy],
    towers: Records[Tower],
    book: Book,
    armoury: Armoury,
    roll: Roll,
    seeds: Seeds,
    grid: Grid,
    act: Act,
    calls: Calls,
    clock: Clock,
) -> None:
    seed, last_impact = seeds.hit_seed ^ clock.tick, NO_ROW
    for number, hit in enumerate(hits):
        if hit.blocked:
            continue
        impact, row = impacts[hit.impact], recall_row(enemies, hit.enemy, grid.memo)
        tower = recall_row(towers, impact.tower, armoury.memo)
        repertoire, act.is_critical = of_weapon(book, armoury, impact.weapon), hit.critical != 0
        if is_heard(act, book, repertoire, _AFTER_HIT):
            as_tower(act, towers, tower, impact.weapon, book.first_skills[repertoire], roll)
            at_enemy(act, enemies[row], row)
            act.key = FIRST_VICTIM * (hit.impact != last_impact)
            act.dx, act.dy, act.damage = impact.dx, impact.dy, hit.damage
            by_chance(act, seed, 0, number)
            answer(calls, book)
        last_impact = hit.impact
        if enemies[row].hp > 0 and is_heard(act, book, of_enemy(enemies[row]), _WAS_HIT):
            as_enemy(act, enemies[row], row, roll)
            at_tower(act, towers, tower)
            act.dx, act.dy, act.damage = impact.dx, impact.dy, hit.damage
            by_chance(act, seed, _WAS_HIT, number)
            answer(calls, book)
