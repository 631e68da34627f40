"""What acts `always`: in each tick it puts its statuses on afresh, for that tick."""

from components.defense.abilities import NONE, Roll, Status
from components.defense.battle import Seeds
from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies, Book
from components.defense.terrain import FlowField, Grid
from components.defense.towers import Armoury, Tower
from ecs.calls import Calls
from ecs.game import only_if
from ecs.pool import NOBODY
from ecs.records import Records
from ecs.system import Clock, system
from systems.defense.abilities.answering import hears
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
    """All the holders of one aura go together, so that each enemy is found by only one of them."""
    file_enemies(grid, enemies, field)
    act.listed, events, seed = NONE, (_ALWAYS, _ALWAYS), seeds.hit_seed ^ clock.tick
    for aura in book.auras:
        tell_all(
            events, aura, NOBODY, seed, enemies, towers, book, armoury, roll, act, bodies, calls
        )
    for dose in doses:
        dose.gone |= dose.is_aura
