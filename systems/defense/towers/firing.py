"""Towers turn, reload and fire. Shots follow their targets, however far, and end in impacts.

Both aim at where shot and target would meet. A shot whose target has gone flies on to there.
"""

import math

from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Bodies
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Shot, Tower, Weapon
from ecs.kernel import routine
from ecs.pool import NO_ROW, NOBODY, recall_row
from ecs.records import Records
from ecs.system import Emit, Spawn, idle_without, system
from systems.defense.enemies.modifiers import on_tower
from systems.defense.events import Fired, Impact
from systems.defense.geometry import distance_along, meeting_point
from systems.defense.map.grid import gather_touching


@system
def turn_towers(towers: Records[Tower], armoury: Armoury) -> None:
    for tower in towers:
        tower.lined_up = tower.target != NOBODY and _swing(tower, armoury.weapons[tower.weapon])


@routine
def _swing(tower: Tower, weapon: Weapon) -> bool:
    """Turn by one tick's step at most. Returns whether that was enough."""
    x, y = tower.lead_x - tower.x, tower.lead_y - tower.y
    distance = math.sqrt(x * x + y * y)
    if distance == 0:
        return True
    if tower.aim_x * x + tower.aim_y * y >= weapon.turn_cos * distance:
        tower.aim_x, tower.aim_y = x / distance, y / distance
        return True
    sine = weapon.turn_sin if tower.aim_x * y >= tower.aim_y * x else -weapon.turn_sin
    tower.aim_x, tower.aim_y = (
        tower.aim_x * weapon.turn_cos - tower.aim_y * sine,
        tower.aim_y * weapon.turn_cos + tower.aim_x * sine,
    )
    return False


@system
def fire_towers(
    towers: Records[Tower], armoury: Armoury, bodies: Bodies, shots: Spawn[Shot], fired: Emit[Fired]
) -> None:
    for row, tower in enumerate(towers):
        haste = on_tower(bodies, row).fire_rate
        if tower.reload_ticks <= 0:
            weapon = armoury.weapons[tower.weapon]
            if tower.target == NOBODY or not (tower.lined_up or weapon.is_shell):
                # While it waits, it stores no more shots than its base can hold.
                tower.reload_ticks = max(tower.reload_ticks - haste, 0.0 - weapon.stored_ticks)
                continue
            # A fraction of a tick is carried over, so that any fire rate is right on average.
            for _ in range(math.ceil(weapon.most_shots * haste)):
                if tower.reload_ticks <= 0:
                    _launch(tower, shots, fired)
                    tower.reload_ticks += weapon.reload_ticks
            if not tower.locked:
                tower.target = NOBODY
        tower.reload_ticks -= haste


@routine
def _launch(tower: Tower, shots: Spawn[Shot], fired: Emit[Fired]) -> None:
    x, y, dx, dy = tower.x, tower.y, tower.aim_x, tower.aim_y
    fired.add(
        Fired(tower=tower.id, target=tower.target, weapon=tower.weapon, x=x, y=y, dx=dx, dy=dy)
    )
    shot = Shot(
        tower=tower.id,
        weapon=tower.weapon,
        target=tower.target,
        x=x,
        y=y,
        dx=dx,
        dy=dy,
        goal_x=tower.lead_x,
        goal_y=tower.lead_y,
    )
    shots.add(shot)


@idle_without(Shot)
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
    """A beam is as long as the weapon's reach, or longer if its target is further off downhill."""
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
    """The id of the first enemy along a bullet's whole step, so that it cannot pass through one."""
    x, y, dx, dy = shot.x, shot.y, shot.dx, shot.dy
    first, nearest = NOBODY, 0.0
    for index in range(gather_touching(grid, enemies, table, (x, y, dx, dy, step), weapon.radius)):
        enemy = enemies[grid.found[index]]
        along = distance_along(x, y, dx, dy, enemy)
        if first == NOBODY or along < nearest or (along == nearest and enemy.id < first):
            first, nearest = enemy.id, along
    return first
