"""The expert between battles: which way it goes, and the steps that it takes at each stop."""

import math
from collections.abc import Iterator

from components.run.hero import Vitals
from components.run.inventory import Fitted, Loadout, Part, Purse
from components.run.progress import Chart, Run
from components.run.visits import Shop, Spoils
from config.schemas import Config
from config.schemas.run.event import EventOutcome
from config.schemas.run.features import Feature
from config.schemas.run.modes import NodeKind
from config.schemas.run.parts import Slot
from config.schemas.run.quality import QUALITIES
from ecs.world import World
from headless.run.bots import building
from headless.run.bots.outfitting import gauge, keepers
from headless.run.bots.spending import best_deal, can_spend_later
from systems.holdings import hero_full_health
from systems.run import reworking, shop
from systems.run.events import ChooseOption, options_of, prize_quality, why_not_offered
from systems.run.inventory import slots_lacking, spare_parts
from systems.run.making import loot_here
from systems.run.nodes import EnterNode, why_not_enter
from systems.run.reworking import RaiseQuality, RerollTags
from systems.run.shop import Restock, Sell
from systems.run.spoils import TakePart, must_choose
from systems.run.stages import node_kind, open_lanes
from systems.setting import is_on, mode_row

# Its rules of thumb, in gold.
_USE_OF_A_FOUND_PART = 0.6
"""What a found part is worth, as a share of one that it could pick in a shop."""
_USE_OF_A_SPARE_PART = 0.1
_GOLD_PER_ENERGY = 0.9
_GOLD_PER_WEAR = 3
_GOLD_PER_ROLL, _GOLD_PER_ITEM, _GOLD_PER_ACCESSORY = 4, 30, 70
_GOLD_PER_UPGRADE, _GOLD_PER_REROLL, _GOLD_FOR_A_SURE_TAG = 80, 15, 20
_SPARE_GOLD, _MOST_RESTOCKS = 300, 2
_SPARES_KEPT = 4

# And for choosing a way.
_WORTHS = {NodeKind.BATTLE: 3, NodeKind.ELITE: 2, NodeKind.EVENT: 2, NodeKind.CAMP: 3}
_WORTHS_WHEN_WOUNDED = {NodeKind.ELITE: -4, NodeKind.EVENT: 4, NodeKind.CAMP: 10}
_FIT, _FIT_WITH_WOUNDS = 0.5, 0.75
"""The hero is fit to delve above this share of health. With wounds, the base depends on it too."""
_STRONG_LIKING = 20
_ROLLS_FOR_A_DEN = 8

LIKINGS = {"expert": (0, 0), "delver": (1, -1), "gambler": (-1, 1), "soldier": (-1, -1)}
"""How much each bot likes delves, and how much it likes dens."""


def shopping(world: World, config: Config) -> Iterator[object]:
    if not mode_row(world, config).sells_parts:
        yield from building.shopping(world, config)
        return
    if is_on(world, config, Feature.TRADING):
        sales = (Sell((entity,)) for entity in _surplus(world))
        yield from (sale for sale in sales if not shop.why_not_sell(world, config, sale))
    yield from dealing(world, config)
    is_rich = world.single(Purse).gold > _SPARE_GOLD and world.single(Shop).rerolls < _MOST_RESTOCKS
    if is_rich and not shop.why_not_restock(world, config, Restock()):
        yield Restock()


def _surplus(world: World) -> Iterator[int]:
    """The spares beyond the finest few of each slot, which are kept as stand-ins or to melt."""
    spares = sorted(spare_parts(world), key=lambda e: (-e[1].quality, -len(e[1].tags)))
    for slot in Slot:
        yield from [entity for entity, part in spares if part.slot is slot][_SPARES_KEPT:]


def dealing(world: World, config: Config) -> Iterator[object]:
    if command := best_deal(world, config):
        yield command


def collecting(world: World, config: Config) -> Iterator[object]:
    spoils = world.single(Spoils)
    if must_choose(world):
        gain = gauge(world, config)
        gains = [(gain(part), part.quality) for part in spoils.choices]
        yield TakePart(gains.index(max(gains)))
    yield from building.best_relic(world, config)
    if spoils.upgrades or spoils.rerolls:
        best = keepers(world, config, len(world.single(Loadout).carried))
        raises = map(RaiseQuality, best)
        yield from (each for each in raises if not reworking.why_not_raise(world, config, each))
        parts = {entity: world.get(entity, Part) for entity in best}
        plain = sorted(best, key=lambda e: len(parts[e].tags) - parts[e].quality)
        rerolls = map(RerollTags, plain)
        yield from (each for each in rerolls if not reworking.why_not_reroll(world, config, each))


