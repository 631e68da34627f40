"""Where an enemy or a tower stands, and who is near."""

from enum import StrEnum, auto
from typing import Annotated

from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies
from components.defense.terrain import FlowField, Grid, Ground
from components.defense.towers import Tower
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import AnyCase, Number, Whole
from config.engine.schema.table import about, ranged
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.kernel import routine
from ecs.pool import NO_ROW
from ecs.records import Records
from systems.defense.abilities.searching import gather_towers
from systems.defense.abilities.words import BODIES, Call, Condition
from systems.defense.geometry import distance_squared
from systems.defense.map.grid import gather_cells
from systems.defense.map.ground import cell_under


class Terrain(StrEnum):
    LAVA = auto()
    PLAIN = auto()


class On(Condition):
    """The enemy or the tower stands on one kind of ground."""

    word, judges = "on", BODIES

    on: Annotated[Terrain, AnyCase] = about("The kind of ground.")

    def call(self, role: str, setting: Setting) -> Call:
        return Call(is_on, _Spot(is_tower=role == Role.TOWER, least=self.on is Terrain.LAVA))


class Height(Condition):
    """The enemy or the tower stands high. Only a land with slopes has heights."""

    word, judges = "height", BODIES

    height: Whole = ranged("The least height, as the map's `heights` give it.", 1, 9)

    def call(self, role: str, setting: Setting) -> Call:
        return Call(is_high, _Spot(is_tower=role == Role.TOWER, least=self.height))


class NearBase(Condition):
    """The enemy has little road left."""

    word, judges = "near_base", (Role.ENEMY,)

    near_base: Number = ranged("The most road that it may have left to walk.", 0, 1000, "cells")

    def call(self, role: str, setting: Setting) -> Call:
        return Call(is_near_base, _Spot(is_tower=False, least=0, cells=self.near_base))


class EnemiesNearby(Condition):
    """Enough living enemies are near the enemy or the tower. It does not count itself."""

    word, judges = "enemies_nearby", BODIES

    enemies_nearby: Whole = ranged("The fewest enemies that must be near.", 1, 1000)
    within_cells: Number = ranged("How near, measured from middle to middle.", 0, 16, "cells")

    def call(self, role: str, setting: Setting) -> Call:
        terms = _Spot(
            is_tower=role == Role.TOWER, least=self.enemies_nearby, cells=self.within_cells
        )
        return Call(has_enemies_nearby, terms)


class TowersNearby(Condition):
    """Enough towers are near the tower or the enemy. It does not count itself."""

    word, judges = "towers_nearby", BODIES[::-1]

    towers_nearby: Whole = ranged("The fewest towers that must be near.", 1, 1000)
    within_cells: Number = ranged("How near, measured from middle to middle.", 0, 16, "cells")

    def call(self, role: str, setting: Setting) -> Call:
        terms = _Spot(
            is_tower=role == Role.TOWER, least=self.towers_nearby, cells=self.within_cells
        )
        return Call(has_towers_nearby, terms)


class _Spot(Terms):
    is_tower: bool
    least: int
    cells: float = 0.0


@routine
def _place_of(
    spot: _Spot, act: Act, enemies: Records[Enemy], towers: Records[Tower]
) -> tuple[float, float]:
    if spot.is_tower:
        return towers[act.subject].x, towers[act.subject].y
    return enemies[act.subject].x, enemies[act.subject].y


@callee
def is_on(
    spot: _Spot, act: Act, enemies: Records[Enemy], towers: Records[Tower], ground: Ground
) -> bool:
    if act.subject == NO_ROW:
        return False
    x, y = _place_of(spot, act, enemies, towers)
    return bool(ground.lava[cell_under(ground, x, y)] == spot.least)


@callee
def is_high(
    spot: _Spot, act: Act, enemies: Records[Enemy], towers: Records[Tower], ground: Ground
) -> bool:
    if act.subject == NO_ROW:
        return False
    x, y = _place_of(spot, act, enemies, towers)
    return bool(ground.heights[cell_under(ground, x, y)] >= spot.least)


@callee
def is_near_base(spot: _Spot, act: Act, enemies: Records[Enemy], field: FlowField) -> bool:
    if act.subject == NO_ROW:
        return False
    enemy = enemies[act.subject]
    return bool(field.distances[enemy.cell] + enemy.leg <= spot.cells)


@callee
def has_enemies_nearby(
    spot: _Spot, act: Act, enemies: Records[Enemy], towers: Records[Tower], grid: Grid
) -> bool:
    """It stops counting at the number that it needs, so a crowd costs no more than a few."""
    if act.subject == NO_ROW:
        return False
    (x, y), count = _place_of(spot, act, enemies, towers), 0
    for cell in grid.found[: gather_cells(grid, x, y, x, y, spot.cells)]:
        row = grid.heads[cell]
        while row != NO_ROW and count < spot.least:
            is_other = enemies[row].hp > 0 and (spot.is_tower or row != act.subject)
            count += is_other and distance_squared(x, y, enemies[row]) <= spot.cells * spot.cells
            row = grid.links[row]
    return count >= spot.least


@callee
def has_towers_nearby(
    spot: _Spot,
    act: Act,
    enemies: Records[Enemy],
    towers: Records[Tower],
    grid: Grid,
    bodies: Bodies,
) -> bool:
    if act.subject == NO_ROW:
        return False
    x, y = _place_of(spot, act, enemies, towers)
    return gather_towers(x, y, spot.cells, towers, grid, bodies, act) - spot.is_tower >= spot.least
