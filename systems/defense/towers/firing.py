"""Towers turn toward where their shots would meet their targets, reload, and fire."""

import math

from components.defense.towers import Armoury, Shot, Tower, Weapon
from ecs.kernel import routine
from ecs.pool import NOBODY
from ecs.records import Records
from ecs.system import Emit, Spawn, system
from systems.defense.events import Fired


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
    towers: Records[Tower], armoury: Armoury, shots: Spawn[Shot], fired: Emit[Fired]
) -> None:
    for tower in towers:
        if tower.reload_ticks <= 0:
            weapon = armoury.weapons[tower.weapon]
            if tower.target == NOBODY or not (tower.lined_up or weapon.is_shell):
                # Waiting banks no more shots than its base can store.
                tower.reload_ticks = max(tower.reload_ticks - 1, 0.0 - weapon.stored_ticks)
                continue
            # The part of a tick left over is carried, which keeps any rate on average.
            for _ in range(weapon.most_shots):
                if tower.reload_ticks <= 0:
                    _launch(tower, shots, fired)
                    tower.reload_ticks += weapon.reload_ticks
            if not tower.locked:
                tower.target = NOBODY
        tower.reload_ticks -= 1


@routine
def _launch(tower: Tower, shots: Spawn[Shot], fired: Emit[Fired]) -> None:
    x, y, dx, dy = tower.x, tower.y, tower.aim_x, tower.aim_y
    fired.add(Fired(weapon=tower.weapon, x=x, y=y, dx=dx, dy=dy))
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
