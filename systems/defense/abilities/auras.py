"""Auras: abilities with the event `always`, which give their statuses again in every tick."""

from components.defense.abilities import NONE, Roll, Status
from components.defense.battle import Seeds
from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies, Book
from components.defense.terrain import FlowField, Grid
from components.defense.towers import Armoury, Tower
from ecs.calls import Calls
from ecs.game import only_if
from ecs.kernel import routine
from ecs.pool import NOBODY
from ecs.records import Records
from ecs.system import Clock, system
from systems.defense.abilities.answering import BATTLE, hears, of_enemy, of_weapon
from systems.defense.abilities.arrivals import tell_all
from systems.defense.map.grid import file_enemies
from systems.defense.vocabulary.events import Always, number_of

_ALWAYS = number_of(Always)


@only_if(hears(Always))
@system
def cast_auras(
    doses: Records[Status],
    enemies: Records[Enemy],
    towers: Records[Tower],
    book: Book,
    armoury: Armoury,
    roll: Roll,
    seeds: Seeds,
    grid: Grid,
    field: FlowField,
    bodies: Bodies,
    act: Act,
    calls: Calls,
    clock: Clock,
) -> None:
    """Run all the holders of one aura together, so that only one of them has to find each enemy."""
    present = _auras_of(BATTLE, book)
    for enemy in enemies:
        present |= _auras_of(of_enemy(enemy), book)
    for tower in towers:
        present |= _auras_of(of_weapon(book, armoury, tower.weapon), book)
    if present:
        file_enemies(grid, enemies, field)
    act.listed, events, seed = NONE, (_ALWAYS, _ALWAYS), seeds.hit_seed ^ clock.tick
    for aura in book.auras:
        if present & _bit_of(aura):
            tell_all(
                events, aura, NOBODY, seed, enemies, towers, book, armoury, roll, act, bodies, calls
            )
    for dose in doses:
        dose.gone |= dose.is_aura


@routine
def _auras_of(repertoire: int, book: Book) -> int:
    """A bit for each aura in a repertoire."""
    bits, turns = 0, book.first_turns
    for turn in range(turns[repertoire, _ALWAYS], turns[repertoire, _ALWAYS + 1]):
        bits |= _bit_of(book.skills[book.turns[turn]].key)
    return bits


@routine
def _bit_of(aura: int) -> int:
    """An aura's bit. Two auras may share a bit, which costs only a needless search for holders."""
    return 1 << (aura & 31)
