"""Shots follow their targets, however far, and end in impacts.

A shot whose target has gone flies on to where they would have met.
"""

import math

from components.defense.enemies import Enemy, EnemyTable
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Shot, Weapon
from ecs.kernel import routine
from ecs.pool import NO_ROW, NOBODY, recall_row
from ecs.records import Records
from ecs.system import Emit, system
from systems.defense.events import Impact
from systems.defense.geometry import distance_along, meeting_point
from systems.defense.map.grid import gather_touching


@system
def move_shots(
    shots: Records[Shot],
    enemies: Records[Enemy],
    armoury: Armoury,
    table: EnemyTable,
    grid: Grid,
    impacts: Emit[Impact],
) -> None:
    for shot in shots:
        weapon = armoury.weapons[shot.weapon]
        victim, stops = NOBODY, True
        if not weapon.is_beam:
            distance = _steer(shot, weapon, enemies, grid)
            step = min(distance, weapon.shot_pace)
            if not weapon.is_shell:
                victim = _first_in_the_way(shot, step, weapon, enemies, table, grid)
            shot.x += shot.dx * step
            shot.y += shot.dy * step
            stops = victim != NOBODY or step == distance
        shot.gone = stops
        if stops and (victim != NOBODY or weapon.is_beam or weapon.is_shell):
            impact = Impact(
                tower=shot.tower,
                weapon=shot.weapon,
                enemy=victim,
                x=shot.x,
                y=shot.y,
                dx=shot.dx,
                dy=shot.dy,
                length=_beam_length(shot, weapon) if weapon.is_beam else 0.0,
            )
            impacts.add(impact)


@routine
def _beam_length(shot: Shot, weapon: Weapon) -> float:
    """Downhill, its target may lie beyond the weapon's own reach."""
    x, y = shot.goal_x - shot.x, shot.goal_y - shot.y
    return max(weapon.reach, math.sqrt(x * x + y * y))


@routine
def _steer(shot: Shot, weapon: Weapon, enemies: Records[Enemy], grid: Grid) -> float:
    """Point a shot at its goal, and return how far that is."""
    row = recall_row(enemies, shot.target, grid.memo)
    if row == NO_ROW:
        shot.target = NOBODY
    else:
        shot.goal_x, shot.goal_y = meeting_point(shot.x, shot.y, weapon.shot_pace, enemies[row])
    x, y = shot.goal_x - shot.x, shot.goal_y - shot.y
    distance = math.sqrt(x * x + y * y)
    if distance > 0:
        shot.dx, shot.dy = x / distance, y / distance
    return distance


@routine
def _first_in_the_way(
    shot: Shot, step: float, weapon: Weapon, enemies: Records[Enemy], table: EnemyTable, grid: Grid
) -> int:
    """Looks along the whole step, so that no speed takes a bullet through an enemy."""
    x, y, dx, dy = shot.x, shot.y, shot.dx, shot.dy
    first, nearest = NOBODY, 0.0
    for index in range(gather_touching(grid, enemies, table, (x, y, dx, dy, step), weapon.radius)):
        enemy = enemies[grid.found[index]]
        along = distance_along(x, y, dx, dy, enemy)
        if first == NOBODY or along < nearest or (along == nearest and enemy.id < first):
            first, nearest = enemy.id, along
    return first
