"""A few components, and a way to make a game of any systems over them."""

import sys
from dataclasses import dataclass
from typing import NamedTuple

from ecs.arrays import Floats
from ecs.catalog import scratch
from ecs.game import Game, Pacing, Rules
from ecs.records import Attached, Pooled, PooledEntity, Record, Single
from ecs.session import Session


class Moth(PooledEntity):
    hp: float
    moults: int = 0


class Wasp(PooledEntity):
    hp: float = 1.0


class Burn(Attached):
    per_tick: float
    ticks: int = 1


class Spark(Pooled):
    heat: int


class Score(Single):
    points: int = 0
    is_on: bool = False


class Burnt(Record):
    moth: int
    damage: float = 0.0


@dataclass
class Label:
    text: str


@scratch
class Weather(NamedTuple):
    winds: Floats
    damp: float


def rules_of(*systems, **more):
    fields = {"setup": lambda world, tables: world.put(Score()), "commands": ()} | more
    game = Game(
        name="toy",
        components=sys.modules[__name__],
        pacing=Pacing.REAL_TIME,
        systems=systems,
        **fields,
    )
    return Rules(games=(game,), streams=(), dump_tables=dict, load_tables=dict, warn=print)


def session_of(*systems, **more):
    return Session(rules_of(*systems, **more), {}, 1)
