"""Enemies walk from cell to cell down the flow field, each keeping to its own lane."""

from components.defense.enemies import Enemy
from components.defense.terrain import EAST, NORTH, SOUTH, WEST, FlowField
from ecs.kernel import routine
from systems.defense.enemies.chance import Draw, luck


@routine
def move(enemy: Enemy, field: FlowField, seed: int) -> None:
    stride = enemy.pace * enemy.slow
    while stride >= enemy.leg:
        stride -= enemy.leg
        _walk(enemy, enemy.leg)
        if field.exits[enemy.cell] == 0:
            enemy.gone, stride = 1, 0.0
            break
        _turn(enemy, field, seed)
    _walk(enemy, stride)


@routine
def _walk(enemy: Enemy, distance: float) -> None:
    enemy.x += enemy.dx * distance
    enemy.y += enemy.dy * distance
    enemy.leg -= distance


@routine
def _turn(enemy: Enemy, field: FlowField, seed: int) -> None:
    exits = field.exits[enemy.cell]
    if exits & (exits - 1):
        ways = (exits & 1) + (exits >> 1 & 1) + (exits >> 2 & 1) + (exits >> 3)
        for _ in range(int(luck(seed ^ enemy.cell, enemy.id, Draw.FORK) * ways)):
            exits &= exits - 1  # pass over the lowest
        exits &= -exits
    dx, dy = int(exits == EAST) - int(exits == WEST), int(exits == SOUTH) - int(exits == NORTH)
    enemy.cell += dy * field.width + dx
    enemy.dx, enemy.dy, enemy.leg = dx, dy, 1.0
