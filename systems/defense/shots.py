"""Shots follow their targets, however far, and end in impacts.

A shot whose target has gone flies on to where they would have met.
"""

import math

from components.defense.enemies import Enemy, Kind, Roster
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Shot, Weapon
from config.schemas import Config
from ecs.kernel import kernel, routine
from ecs.pool import NO_ROW, NOBODY, recall_row
from ecs.records import Records
from ecs.world import World
from systems.defense.events import Impact
from systems.defense.geometry import distance_along, meeting_point, touches
from systems.defense.grid import gather


def move_shots(world: World, config: Config) -> None:
    shots = world.pool(Shot)
    if len(shots):
        roster = world.single(Roster)
        impacts, ended = _fly(
            shots,
            world.single(Armoury).weapons,
            world.pool(Enemy),
            roster.kinds,
            roster.largest_radius,
            world.single(Grid),
            world.events.room(Impact, len(shots)),
        )
        if ended:
            world.events.publish(Impact, impacts)
            world.compact(Shot)


@kernel
def _fly(
    shots: Records[Shot],
    weapons: Records[Weapon],
    enemies: Records[Enemy],
    kinds: Records[Kind],
    largest_radius: float,
    grid: Grid,
    impacts: Records[Impact],
) -> tuple[int, int]:
    count = ended = 0
    for shot in shots:
        weapon = weapons[shot.weapon]
        struck, stops = NOBODY, True
        if not weapon.is_beam:
            distance = _steer(shot, weapon, enemies, grid)
            step = min(distance, weapon.shot_pace)
            if not weapon.is_shell:
                struck = _first_in_the_way(shot, step, weapon, enemies, kinds, largest_radius, grid)
            shot.x += shot.dx * step
            shot.y += shot.dy * step
            stops = struck != NOBODY or step == distance
        if stops:
            shot.gone = 1
            ended += 1
            if struck != NOBODY or weapon.is_beam or weapon.is_shell:
                impact = impacts[count]
                impact.tower, impact.weapon, impact.enemy = shot.tower, shot.weapon, struck
                impact.x, impact.y, impact.dx, impact.dy = shot.x, shot.y, shot.dx, shot.dy
                impact.length = _beam_length(shot, weapon) if weapon.is_beam else 0.0
                count += 1
    return count, ended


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
    shot: Shot,
    step: float,
    weapon: Weapon,
    enemies: Records[Enemy],
    kinds: Records[Kind],
    largest_radius: float,
    grid: Grid,
) -> int:
    """Looks along the whole step, so that no speed takes a bullet through an enemy."""
    x, y, dx, dy = shot.x, shot.y, shot.dx, shot.dy
    first, nearest = NOBODY, 0.0
    margin = weapon.radius + largest_radius
    for index in range(gather(grid, x, y, x + dx * step, y + dy * step, margin)):
        enemy = enemies[grid.found[index]]
        if touches(x, y, dx, dy, step, weapon.radius + kinds[enemy.kind].radius, enemy):
            along = distance_along(x, y, dx, dy, enemy)
            if first == NOBODY or along < nearest or (along == nearest and enemy.id < first):
                first, nearest = enemy.id, along
    return first
