"""A bot for the lab, and a scene for the benchmark."""

import numpy as np

from ecs.api import Wait, World

from .config import Config
from .rules import Steer, length
from .state import HEIGHT, WIDTH, Enemy, Ship

LOOK_EVERY_TICKS = 5


def dodger(world: World, config: Config) -> Steer | Wait:
    """Steer away from each enemy, more strongly the nearer it is, and back towards the middle."""
    ship, since_look = world.single(Ship), world.tick % LOOK_EVERY_TICKS
    x, y = (WIDTH / 2 - ship.x) / WIDTH, (HEIGHT / 2 - ship.y) / HEIGHT
    for enemy in world.pool(Enemy):
        away_x, away_y = ship.x - enemy.x, ship.y - enemy.y
        push = 25 / (1 + away_x * away_x + away_y * away_y)
        x, y = x + away_x * push, y + away_y * push
    wanted = Steer(round(x / length(x, y)), round(y / length(x, y)))
    if since_look or wanted == Steer(ship.steer_x, ship.steer_y):
        return Wait(tick=world.tick - since_look + LOOK_EVERY_TICKS)
    return wanted


def horde(world: World, config: Config) -> None:
    """Ten thousand enemies, too far off to arrive while they are measured."""
    x = np.linspace(5_000, 10_000, 10_000)
    world.spawn_many(Enemy, x=x, y=0.0, hp=3, step=1.0, radius=15.0, sides=4, hue=0)
