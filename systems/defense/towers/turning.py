"""Towers swing toward where their shots would meet their targets."""

import math

from components.defense.towers import Armoury, Tower, Weapon
from ecs.kernel import routine
from ecs.pool import NOBODY
from ecs.records import Records
from ecs.system import system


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
