"""Gives new towers and enemies their ledger rows and counts, and raises the events for all.

Those events are the arrival of a tower or an enemy, the start and end of a wave, and the pulse.
"""

from components.defense.abilities import NONE, Credit, Holding, Roll
from components.defense.battle import Seeds, Waves
from components.defense.enemies import Enemy, Squad
from components.defense.skills import Act, Bodies, Book
from components.defense.towers import Armoury, Tower
from ecs.calls import Calls
from ecs.game import only_if
from ecs.kernel import routine
from ecs.pool import NOBODY, last_id
from ecs.records import OfEntity, Records
from ecs.system import Clock, Spawn, system
from systems.defense.abilities.answering import (
    BATTLE,
    answer,
    as_battle,
    as_enemy,
    as_tower,
    by_chance,
    hears,
    is_heard,
    of_enemy,
    of_weapon,
)
from systems.defense.enemies.modifiers import IDLE, on_enemy, on_tower
from systems.defense.vocabulary.events import (
    Always,
    Built,
    Pulse,
    Spawned,
    WaveEnds,
    WaveStarts,
    number_of,
)

LEAST_REACH, REACH_A_BODY = 20_000, 100
"""The limit on the targets that abilities may handle in one tick.

It is LEAST_REACH, plus REACH_A_BODY for each enemy and tower. Without it, a crowd whose members all
act on each other could stall a tick.
"""
_SPAWNED, _BUILT, _PULSE = number_of(Spawned), number_of(Built), number_of(Pulse)
_WAVE_STARTS, _WAVE_ENDS, _ALWAYS = number_of(WaveStarts), number_of(WaveEnds), number_of(Always)


@system
def enlist(
    enemies: Records[Enemy],
    towers: Records[Tower],
    ledger: Records[Credit],
    holdings: Records[Holding],
    book: Book,
    armoury: Armoury,
    roll: Roll,
    act: Act,
    credits: Spawn[Credit],
    counts: Spawn[Holding],
) -> None:
    """Reset the tick's limits, and give new towers and enemies their ledger rows and counts."""
    act.listed, act.has_filed_towers, credit = NONE, False, len(ledger)
    act.reach_left = LEAST_REACH + REACH_A_BODY * (len(enemies) + len(towers))
    if roll.first_credit == NONE:
        roll.first_credit, credit = credit, credit + len(book.skills)
        for repertoire in range(len(book.first_skills) - 1):
            rank = repertoire - book.first_tower
            slot = rank // armoury.forms if rank >= 0 else NONE
            _open_accounts(book, repertoire, NOBODY, slot, credits)
        if not len(holdings):
            _start_counts(book, BATTLE, NOBODY, False, counts)
    next_enemy = _first_after(enemies, roll.enlisted) if book.has_counts else len(enemies)
    next_tower = _first_after(towers, roll.enlisted)
    while next_enemy < len(enemies) or next_tower < len(towers):
        if _enemy_is_next(enemies, next_enemy, towers, next_tower):
            roll.enlisted = enemies[next_enemy].id
            _start_counts(book, of_enemy(enemies[next_enemy]), roll.enlisted, False, counts)
            next_enemy += 1
        else:
            tower, next_tower = towers[next_tower], next_tower + 1
            repertoire, slot = (
                of_weapon(book, armoury, tower.weapon),
                armoury.weapons[tower.weapon].slot,
            )
            roll.enlisted, tower.first_credit = tower.id, credit
            credit += _open_accounts(book, repertoire, tower.id, slot, credits)
            _start_counts(book, repertoire, tower.id, True, counts)


@routine
def _open_accounts(
    book: Book, repertoire: int, tower: int, slot: int, credits: Spawn[Credit]
) -> int:
    """Add a row to the ledger for each skill of a repertoire. Returns how many were added."""
    skills = book.skills[book.first_skills[repertoire] : book.first_skills[repertoire + 1]]
    for skill in skills:
        credits.add(Credit(tower=tower, slot=slot, ability=skill.ability))
    return len(skills)


@routine
def _start_counts(
    book: Book, repertoire: int, holder: int, is_tower: bool, counts: Spawn[Holding]
) -> None:
    first = book.first_skills[repertoire]
    for number in range(first, book.first_skills[repertoire + 1]):
        skill, place = book.skills[number], number - first * is_tower
        if skill.has_counts:
            counts.add(Holding(holder=holder, on_tower=is_tower, place=place, ticks=skill.ticks))


