"""All that a run holds. It is saved, replayed and hashed from these types alone."""

from dataclasses import dataclass
from typing import NamedTuple

from ecs.api import Outcome, Pooled, PooledEntity, Record, Single, scratch

WIDTH, HEIGHT, RIM = 1280, 720, 24.0


class Ship(Single):
    x: float
    y: float
    health: int
    steer_x: int = 0
    steer_y: int = 0
    kills: int = 0
    next_shot_tick: float = 0.0


class Spawner(Single):
    next_tick: float = 0.0


class Enemy(PooledEntity):
    x: float
    y: float
    hp: int
    step: float
    radius: float
    sides: int
    hue: int


class Shot(Pooled):
    x: float
    y: float
    step_x: float
    step_y: float
    last_tick: int


class Died(Record):
    x: float
    y: float
    hue: int
    hurt_ship: bool


@dataclass
class Ending:
    outcome: Outcome


@scratch
class Numbers(NamedTuple):
    """What compiled systems need of the tables. A step is the distance covered in one tick."""

    ship_step: float
    shot_step: float
    reload_ticks: float
    last_tick: int
