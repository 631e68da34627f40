"""A tiny outside game for the benchmarks to measure, whose sparks fade at a given tick."""

import sys
from dataclasses import dataclass

from ecs.api import Game, Outcome, Pacing, PooledEntity, Product, Rules, World
from headless.engine.finding import find_product
from tests.processes import PROJECT

STARTER = find_product(str(PROJECT / "headless" / "new_game"))


class Spark(PooledEntity):
    last_tick: int


@dataclass
class Ending:
    outcome: Outcome


@dataclass(frozen=True)
class Pass:
    pass


def pass_turn(world: World, tables, command: Pass):
    pass


def fade(world, tables):
    for entity, spark in world.query(Spark):
        if spark.last_tick <= world.tick:
            world.despawn(entity)
    if world.tick == 49:
        world.put(Ending(Outcome.WON))


def sparks(last_tick):
    """A scene of ten sparks."""
    return lambda world, tables: world.spawn_many(Spark, last_tick=[last_tick] * 10)


def game(pacing=Pacing.REAL_TIME, **parts):
    """The game's product, with any further parts. Its run is 50 ticks long."""
    only = Game(
        name="sky",
        components=sys.modules[__name__],
        setup=lambda world, tables: None,
        commands=(pass_turn,),
        pacing=pacing,
        systems=(fade,),
    )
    rules = Rules(games=(only,), ending=Ending)
    return Product(name="sparks", rules=rules, tables=STARTER.tables, **parts)
