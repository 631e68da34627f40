"""Selling parts and towers to a shop, and paying it for new stock."""

from dataclasses import dataclass

from components.run.inventory import Loadout, Part, Purse
from components.run.visits import Shop
from config.schemas import Config
from config.schemas.run.features import Feature
from ecs.game import Refusal
from ecs.world import World
from systems.parts import row_of
from systems.run.inventory import lose_parts, on_bench, slots_lacking, tower_on, why_not_pay
from systems.run.shop import price_of, restock
from systems.run.stages import Stage, why_not_now
from systems.setting import is_on, talent_total


@dataclass(frozen=True, slots=True)
class Sell:
    parts: tuple[int, ...]
    """One part, or the three of a tower."""


@dataclass(frozen=True, slots=True)
class Restock:
    pass


def sale_price(world: World, config: Config, entities: tuple[int, ...]) -> int:
    rules, gold = config.feature_rules.trading, 0
    percent = rules.sell_percent * (100 + rules.tower_bonus_percent * (len(entities) > 1))
    for part in (world.get(entity, Part) for entity in entities):
        full = row_of(config, part).durability
        gold += price_of(config, part) * percent * min(part.durability, full) // (full * 100 * 100)
    return gold


def why_not_sell(world: World, config: Config, command: Sell) -> Refusal | None:
    if refusal := _why_not_trade(world, config):
        return refusal
    benches = range(len(world.single(Loadout).carried))
    towers = (sorted(on_bench(world, each).values()) for each in benches if tower_on(world, each))
    one = len(command.parts) == 1 and world.find(command.parts[0], Part) is not None
    if not (one or sorted(command.parts) in towers):
        return Refusal("run.no_part")
    strands = slots_lacking(world, command.parts) != slots_lacking(world)
    return Refusal("run.last_of_its_slot") if strands else None


def sell(world: World, config: Config, command: Sell) -> Refusal | None:
    if refusal := why_not_sell(world, config, command):
        return refusal
    world.single(Purse).gold += sale_price(world, config, command.parts)
    lose_parts(world, list(command.parts))
    return None


def restock_price(world: World, config: Config) -> int:
    rules = config.feature_rules.trading
    paid = world.single(Shop).rerolls - talent_total(world, config, "free_rerolls")
    return 0 if paid < 0 else rules.reroll_gold + rules.reroll_rise * paid


def why_not_restock(world: World, config: Config) -> Refusal | None:
    return _why_not_trade(world, config) or why_not_pay(world, restock_price(world, config))


def pay_to_restock(world: World, config: Config, command: Restock) -> Refusal | None:
    if refusal := why_not_restock(world, config):
        return refusal
    world.single(Purse).gold -= restock_price(world, config)
    world.single(Shop).rerolls += 1
    restock(world, config)
    return None


def _why_not_trade(world: World, config: Config) -> Refusal | None:
    trades = is_on(world, config, Feature.TRADING)
    return why_not_now(world, Stage.SHOP) or (None if trades else Refusal("run.no_trading"))
