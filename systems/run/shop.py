"""The shop, where the player buys, sells, and pays to have the stock replaced."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from components.run.inventory import Part, Purse
from components.run.visits import Good, Offer, Shop, Ware
from config.schemas import Config
from config.schemas.run.features import Feature
from config.schemas.run.goods import MOST_STOCK
from config.schemas.run.stats import Stat
from ecs.game import Refusal, checked
from ecs.world import World
from systems.holdings import stat
from systems.offers import note_offer, note_taken
from systems.parts import row_of
from systems.run.goods import deal_goods, deal_supplies, gain_good, has_room_for, row_of_good
from systems.run.inventory import (
    all_benches,
    gain_parts,
    lose_parts,
    on_bench,
    slots_lacking,
    tower_on,
    why_not_pay,
)
from systems.run.making import deal_parts
from systems.run.relics import deal_relics
from systems.run.stages import Stage, why_not_now
from systems.setting import is_on, mode_row, talent_total


@dataclass(frozen=True, slots=True)
class Buy:
    ware: int


@dataclass(frozen=True, slots=True)
class BuyGood:
    offer: int


@dataclass(frozen=True, slots=True)
class Sell:
    parts: tuple[int, ...]
    """The entity of one part, or those of the three parts of a tower."""


@dataclass(frozen=True, slots=True)
class Restock:
    pass


def price_of(config: Config, part: Part) -> int:
    """A part's price according to the tables, on which sales and repairs are based too."""
    return config.quality[part.quality].gold + config.shop.gold_per_tag * len(part.tags)


def price_asked(world: World, config: Config, listed: int) -> int:
    """What a shop or a forge asks in this run for something that the tables price at `listed`."""
    return stat(world, config, Stat.PRICES, listed)


def open_shop(world: World, config: Config) -> None:
    world.put(Shop([]))
    restock(world, config)


def restock(world: World, config: Config) -> None:
    shop, asked = world.single(Shop), partial(price_asked, world, config)
    is_for_towers = mode_row(world, config).sells_parts
    parts, goods = (_for_towers if is_for_towers else _for_the_hero)(world, config)
    shop.wares = [Ware(part, asked(price_of(config, part))) for part in parts]
    shop.shelf = [Offer(good, asked(row_of_good(config, good).gold)) for good in goods]


def _for_towers(world: World, config: Config) -> tuple[list[Part], list[Good]]:
    rules = config.feature_rules
    stock = min(config.shop.stock + talent_total(world, config, "stock"), MOST_STOCK)
    with world.rng.open_stream("shop") as draws:
        parts = deal_parts(world, config, draws, stock, config.shop.quality_rolls)
    goods = deal_goods(world, config, rules.items.in_shop, rules.accessories.in_shop)
    return parts, goods + _relics(world, config)


def _for_the_hero(world: World, config: Config) -> tuple[list[Part], list[Good]]:
    relics = _relics(world, config)
    supplies = deal_supplies(world, config, mode_row(world, config).shop_supplies)
    note_offer(world, "reward", [good.kind for good in supplies])
    return [], relics + supplies


def _relics(world: World, config: Config) -> list[Good]:
    mode = mode_row(world, config)
    names = deal_relics(world, config, mode.shop_relics, pool=mode.visit_pool)
    note_offer(world, "relic", names)
    return [Good("relic", name) for name in names]


def _why_not_for_sale(stock: Sequence[Ware | Offer], place: int) -> Refusal | None:
    is_for_sale = 0 <= place < len(stock) and not stock[place].sold
    return None if is_for_sale else Refusal("run.not_for_sale")


def why_not_buy(world: World, config: Config, command: Buy) -> Refusal | None:
    if refusal := why_not_now(world, Stage.SHOP):
        return refusal
    wares = world.single(Shop).wares
    return _why_not_for_sale(wares, command.ware) or why_not_pay(world, wares[command.ware].price)


@checked(why_not_buy)
def buy(world: World, config: Config, command: Buy) -> None:
    ware = world.single(Shop).wares[command.ware]
    ware.sold = True
    world.single(Purse).gold -= ware.price
    gain_parts(world, [ware.part])


def why_not_buy_good(world: World, config: Config, command: BuyGood) -> Refusal | None:
    if refusal := why_not_now(world, Stage.SHOP):
        return refusal
    shelf = world.single(Shop).shelf
    if refusal := _why_not_for_sale(shelf, command.offer):
        return refusal
    if not has_room_for(world, config, shelf[command.offer].good):
        return Refusal("run.satchel_full")
    return why_not_pay(world, shelf[command.offer].price)


@checked(why_not_buy_good)
def buy_good(world: World, config: Config, command: BuyGood) -> None:
    offer = world.single(Shop).shelf[command.offer]
    offer.sold = True
    world.single(Purse).gold -= offer.price
    note_taken(world, offer.good.table, offer.good.kind)
    gain_good(world, config, offer.good)


def sale_price(world: World, config: Config, entities: tuple[int, ...]) -> int:
    rules, gold = config.feature_rules.trading, 0
    percent = rules.sell_percent * (100 + rules.tower_bonus_percent * (len(entities) > 1))
    for part in (world.get(entity, Part) for entity in entities):
        full = row_of(config, part).durability
        gold += price_of(config, part) * percent * min(part.durability, full) // (full * 100 * 100)
    return gold


def saleable(world: World) -> list[tuple[int, ...]]:
    """What `Sell.parts` can be: each part alone, and then the parts of each whole tower."""
    return [(entity,) for entity, _ in world.query(Part)] + _whole_towers(world)


def _whole_towers(world: World) -> list[tuple[int, ...]]:
    benches = (bench for bench in all_benches(world) if tower_on(world, bench))
    return [tuple(sorted(on_bench(world, bench).values())) for bench in benches]


def why_not_sell(world: World, config: Config, command: Sell) -> Refusal | None:
    if refusal := _why_not_trade(world, config):
        return refusal
    one = len(command.parts) == 1 and world.find(command.parts[0], Part) is not None
    if not (one or tuple(sorted(command.parts)) in _whole_towers(world)):
        return Refusal("run.no_part")
    strands = slots_lacking(world, command.parts) != slots_lacking(world)
    return Refusal("run.last_of_its_slot") if strands else None


@checked(why_not_sell)
def sell(world: World, config: Config, command: Sell) -> None:
    world.single(Purse).gold += sale_price(world, config, command.parts)
    lose_parts(world, list(command.parts))


def restock_price(world: World, config: Config) -> int:
    rules = config.feature_rules.trading
    paid = world.single(Shop).rerolls - talent_total(world, config, "free_rerolls")
    return 0 if paid < 0 else rules.reroll_gold + rules.reroll_rise * paid


def why_not_restock(world: World, config: Config, command: Restock) -> Refusal | None:
    return _why_not_trade(world, config) or why_not_pay(world, restock_price(world, config))


@checked(why_not_restock)
def pay_to_restock(world: World, config: Config, command: Restock) -> None:
    world.single(Purse).gold -= restock_price(world, config)
    world.single(Shop).rerolls += 1
    restock(world, config)


def _why_not_trade(world: World, config: Config) -> Refusal | None:
    trades = is_on(world, config, Feature.TRADING)
    return why_not_now(world, Stage.SHOP) or (None if trades else Refusal("run.no_trading"))
