"""The shop, whose stock is fixed on entry."""

from dataclasses import dataclass

from components.run.inventory import Part, Purse
from components.run.visits import Shop, Ware
from config.schemas import Config
from ecs.game import Refusal
from ecs.world import World
from systems.run.inventory import gain_parts, why_not_pay
from systems.run.making import deal_parts, loot_here
from systems.run.stages import Stage, why_not_now


@dataclass(frozen=True, slots=True)
class Buy:
    ware: int


def open_shop(world: World, config: Config) -> None:
    rules = config.shop
    with world.rng.open_stream("shop") as draws:
        parts = deal_parts(
            config, draws, loot_here(world, config), rules.stock, rules.quality_rolls
        )
    world.put(Shop([Ware(part, _price(config, part)) for part in parts]))


def why_not_buy(world: World, command: Buy) -> Refusal | None:
    if refusal := why_not_now(world, Stage.SHOP):
        return refusal
    wares = world.single(Shop).wares
    if not 0 <= command.ware < len(wares) or wares[command.ware].sold:
        return Refusal("run.not_for_sale")
    return why_not_pay(world, wares[command.ware].price)


def buy(world: World, config: Config, command: Buy) -> Refusal | None:
    if refusal := why_not_buy(world, command):
        return refusal
    ware = world.single(Shop).wares[command.ware]
    ware.sold = True
    world.single(Purse).gold -= ware.price
    gain_parts(world, [ware.part])
    return None


def _price(config: Config, part: Part) -> int:
    return config.quality[part.quality].gold + config.shop.gold_per_tag * len(part.tags)
