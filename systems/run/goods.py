"""Deals and gives goods, which are items, accessories, relics and the hero's supplies."""

from typing import Any

from components.run.hero import Pack
from components.run.inventory import Accessory, Satchel
from components.run.visits import Good, Spoils
from config.schemas import Config
from config.schemas.run.features import MOST_ITEMS, Feature
from ecs.world import World
from systems.run.relics import gain_relic
from systems.setting import is_on, talent_total


def row_of_good(config: Config, good: Good) -> Any:
    """A good's row. Whichever table it is from, it has a `display_name` and a price in `gold`."""
    return getattr(config, good.table)[good.kind]


def deal_goods(world: World, config: Config, items: int, accessories: int) -> list[Good]:
    """Draw items and accessories, if the mode has them, with no kind twice."""
    items *= is_on(world, config, Feature.ITEMS)
    accessories *= is_on(world, config, Feature.ACCESSORIES)
    if not (items or accessories):
        return []
    with world.rng.open_stream("goods") as draws:
        found = [Good("item", kind) for kind in draws.shuffled(config.item)[:items]]
        kinds = draws.shuffled(config.accessory)[:accessories]
    return found + [Good("accessory", kind) for kind in kinds]


def deal_supplies(world: World, config: Config, count: int) -> list[Good]:
    """Draw items for the hero's pack from the rewards that have a price, with no kind twice."""
    if not count:
        return []
    kinds = [name for name, row in config.reward.items() if row.is_item and row.gold]
    with world.rng.open_stream("goods") as draws:
        return [Good("reward", kind) for kind in draws.shuffled(kinds)[:count]]


def item_slots(world: World, config: Config) -> int:
    slots = config.feature_rules.items.slots + talent_total(world, config, "item_slots")
    return min(slots, MOST_ITEMS)


def has_room_for(world: World, config: Config, good: Good) -> bool:
    return good.table != "item" or len(world.single(Satchel).items) < item_slots(world, config)


def gain_good(world: World, config: Config, good: Good) -> None:
    match good.table:
        case "item":
            world.single(Satchel).items.append(good.kind)
        case "accessory":
            world.spawn(Accessory(good.kind))
        case "relic":
            gain_relic(world, config, good.kind)
        case "reward":
            items = world.single(Pack).items
            items[good.kind] = items.get(good.kind, 0) + 1


def find_goods(world: World, config: Config, spoils: Spoils, items: int, accessories: int) -> None:
    give_goods(world, config, spoils, deal_goods(world, config, items, accessories))


def give_goods(world: World, config: Config, spoils: Spoils, goods: list[Good]) -> None:
    for good in goods:
        if has_room_for(world, config, good):
            gain_good(world, config, good)
            spoils.goods.append(good)
        else:
            spoils.items_left += 1
