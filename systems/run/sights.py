"""What the window shows of a run, beyond its components. A bot has each as `view.NAME`."""

from dataclasses import dataclass

from components.run.inventory import Part
from components.run.visits import Event, Shop
from config.schemas import Config
from config.schemas.run.event import Cost, EventOutcome, Requirement
from config.schemas.run.features import Craft, Feature
from config.schemas.run.modes import NodeKind
from config.schemas.run.quality import BEST
from ecs.world import World
from systems.parts import is_worn
from systems.run import forge
from systems.run.events import odds_of, options_of
from systems.run.goods import item_slots
from systems.run.shop import restock_price, sale_price, saleable
from systems.run.stages import node_kind, open_lanes
from systems.setting import is_on


def roads(world: World, config: Config) -> dict[int, NodeKind]:
    """The kind of node in each open lane. Inside a node, it has only that node."""
    return {lane: node_kind(world, config, lane) for lane in open_lanes(world)}


@dataclass(frozen=True, slots=True)
class Prices:
    """Prices in gold. Each field is empty or None where that trade is not on offer."""

    wares: dict[int, int]
    """The parts that are not yet sold, keyed by `Buy.ware`."""
    goods: dict[int, int]
    """The goods that are not yet sold, keyed by `BuyGood.offer`."""
    sales: dict[tuple[int, ...], int]
    """What the shop would pay, keyed by `Sell.parts`."""
    restock: int | None
    repairs: dict[int, int]
    """The price of repairing each worn part, keyed by `Repair.part`."""
    repair_all: int | None
    merges: dict[int, int]
    """The price of a merge into each part that could be finer, keyed by `MergeParts.part`."""
    tag_moves: dict[int, int]
    """The price of moving a tag to each part, keyed by `MoveTag.part`."""


def prices(world: World, config: Config) -> Prices:
    shop = world.single(Shop) if world.has(Shop) else Shop([])
    trades = world.has(Shop) and is_on(world, config, Feature.TRADING)
    crafts = forge.crafts_here(world, config)
    parts = {craft: world.query(Part) if craft in crafts else [] for craft in Craft}
    worn = {e: part for e, part in parts[Craft.REPAIR] if is_worn(config, part)}
    plain = {e: part for e, part in parts[Craft.MERGE] if part.quality < BEST}
    repairs_all = Craft.REPAIR in crafts and forge.worn_on_benches(world, config)
    return Prices(
        wares={number: each.price for number, each in enumerate(shop.wares) if not each.sold},
        goods={number: each.price for number, each in enumerate(shop.shelf) if not each.sold},
        sales={each: sale_price(world, config, each) for each in saleable(world) if trades},
        restock=restock_price(world, config) if trades else None,
        repairs={e: forge.repair_price(world, config, part) for e, part in worn.items()},
        repair_all=forge.repair_all_price(world, config) if repairs_all else None,
        merges={e: forge.merge_price(world, config, part) for e, part in plain.items()},
        tag_moves={e: forge.move_price(world, config, part) for e, part in parts[Craft.MOVE_TAG]},
    )


@dataclass(frozen=True, slots=True)
class EventOption:
    """One option of an event. Its requirement, cost and outcomes are those of event.toml."""

    requires: Requirement
    cost: Cost
    outcomes: tuple[EventOutcome, ...]
    odds: tuple[float, ...]
    """The chance of each outcome."""


def event_options(world: World, config: Config) -> list[EventOption]:
    """The event's options, indexed by `ChooseOption.option`. Away from an event there are none."""
    options = options_of(world, config) if world.has(Event) else ()
    return [EventOption(each.requires, each.cost, each.outcomes, odds_of(each)) for each in options]


def satchel_slots(world: World, config: Config) -> int:
    """How many items can be carried."""
    return item_slots(world, config) * is_on(world, config, Feature.ITEMS)


SIGHTS = (roads, prices, event_options, satchel_slots)
