"""Orchard, a toy game: plant trees, and gather the apples that fall from them."""

import sys
from dataclasses import asdict, dataclass

from ecs.catalog import scratch
from ecs.game import Game, Pacing, Refusal, Rules
from ecs.kernel import kernel
from ecs.records import PooledEntity, Records
from ecs.rng import Stream
from ecs.world import World


@dataclass(frozen=True)
class Tables:
    starting_apples: int = 5
    tree_price: int = 2
    drop_chance: float = 0.2
    gravity: float = 0.125


@dataclass(slots=True)
class Basket:
    apples: int


@dataclass(slots=True)
class Tree:
    height: float


class Apple(PooledEntity):
    height: float
    speed: float = 0.0


@scratch
@dataclass(slots=True)
class Census:
    trees: int


@dataclass(frozen=True, slots=True)
class Plant:
    height: float


@dataclass(frozen=True, slots=True)
class Gathered:
    apples: int


def plant(world: World, tables: Tables, command: Plant) -> Refusal | None:
    basket = world.single(Basket)
    if basket.apples < tables.tree_price:
        return Refusal("orchard.too_few_apples")
    basket.apples -= tables.tree_price
    world.spawn(Tree(command.height))
    return None


def fill_basket(world: World, tables: Tables) -> None:
    world.put(Basket(tables.starting_apples))


def count_trees(world: World, tables: Tables) -> None:
    world.put(Census(len(world.query(Tree))))


def drop_apples(world: World, tables: Tables) -> None:
    with world.rng.open_stream("wind") as draws:
        for _, tree in world.query(Tree):
            if draws.fraction() < tables.drop_chance:
                world.spawn(Apple(height=tree.height))


def gather_apples(world: World, tables: Tables) -> None:
    if landed := _fall(world.pool(Apple), tables.gravity):
        world.single(Basket).apples += landed
        world.compact(Apple)
        world.emit(Gathered(landed))


@kernel
def _fall(apples: Records[Apple], gravity: float) -> int:
    landed = 0
    for apple in apples:
        apple.speed += gravity
        apple.height -= apple.speed
        if apple.height <= 0:
            apple.gone = 1
            landed += 1
    return landed


ORCHARD = Game(
    name="orchard",
    components=sys.modules[__name__],
    setup=fill_basket,
    commands=(plant,),
    pacing=Pacing.REAL_TIME,
    systems=(drop_apples, gather_apples),
    derive=(count_trees,),
)

RULES = Rules(
    games=(ORCHARD,),
    streams=(Stream("wind", salt=0x5851F42D4C957F2D),),
    dump_tables=asdict,
    load_tables=lambda data: Tables(**data),
    warn=print,
)
