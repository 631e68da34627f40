"""Enemies or towers within a range or on the whole field, optionally only the preferred few."""

import math
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Annotated, ClassVar

from components.defense.abilities import NONE, Credit
from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Act, Bodies, Book
from components.defense.terrain import FlowField, Grid
from components.defense.towers import Armoury, Tower
from config.engine.abilities.grammar import Setting
from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import AnyCase, Flag, Number, Whole
from config.engine.schema.table import about, ranged, rule
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.kernel import routine
from ecs.pool import NO_ROW
from ecs.records import Records
from ecs.splitmix import chance
from ecs.system import Emit
from systems.defense.abilities.answering import of_weapon, own_draw
from systems.defense.abilities.searching import WOUNDED, choose_open, gather_towers
from systems.defense.abilities.words import BODIES, Call, Target, is_aura
from systems.defense.events import Reached
from systems.defense.map.grid import gather_within


class Centre(StrEnum):
    SELF = auto()
    TARGET = auto()


class Preference(StrEnum):
    NEAREST = auto()
    FARTHEST = auto()
    RANDOM = auto()
    STRONGEST = auto()
    WEAKEST = auto()
    FIRST = auto()
    LAST = auto()
    DEADLIEST = auto()


_DEADLIEST = list(Preference).index(Preference.DEADLIEST)


class Enemies(Target):
    """Living enemies."""

    word, finds = "enemies", Role.ENEMY
    is_for_wounded: ClassVar[bool] = False

    within_cells: Number = ranged(
        "How far it searches, from middle to middle; 0 is the whole field.", 0, 64, "cells", 0.0
    )
    around: Annotated[Centre | None, AnyCase] = about(
        "The middle of the search. By default, enemies are sought around the event's enemy, and "
        "towers around the holder.",
        None,
    )
    inclusive: Flag = about("Whether the one in the middle counts too.", False)
    most: Whole | None = ranged(
        "If given, only this many are taken, chosen by `prefer`.", 1, 100, default=None
    )
    prefer: Annotated[Preference, AnyCase] = about(
        "Which to take first. Ties go to the oldest. The strongest tower is the one on which "
        "most was spent, and the first is the oldest. The deadliest tower has dealt most, and "
        "the deadliest enemy would do the base most damage.",
        Preference.NEAREST,
    )

    @rule
    def _prefers_among_few(self, config: object) -> Iterator[Problem]:
        """`prefer` needs `most`."""
        if self.prefer is not Preference.NEAREST and not self.most:
            message = "prefer does nothing without most; say how many it is to find"
            yield Problem(Category.CROSS_FIELD, ("prefer",), message)

    def middle(self, setting: Setting) -> tuple[bool, str | None]:
        """Whether the area's middle is the event's target, and the role of whoever is there."""
        target = setting.event.target
        is_usual = self.finds == target == Role.ENEMY
        is_target = self.around is Centre.TARGET or (self.around is None and is_usual)
        return is_target, target if is_target else setting.holder

    def why_not(self, setting: Setting) -> str | None:
        is_target, role = self.middle(setting)
        if is_target and not role:
            return f"the event {setting.event.word} has no target; remove around"
        by_distance = self.most and self.prefer in (Preference.NEAREST, Preference.FARTHEST)
        if role not in BODIES and (self.within_cells or by_distance):
            advice = "remove within_cells" if self.within_cells else 'use prefer = "first"'
            return f"the {role} stands nowhere, so no distance can be measured from it; {advice}"
        return None

    def calls(self, setting: Setting) -> tuple[list[Call], list[Call]]:
        is_target, role = self.middle(setting)
        is_shared = is_aura(setting) and not (self.most or self.is_for_wounded)
        area = _Area(
            radius=self.within_cells,
            is_at_target=is_target,
            spares_middle=role == self.finds and not self.inclusive,
            is_aura=is_aura(setting),
            is_shared=is_shared,
            is_for_wounded=self.is_for_wounded,
        )
        finding = [Call(find_enemies if self.finds == Role.ENEMY else find_towers, area)]
        few = _Few(
            most=self.most or 0,
            prefer=list(Preference).index(self.prefer),
            is_at_target=is_target,
            are_towers=self.finds == Role.TOWER,
        )
        return finding, [Call(keep_few, few)] * bool(self.most)


class Wounded(Enemies):
    """Living enemies that have lost health."""

    word, is_for_wounded = "wounded", True


class Towers(Enemies):
    """Placed towers."""

    word, finds = "towers", Role.TOWER

    @property
    def is_steady(self) -> bool:
        return not self.most


class All(Target):
    """Every living enemy."""

    word, finds = "all", Role.ENEMY

    def calls(self, setting: Setting) -> tuple[list[Call], list[Call]]:
        return Enemies(who="enemies", around=Centre.SELF, inclusive=True).calls(setting)


