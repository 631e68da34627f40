"""The event of a status that runs out."""

from components.defense.abilities import NONE, Credit, Roll, Status
from components.defense.battle import Seeds
from components.defense.enemies import Enemy
from components.defense.skills import Act, Book
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Tower
from ecs.calls import Calls
from ecs.game import only_if
from ecs.pool import NO_ROW, recall_row
from ecs.records import Records
from ecs.system import Clock, idle_without, system
from systems.defense.abilities.answering import (
    answer,
    as_tower,
    at_enemy,
    by_chance,
    hears,
    is_heard,
    of_weapon,
)
from systems.defense.vocabulary.events import StatusEnds, number_of

_ENDS = number_of(StatusEnds)


@only_if(hears(StatusEnds))
@idle_without(Status)
@system
def answer_endings(
    doses: Records[Status],
    enemies: Records[Enemy],
    towers: Records[Tower],
    ledger: Records[Credit],
    book: Book,
    armoury: Armoury,
    roll: Roll,
    seeds: Seeds,
    grid: Grid,
    act: Act,
    calls: Calls,
    clock: Clock,
) -> None:
    for number, dose in enumerate(doses):
        if dose.gone or dose.is_new or dose.is_aura or dose.on_tower or dose.status == NONE:
            continue
        if dose.ticks != book.kinds[dose.status].immune_ticks + 1:
            continue
        row = recall_row(enemies, dose.holder, grid.memo)
        tower = recall_row(towers, ledger[dose.credit].tower, armoury.memo)
        if NO_ROW in (row, tower) or enemies[row].gone:
            continue
        repertoire = of_weapon(book, armoury, towers[tower].weapon)
        if is_heard(act, book, repertoire, _ENDS):
            as_tower(act, towers, tower, towers[tower].weapon, book.first_skills[repertoire], roll)
            at_enemy(act, enemies[row], row)
            act.key, act.damage = dose.status, max(dose.first_hp - enemies[row].hp, 0.0)
            by_chance(act, seeds.hit_seed ^ clock.tick, _ENDS, number)
            answer(calls, book)
