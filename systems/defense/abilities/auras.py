"""Auras: abilities with the event `always`, whose doses last until the auras are cast again.

Most auras only change the stats of towers, and are cast again when the towers change. Any other
is called fickle, and is cast in every tick.
"""

from components.defense.abilities import NONE, Credit, Roll, Status
from components.defense.battle import Seeds
from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies, Book
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Tower
from ecs.calls import Calls
from ecs.game import only_if
from ecs.kernel import routine
from ecs.pool import NOBODY
from ecs.records import Records
from ecs.system import Clock, system
from systems.defense.abilities.answering import BATTLE, hears, of_enemy, of_weapon
from systems.defense.abilities.arrivals import tell_all
from systems.defense.enemies.modifiers import IDLE, on_tower
from systems.defense.map.grid import file_enemies
from systems.defense.vocabulary.events import Always, number_of

_ALWAYS = number_of(Always)
_AS_IDLE = -2
"""The `Tower.cast_as` of a tower whose auras have stopped."""


@only_if(hears(Always))
@system
def cast_auras(
    doses: Records[Status],
    enemies: Records[Enemy],
    towers: Records[Tower],
    ledger: Records[Credit],
    book: Book,
    armoury: Armoury,
    roll: Roll,
    seeds: Seeds,
    grid: Grid,
    bodies: Bodies,
    act: Act,
    calls: Calls,
    clock: Clock,
) -> None:
    """Run all the holders of one aura together, so that only one of them has to find each enemy."""
    casts_all = _towers_have_changed(towers, roll, bodies)
    auras = book.auras if casts_all else book.fickle_auras
    if not len(auras):
        return
    held, is_filed = _auras_held(enemies, towers, book, armoury), False
    act.listed, events, seed = NONE, (_ALWAYS, _ALWAYS), seeds.hit_seed ^ clock.tick
    for aura in auras:
        if not held & aura_bit(aura):
            continue
        if not is_filed:
            file_enemies(grid, enemies)
            is_filed = True
        tell_all(
            events, aura, NOBODY, seed, enemies, towers, book, armoury, roll, act, bodies, calls
        )
    if casts_all and act.reach_left <= 0:  # the tick's limit may have cut one short
        roll.towers_cast = NONE
    for dose in doses:
        dose.gone |= dose.is_aura and ledger[dose.credit].ability in auras


@routine
def _towers_have_changed(towers: Records[Tower], roll: Roll, bodies: Bodies) -> bool:
    """Whether any has come, gone, been upgraded, stopped or resumed since this was last asked."""
    has_changed, roll.towers_cast = len(towers) != roll.towers_cast, len(towers)
    for row, tower in enumerate(towers):
        now = _AS_IDLE if on_tower(bodies, row).flag_set & IDLE else tower.weapon
        has_changed |= now != tower.cast_as
        tower.cast_as = now
    return has_changed


@routine
def _auras_held(
    enemies: Records[Enemy], towers: Records[Tower], book: Book, armoury: Armoury
) -> int:
    """The bits of the auras that the battle, or anyone on the field, holds."""
    bits: int = book.aura_bits[BATTLE]
    for enemy in enemies:
        bits |= book.aura_bits[of_enemy(enemy)]
    for tower in towers:
        bits |= book.aura_bits[of_weapon(book, armoury, tower.weapon)]
    return bits


@routine
def aura_bit(aura: int) -> int:
    """An aura's bit. Two auras may share a bit, which costs only a needless search for holders."""
    return 1 << (aura & 31)
