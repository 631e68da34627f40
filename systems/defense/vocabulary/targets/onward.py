"""Enemies reached from the event's enemy: straight on behind it, or along a chain."""

from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Act, Bodies
from components.defense.terrain import Grid
from config.engine.abilities.grammar import Event, Setting
from config.engine.schema.fields import Number, Whole
from config.engine.schema.table import ranged
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.pool import NO_ROW
from ecs.records import Records
from ecs.system import Emit
from systems.defense.abilities.words import Call, Target
from systems.defense.events import Arc
from systems.defense.geometry import distance_along, distance_squared
from systems.defense.map.grid import gather_touching, gather_within
from systems.defense.vocabulary.events import AfterHit, BeforeHit, Fired, Hit


class Behind(Target):
    """Enemies that the shot would meet if it flew on past its target."""

    word = "behind"

    within_cells: Number = ranged("How far it goes on.", 0, 64, "cells")

    def role(self, holder: str, event: Event) -> str | None:
        return Role.ENEMY if isinstance(event, Fired | BeforeHit | Hit | AfterHit) else None

    def calls(self, setting: Setting) -> tuple[list[Call], list[Call]]:
        return [
            Call(find_behind, _Onward(cells=self.within_cells, most=0, is_from_target=True))
        ], []


class Chain(Target):
    """Jumps from the event's enemy, or the holder, always to the nearest enemy not yet met."""

    word = "chain"

    within_cells: Number = ranged("The longest jump.", 0, 64, "cells")
    most: Whole = ranged("How many it reaches.", 0, 100)

    def role(self, holder: str, event: Event) -> str | None:
        return Role.ENEMY if Role.ENEMY in (holder, event.target) else None

    def calls(self, setting: Setting) -> tuple[list[Call], list[Call]]:
        is_from_target = setting.event.target == Role.ENEMY
        terms = _Onward(cells=self.within_cells, most=self.most, is_from_target=is_from_target)
        return [Call(find_chain, terms)], []


class _Onward(Terms):
    cells: float
    most: int
    is_from_target: bool


@callee
def find_behind(
    onward: _Onward,
    act: Act,
    enemies: Records[Enemy],
    table: EnemyTable,
    grid: Grid,
    bodies: Bodies,
) -> None:
    x, y, dx, dy, act.chosen = act.target_x, act.target_y, act.dx, act.dy, 0
    for row in grid.found[
        : gather_touching(grid, enemies, table, (x, y, dx, dy, onward.cells), 0.0)
    ]:
        bodies.chosen[act.chosen] = row
        is_other = row != act.target and enemies[row].hp > 0
        act.chosen += is_other and distance_along(x, y, dx, dy, enemies[row]) >= 0


@callee
def find_chain(
    onward: _Onward,
    act: Act,
    enemies: Records[Enemy],
    grid: Grid,
    bodies: Bodies,
    arcs: Emit[Arc],
) -> None:
    first, act.chosen = act.target if onward.is_from_target else act.row, 0
    x, y = enemies[first].x, enemies[first].y
    while act.chosen < onward.most:
        best, nearest = NO_ROW, 0.0
        for row in grid.found[: gather_within(grid, enemies, x, y, onward.cells)]:
            gap, is_fresh = distance_squared(x, y, enemies[row]), row != first
            for earlier in bodies.chosen[: act.chosen]:
                is_fresh = is_fresh and earlier != row
            is_nearer = best == NO_ROW or gap < nearest or (gap == nearest and row < best)
            if is_fresh and is_nearer and enemies[row].hp > 0:
                best, nearest = row, gap
        if best == NO_ROW:
            break
        enemy, bodies.chosen[act.chosen] = enemies[best], best
        if not act.is_warning:
            arcs.add(
                Arc(ability=act.ability, enemy=enemy.id, x=enemy.x, y=enemy.y, from_x=x, from_y=y)
            )
        x, y, act.chosen = enemy.x, enemy.y, act.chosen + 1
