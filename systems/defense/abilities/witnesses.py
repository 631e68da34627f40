"""The event of a death, for the enemies and the towers that are near it."""

from components.defense.abilities import Roll
from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies, Book
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Tower
from ecs.calls import Calls
from ecs.kernel import routine
from ecs.records import Records
from systems.defense.abilities.answering import (
    answer,
    as_enemy,
    as_tower,
    at_enemy,
    by_chance,
    is_heard,
    of_enemy,
    of_weapon,
)
from systems.defense.abilities.searching import gather_towers
from systems.defense.map.grid import gather_within
from systems.defense.vocabulary.events import DeathNearby, number_of

_NEARBY = number_of(DeathNearby)
_SEEDS_APART = 1 << 20
"""Separates the seeds of deaths, so that one holder's draws for two deaths differ."""


@routine
def tell_witnesses(
    dead: int,
    seed: int,
    enemies: Records[Enemy],
    towers: Records[Tower],
    book: Book,
    armoury: Armoury,
    grid: Grid,
    bodies: Bodies,
    roll: Roll,
    act: Act,
    calls: Calls,
) -> None:
    """Raise `death_nearby` for the enemies and then the towers.

    It counts against the tick's limit.
    """
    if not book.heard[_NEARBY] or act.reach_left <= 0:
        return
    x, y, cells = enemies[dead].x, enemies[dead].y, book.death_cells
    crowd = _set_aside(gather_within(grid, enemies, x, y, cells), 0, grid, bodies)
    count = _set_aside(gather_towers(x, y, cells, towers, grid, bodies, act), crowd, grid, bodies)
    act.reach_left -= count
    for index, row in enumerate(bodies.struck[:count]):
        if index < crowd:
            if enemies[row].gone or not is_heard(act, book, of_enemy(enemies[row]), _NEARBY):
                continue
            as_enemy(act, enemies[row], row, roll)
        else:
            repertoire = of_weapon(book, armoury, towers[row].weapon)
            if not is_heard(act, book, repertoire, _NEARBY):
                continue
            as_tower(act, towers, row, towers[row].weapon, book.first_skills[repertoire], roll)
        at_enemy(act, enemies[dead], dead)
        by_chance(act, seed ^ dead * _SEEDS_APART, _NEARBY, act.holder)
        answer(calls, book)


@routine
def _set_aside(found: int, start: int, grid: Grid, bodies: Bodies) -> int:
    """Copy a search's rows to `bodies.struck`, safe from later searches. Returns where they end."""
    for index in range(found):
        bodies.struck[start + index] = grid.found[index]
    return start + found