def choosing(world: World, config: Config) -> Iterator[object]:
    worths = {offer: _option_worth(world, config, offer) for offer in offers(world, config)}
    if max(worths.values(), default=0) > 0:
        yield max(worths, key=worths.__getitem__)


def offers(world: World, config: Config) -> list[ChooseOption]:
    """The options that are open, each paid for with the parts that would be missed least."""

    def loss(owned: tuple[int, Part]) -> tuple[bool, bool, int]:
        entity, part = owned
        in_use = part.durability > 0 and world.find(entity, Fitted) is not None
        return in_use, part.durability > 0, part.quality

    spare = tuple(entity for entity, _ in sorted(world.query(Part), key=loss))
    return [
        ChooseOption(number, spare[: option.cost.parts])
        for number, option in enumerate(options_of(world, config))
        if not why_not_offered(world, config, option)
    ]


def _option_worth(world: World, config: Config, offer: ChooseOption) -> float:
    """An option's worth in gold. Gold itself is worthless after the last shop and forge."""
    option = options_of(world, config)[offer.option]
    is_of_use = can_spend_later(world, config)
    paid = [world.get(entity, Part) for entity in offer.parts]
    worth = -math.fsum(config.quality[p.quality].gold * _USE_OF_A_SPARE_PART for p in paid)
    weight = sum(outcome.weight for outcome in option.outcomes)
    for outcome in option.outcomes:
        gold = max(outcome.gold - option.cost.gold, -world.single(Purse).gold) * is_of_use
        others = outcome.energy * _GOLD_PER_ENERGY
        others += (outcome.repair - outcome.wear) * _GOLD_PER_WEAR
        others += building.hero_worth(world, config, option, outcome)
        others += outcome.upgrades * _GOLD_PER_UPGRADE + outcome.rerolls * _GOLD_PER_REROLL
        others += outcome.accessories * _GOLD_PER_ACCESSORY
        others += outcome.rolls * _GOLD_PER_ROLL + outcome.items * _GOLD_PER_ITEM
        prize = _prize_worth(world, config, outcome, paid)
        worth += (gold + others + prize) * outcome.weight / weight
    return worth


def _prize_worth(world: World, config: Config, outcome: EventOutcome, paid: list[Part]) -> float:
    if not (prize := outcome.prize):
        return 0
    weights = loot_here(world, config).weights
    golds = (
        config.quality[prize_quality(prize, paid, quality)].gold * weight
        for quality, weight in zip(QUALITIES, weights, strict=True)
    )
    for_tag = _GOLD_FOR_A_SURE_TAG * (bool(prize.tag) + 2 * prize.leading_tag)
    return (sum(golds) / sum(weights) * _USE_OF_A_FOUND_PART + for_tag) * prize.count


def best_lane(world: World, config: Config, liking: tuple[int, int]) -> int:
    """The first step of the way that is worth most, as the hero and the purse now stand."""
    if len(lanes := open_lanes(world)) == 1:
        return lanes[0]
    has_wounds = is_on(world, config, Feature.WOUNDS)
    health = world.single(Vitals).hp / hero_full_health(world, config)
    fit = health > (_FIT_WITH_WOUNDS if has_wounds else _FIT)
    has_rolls = world.single(Purse).rolls >= _ROLLS_FOR_A_DEN
    worths = _WORTHS | {
        NodeKind.DELVE: 4 + liking[0] * _STRONG_LIKING if fit else -_STRONG_LIKING,
        NodeKind.DEN: 2 + 2 * has_rolls + liking[1] * _STRONG_LIKING,
    }
    if has_wounds and not fit:
        worths |= _WORTHS_WHEN_WOUNDED
    if not mode_row(world, config).has_battles:
        worths |= building.road_worths(world, config)
    totals: list[int] = []
    for stops in reversed(world.single(Chart).depths[world.single(Run).node_depth :]):
        onward = [max((totals[n] for n in stop.exits), default=0) for stop in stops]
        totals = [worths.get(stop.kind, 0) + onward[n] for n, stop in enumerate(stops)]
    return max(passable_lanes(world, config), key=totals.__getitem__)


def passable_lanes(world: World, config: Config) -> list[int]:
    """The lanes that can be entered, if need be after some work in the workshop."""
    lacking = slots_lacking(world)

    def is_barred(lane: int) -> bool:
        is_battle = node_kind(world, config, lane).is_battle
        return bool(lacking if is_battle else why_not_enter(world, config, EnterNode(lane)))

    return [lane for lane in open_lanes(world) if not is_barred(lane)]
