"""Orchard, a toy game: plant trees, and gather the apples that fall from them."""

import sys
from dataclasses import asdict, dataclass
from typing import NamedTuple

from ecs.api import (
    Attached,
    Emit,
    Game,
    Join,
    Pacing,
    PooledEntity,
    Record,
    Records,
    Refusal,
    Rules,
    Single,
    Stream,
    World,
    depends_on,
    due_when,
    scratch,
    system,
)


@dataclass(frozen=True)
class Tables:
    starting_apples: int = 5
    tree_price: int = 2
    drop_chance: float = 0.2
    gravity: float = 0.125


class Basket(Single):
    apples: int


@dataclass(slots=True)
class Tree:
    height: float


class Apple(PooledEntity):
    height: float
    speed: float = 0.0


class Parachute(Attached):
    top_speed: float


@scratch
class Physics(NamedTuple):
    gravity: float


@scratch
@dataclass(slots=True)
class Census:
    trees: int


@dataclass(frozen=True, slots=True)
class Plant:
    height: float


@dataclass(frozen=True, slots=True)
class Tie:
    apple: int


class Gathered(Record):
    apples: int


def plant(world: World, tables: Tables, command: Plant) -> Refusal | None:
    basket = world.single(Basket)
    if basket.apples < tables.tree_price:
        return Refusal("orchard.too_few_apples")
    basket.apples -= tables.tree_price
    world.spawn(Tree(command.height))
    return None


def tie(world: World, tables: Tables, command: Tie) -> Refusal | None:
    if not world.find(command.apple, Apple):
        return Refusal("orchard.no_such_apple")
    world.add(command.apple, Parachute(top_speed=tables.gravity))
    return None


def fill_basket(world: World, tables: Tables) -> None:
    world.put(Basket(apples=tables.starting_apples))


@depends_on(lambda world, tables: tables.gravity)
def pack_physics(world: World, tables: Tables) -> None:
    world.put(Physics(tables.gravity))


def count_trees(world: World, tables: Tables) -> None:
    world.put(Census(len(world.query(Tree))))


def drop_apples(world: World, tables: Tables) -> None:
    with world.rng.open_stream("wind") as draws:
        for _, tree in world.query(Tree):
            if draws.fraction() < tables.drop_chance:
                world.spawn(Apple(height=tree.height))


@system
def slow_apples(floating: Join[Apple, Parachute]) -> None:
    for apple, parachute in floating:
        apple.speed = min(apple.speed, parachute.top_speed)


@system
def gather_apples(
    apples: Records[Apple], physics: Physics, basket: Basket, gathered: Emit[Gathered]
) -> None:
    for apple in apples:
        apple.speed += physics.gravity
        apple.height -= apple.speed
        if apple.height <= 0:
            apple.gone = 1
            basket.apples += 1
            gathered.add(Gathered(apples=1))


def is_heaped(basket: Basket) -> bool:
    return basket.apples >= 1000


@due_when(is_heaped)
def sow_windfalls(world: World, tables: Tables) -> None:
    world.single(Basket).apples -= 500
    world.spawn(Tree(height=1.0))


ORCHARD = Game(
    name="orchard",
    components=sys.modules[__name__],
    setup=fill_basket,
    commands=(plant, tie),
    pacing=Pacing.REAL_TIME,
    systems=(drop_apples, slow_apples, gather_apples, sow_windfalls),
    derive=(pack_physics, count_trees),
)

RULES = Rules(
    games=(ORCHARD,),
    streams=(Stream("wind", salt=0x5851F42D4C957F2D),),
    dump_tables=asdict,
    load_tables=lambda data: Tables(**data),
)