class _Area(Terms):
    radius: float
    is_at_target: bool
    spares_middle: bool
    is_aura: bool
    is_shared: bool
    """Whether it is enough for one of its holders to find an enemy."""
    is_for_wounded: bool


@routine
def _middle(is_at_target: bool, act: Act) -> tuple[float, float, int]:
    return (act.target_x, act.target_y, act.target) if is_at_target else (act.x, act.y, act.row)


@routine
def _show(area: _Area, act: Act, x: float, y: float, circles: Emit[Reached]) -> None:
    if not (area.is_aura or act.is_warning):
        circles.add(Reached(ability=act.ability, x=x, y=y, radius=area.radius))


@callee
def find_enemies(
    area: _Area,
    act: Act,
    enemies: Records[Enemy],
    grid: Grid,
    bodies: Bodies,
    circles: Emit[Reached],
) -> None:
    (x, y, middle), act.chosen = _middle(area.is_at_target, act), 0
    apart, radius = middle if area.spares_middle else NO_ROW, area.radius
    if radius and middle == NO_ROW:
        return
    if radius:
        _show(area, act, x, y, circles)
    if area.is_shared or (radius and area.is_for_wounded):
        listing = WOUNDED if area.is_for_wounded else act.ability
        choose_open(
            x, y, radius or grid.width + grid.height, apart, listing, enemies, grid, bodies, act
        )
        return
    for index in range(gather_within(grid, enemies, x, y, radius) if radius else len(enemies)):
        row = bodies.chosen[act.chosen] = grid.found[index] if radius else index
        is_sought = not area.is_for_wounded or enemies[row].hp != enemies[row].full_hp
        act.chosen += is_sought and enemies[row].hp > 0 and row != apart


@callee
def find_towers(
    area: _Area,
    act: Act,
    towers: Records[Tower],
    grid: Grid,
    bodies: Bodies,
    circles: Emit[Reached],
) -> None:
    (x, y, middle), act.chosen = _middle(area.is_at_target, act), 0
    apart, radius = middle if area.spares_middle else NO_ROW, area.radius
    if radius and middle == NO_ROW:
        return
    if radius:
        _show(area, act, x, y, circles)
    count = gather_towers(x, y, radius, towers, grid, bodies, act) if radius else len(towers)
    for index in range(count):
        row = bodies.chosen[act.chosen] = grid.found[index] if radius else index
        act.chosen += row != apart


class _Few(Terms):
    most: int
    prefer: int
    is_at_target: bool
    are_towers: bool


@callee
def keep_few(
    few: _Few,
    act: Act,
    enemies: Records[Enemy],
    towers: Records[Tower],
    ledger: Records[Credit],
    table: EnemyTable,
    book: Book,
    armoury: Armoury,
    field: FlowField,
    bodies: Bodies,
) -> None:
    chosen = bodies.chosen
    for place in range(min(few.most, act.chosen)):
        best, lowest = NONE, (0.0, 0)
        for index in range(place, act.chosen):
            row = chosen[index]
            if few.prefer != _DEADLIEST:
                rank = _rank(row, few, act, enemies, towers, field), row
            elif few.are_towers:
                rank = -_dealt_by(towers[row], ledger, book, armoury), row
            else:
                kind = table.kinds[enemies[row].kind]
                rank = -math.inf if kind.is_boss else -float(kind.base_damage), row
            if best == NONE or rank < lowest:
                best, lowest = index, rank
        chosen[place], chosen[best] = chosen[best], chosen[place]
    act.chosen = min(few.most, act.chosen)


@routine
def _rank(
    row: int, few: _Few, act: Act, enemies: Records[Enemy], towers: Records[Tower], field: FlowField
) -> float:
    """A candidate's rank under the preference. The lowest is kept."""
    middle_x, middle_y, _ = _middle(few.is_at_target, act)
    if few.are_towers:
        x, y, strength, order = towers[row].x, towers[row].y, float(towers[row].spent), float(row)
    else:
        enemy = enemies[row]
        x, y, strength, order = enemy.x, enemy.y, enemy.hp, field.distances[enemy.cell] + enemy.leg
    gap = (x - middle_x) * (x - middle_x) + (y - middle_y) * (y - middle_y)
    luck = chance(act.seed ^ 1, own_draw(act, row))
    return (gap, -gap, luck, -strength, strength, order, -order)[few.prefer]  # as in `Preference`


@routine
def _dealt_by(tower: Tower, ledger: Records[Credit], book: Book, armoury: Armoury) -> float:
    repertoire, dealt = of_weapon(book, armoury, tower.weapon), 0.0
    for place in range(book.first_skills[repertoire + 1] - book.first_skills[repertoire]):
        dealt += ledger[tower.first_credit + place].dealt
    return dealt
