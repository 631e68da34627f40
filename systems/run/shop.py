"""The shop, whose stock is fixed on entry unless the player pays for another."""

from dataclasses import dataclass

from components.run.inventory import Part, Purse
from components.run.visits import Offer, Shop, Ware
from config.schemas import Config
from config.schemas.run.shop import MOST_STOCK
from ecs.game import Refusal
from ecs.world import World
from systems.run.goods import deal_goods, gain_good, has_room_for, row_of_good
from systems.run.inventory import gain_parts, why_not_pay
from systems.run.making import deal_parts
from systems.run.stages import Stage, why_not_now
from systems.setting import talent_total


@dataclass(frozen=True, slots=True)
class Buy:
    ware: int


@dataclass(frozen=True, slots=True)
class BuyGood:
    offer: int


def open_shop(world: World, config: Config) -> None:
    world.put(Shop([]))
    restock(world, config)


def restock(world: World, config: Config) -> None:
    shop, rules = world.single(Shop), config.feature_rules
    stock = min(config.shop.stock + talent_total(world, config, "stock"), MOST_STOCK)
    with world.rng.open_stream("shop") as draws:
        parts = deal_parts(world, config, draws, stock, config.shop.quality_rolls)
    goods = deal_goods(world, config, rules.items.in_shop, rules.accessories.in_shop)
    shop.wares = [Ware(part, price_of(config, part)) for part in parts]
    shop.shelf = [Offer(good, row_of_good(config, good).gold) for good in goods]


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


def why_not_buy_good(world: World, config: Config, command: BuyGood) -> Refusal | None:
    if refusal := why_not_now(world, Stage.SHOP):
        return refusal
    shelf = world.single(Shop).shelf
    if not 0 <= command.offer < len(shelf) or shelf[command.offer].sold:
        return Refusal("run.not_for_sale")
    if not has_room_for(world, config, shelf[command.offer].good):
        return Refusal("run.satchel_full")
    return why_not_pay(world, shelf[command.offer].price)


def buy_good(world: World, config: Config, command: BuyGood) -> Refusal | None:
    if refusal := why_not_buy_good(world, config, command):
        return refusal
    offer = world.single(Shop).shelf[command.offer]
    offer.sold = True
    world.single(Purse).gold -= offer.price
    gain_good(world, offer.good)
    return None


def price_of(config: Config, part: Part) -> int:
    return config.quality[part.quality].gold + config.shop.gold_per_tag * len(part.tags)