@routine
def _first_after(rows: Records[OfEntity], entity: int) -> int:
    """The first row whose id is above `entity`."""
    row = len(rows)
    while row and rows[row - 1].id > entity:
        row -= 1
    return row


@routine
def _enemy_is_next(enemies: Records[Enemy], enemy: int, towers: Records[Tower], tower: int) -> bool:
    """Whether the enemy's row has a lower id than the tower's. Either row may be past the end."""
    return tower == len(towers) or (enemy < len(enemies) and enemies[enemy].id < towers[tower].id)


@only_if(hears(Spawned, Built, WaveStarts, WaveEnds))
@system
def greet(
    enemies: Records[Enemy],
    towers: Records[Tower],
    squads: Records[Squad],
    waves: Waves,
    book: Book,
    armoury: Armoury,
    roll: Roll,
    seeds: Seeds,
    act: Act,
    bodies: Bodies,
    calls: Calls,
    clock: Clock,
) -> None:
    """Raise the events for the waves that have ended or started, and then for new arrivals."""
    ended = waves.called if not len(enemies) + len(squads) else waves.called - 1
    newest = max(last_id(enemies), last_id(towers))
    while True:  # one call of tell_all, since each call would be compiled separately
        if roll.waves_ended < min(ended, roll.waves_started):
            roll.waves_ended += 1
            of_enemies = of_towers = _WAVE_ENDS
            after = NOBODY
        elif roll.waves_started < waves.called:
            roll.waves_started += 1
            of_enemies = of_towers = _WAVE_STARTS
            after = NOBODY
        elif roll.greeted < newest:
            of_enemies, of_towers, after = _SPAWNED, _BUILT, roll.greeted
            roll.greeted = newest
        else:
            return
        events, seed = (of_enemies, of_towers), seeds.hit_seed ^ clock.tick
        tell_all(
            events, NONE, after, seed, enemies, towers, book, armoury, roll, act, bodies, calls
        )


@only_if(hears(Pulse))
@system
def pulse(
    enemies: Records[Enemy],
    towers: Records[Tower],
    book: Book,
    armoury: Armoury,
    roll: Roll,
    seeds: Seeds,
    act: Act,
    bodies: Bodies,
    calls: Calls,
    clock: Clock,
) -> None:
    if clock.tick % book.pulse_ticks == 0:
        events, seed = (_PULSE, _PULSE), seeds.hit_seed ^ clock.tick
        tell_all(
            events, NONE, NOBODY, seed, enemies, towers, book, armoury, roll, act, bodies, calls
        )


@routine
def tell_all(
    events: tuple[int, int],
    key: int,
    after: int,
    seed: int,
    enemies: Records[Enemy],
    towers: Records[Tower],
    book: Book,
    armoury: Armoury,
    roll: Roll,
    act: Act,
    bodies: Bodies,
    calls: Calls,
) -> None:
    """Raise an event for the battle, and then for each enemy and tower with an id above `after`.

    `events` holds the event for the battle and the enemies, and then the one for the towers.
    """
    if is_heard(act, book, BATTLE, events[0]):
        as_battle(act, roll)
        act.key = key
        by_chance(act, seed, events[0], NOBODY)
        answer(calls, book)
    next_enemy = _first_after(enemies, after) if after else 0
    next_tower = _first_after(towers, after) if after else 0
    while next_enemy < len(enemies) or next_tower < len(towers):
        if _enemy_is_next(enemies, next_enemy, towers, next_tower):
            enemy, next_enemy = enemies[next_enemy], next_enemy + 1
            if not (is_heard(act, book, of_enemy(enemy), events[0]) and enemy.hp > 0):
                continue
            as_enemy(act, enemy, next_enemy - 1, roll)
            flags = on_enemy(bodies, act.row).flag_set
        else:
            weapon, next_tower = towers[next_tower].weapon, next_tower + 1
            repertoire = of_weapon(book, armoury, weapon)
            if not is_heard(act, book, repertoire, events[1]):
                continue
            as_tower(act, towers, next_tower - 1, weapon, book.first_skills[repertoire], roll)
            flags = on_tower(bodies, act.row).flag_set
        if not (flags & IDLE and events[0] in (_PULSE, _ALWAYS)):
            act.key = key
            by_chance(act, seed, events[0], act.holder)
            answer(calls, book)
