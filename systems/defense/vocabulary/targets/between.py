"""Enemies on a line from one tower to another."""

import math

from components.defense.abilities import NONE
from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Act, Bodies, Book
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Tower
from config.engine.abilities.grammar import Event, Setting
from config.engine.schema.fields import Number
from config.engine.schema.table import ranged
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.kernel import routine
from ecs.pool import NO_ROW, NOBODY
from ecs.records import Records
from ecs.system import Emit
from systems.defense.abilities.answering import of_weapon
from systems.defense.abilities.searching import gather_towers
from systems.defense.abilities.words import Call, Target
from systems.defense.events import Arc
from systems.defense.map.grid import gather_touching


class Between(Target):
    """Enemies that touch the line from the tower to the nearest older one with this ability."""

    word = "between"

    within_cells: Number = ranged("The longest line.", 1, 64, "cells")

    def role(self, holder: str, event: Event) -> str | None:
        return Role.ENEMY if holder == Role.TOWER else None

    def calls(self, setting: Setting) -> tuple[list[Call], list[Call]]:
        return [Call(find_between, _Line(cells=self.within_cells))], []


class _Line(Terms):
    cells: float


@callee
def find_between(
    terms: _Line,
    act: Act,
    enemies: Records[Enemy],
    towers: Records[Tower],
    table: EnemyTable,
    book: Book,
    armoury: Armoury,
    grid: Grid,
    bodies: Bodies,
    arcs: Emit[Arc],
) -> None:
    x, y, act.chosen, length, partner = act.x, act.y, 0, math.inf, NO_ROW
    for row in grid.found[: gather_towers(x, y, terms.cells, towers, grid, bodies, act)]:
        across, down = towers[row].x - x, towers[row].y - y
        gap = math.sqrt(across * across + down * down)
        is_nearer = (gap, row) < (length, partner)
        if row < act.row and is_nearer and _has(towers[row], act.ability, book, armoury):
            length, partner = gap, row
    if partner == NO_ROW:
        return
    end = towers[partner]
    if not act.is_warning:
        arcs.add(Arc(ability=act.ability, enemy=NOBODY, x=end.x, y=end.y, from_x=x, from_y=y))
    line = x, y, (end.x - x) / length, (end.y - y) / length, length
    for row in grid.found[: gather_touching(grid, enemies, table, line, 0.0)]:
        bodies.chosen[act.chosen] = row
        act.chosen += enemies[row].hp > 0


@routine
def _has(tower: Tower, ability: int, book: Book, armoury: Armoury) -> bool:
    repertoire, has = of_weapon(book, armoury, tower.weapon), False
    for skill in book.skills[book.first_skills[repertoire] : book.first_skills[repertoire + 1]]:
        has |= skill.ability == ability and skill.turn != NONE
    return has
