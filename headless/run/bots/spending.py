"""What the expert buys in a shop or at a forge.

Everything on offer becomes a deal, with a price and a gain. A gain is the share by which the deal
would strengthen the best towers against the next battle's enemies. The expert takes the deal with
the most gain for its price, and never one that gains nothing.
"""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from components.run.inventory import Accessory, Conditions, Loadout, Part, Purse
from components.run.visits import Good, Shop
from config.schemas import Config
from config.schemas.run.features import Craft
from config.schemas.run.modes import NodeKind
from config.schemas.run.parts import Slot
from ecs.world import World
from headless.run.bots.judging import SHARES_OF_THE_WORK, judge_for
from headless.run.bots.matching import refitted
from headless.run.bots.outfitting import gauge, keepers, relic_gain
from systems.parts import as_new, row_of
from systems.run import forge, shop
from systems.run.forge import MergeParts, MoveTag, Repair, RepairAll
from systems.run.shop import Buy, BuyGood
from systems.run.stages import nodes_ahead
from systems.setting import mode_row

_FAIR_GAIN_PER_GOLD = 0.00015
"""While there is somewhere left to spend, it saves its gold rather than take less than this."""
_LEAST_GAIN = 0.001
_BARGAIN_GAIN_PER_GOLD, _EASILY_PAID = 0.0006, 3
"""It buys a good at once if that gains so much, and the purse holds so many times its price."""
_GAIN_OF_AN_ACCESSORY, _GAIN_OF_AN_ITEM = 0.08, 0.01
_ENOUGH_ACCESSORIES = 6
_LOSS_TO_A_STAND_IN = 0.15
"""The share of a tower's strength that goes when a spare must replace a worn-out part."""
_TRIFLE = 1e-9


class Deal(NamedTuple):
    gain: float
    price: int
    command: object


class _Keeper(NamedTuple):
    """A part of one of the best towers."""

    entity: int
    part: Part
    rank: int
    """The rank of its tower, from 0 for the best."""
    place: int
    """Its place in that tower's trio."""


def best_deal(world: World, config: Config) -> object | None:
    """The command for the best deal, or None if nothing affordable is worth its price."""
    gold, least = world.single(Purse).gold, _FAIR_GAIN_PER_GOLD * can_spend_later(world, config)
    deals: list[Deal] = []
    if world.has(Shop):
        deals += _goods(world, config)
        for gain, price, command in deals:  # weighing parts is slow, and it would buy these anyway
            if gain > price * _BARGAIN_GAIN_PER_GOLD and price * _EASILY_PAID <= gold:
                return command
        deals += _wares(world, config)
    if crafts := forge.crafts_here(world, config):
        deals += _Smith(world, config).deals(crafts)
    fair = (d for d in deals if d.price <= gold and d.gain > max(d.price * least, _LEAST_GAIN))
    best = max(fair, key=lambda deal: deal.gain / (deal.price + 1), default=None)
    return best.command if best else None


def can_spend_later(world: World, config: Config) -> bool:
    return any(kind in (NodeKind.SHOP, NodeKind.FORGE) for _, kind in nodes_ahead(world, config))


def buys(world: World, config: Config) -> list[Buy]:
    """The parts that it could buy now."""
    wanted = map(Buy, range(len(world.single(Shop).wares)))
    return [each for each in wanted if not shop.why_not_buy(world, config, each)]


def goods_to_buy(world: World, config: Config) -> list[BuyGood]:
    wanted = map(BuyGood, range(len(world.single(Shop).shelf)))
    return [each for each in wanted if not shop.why_not_buy_good(world, config, each)]


def _wares(world: World, config: Config) -> Iterator[Deal]:
    if offered := buys(world, config):
        gain, benches = gauge(world, config), len(world.single(Loadout).carried)
        whole = judge_for(world, config).strength(benches, [part for _, part in world.query(Part)])
        for buy in offered:
            ware = world.single(Shop).wares[buy.ware]
            yield Deal(gain(ware.part) / (whole + _TRIFLE), ware.price, buy)


def _goods(world: World, config: Config) -> Iterator[Deal]:
    for each in goods_to_buy(world, config):
        offer = world.single(Shop).shelf[each.offer]
        yield Deal(_gain_of_good(world, config, offer.good), offer.price, each)


def _gain_of_good(world: World, config: Config, good: Good) -> float:
    match good.table:
        case "relic":
            return relic_gain(world, config, good.kind)
        case "accessory":
            return _GAIN_OF_AN_ACCESSORY * (len(world.query(Accessory)) < _ENOUGH_ACCESSORIES)
        case "item" | "reward":
            return _GAIN_OF_AN_ITEM


class _Smith:
    """Finds the forge's deals. It works only on the best towers' parts, and takes from the rest."""

    def __init__(self, world: World, config: Config) -> None:
        self._world, self._config, self._gold = world, config, world.single(Purse).gold
        self._judge, self._battles = (
            judge_for(world, config),
            _battles_until_a_repair(world, config),
        )
        self._spares = dict(world.query(Part))
        self._keepers = [
            _Keeper(entity, self._spares.pop(entity), *divmod(place, len(Slot)))
            for place, entity in enumerate(
                keepers(world, config, len(world.single(Loadout).carried))
            )
        ]
        self._towers = [
            self._judge.trio(as_new(config, keeper.part) for keeper in tower)
            for _, tower in groupby(self._keepers, lambda keeper: keeper.rank)
        ]
        self._whole = self._judge.strength_of(self._towers) + _TRIFLE
        self._shares = [
            self._judge.strength_of([tower]) * share / self._whole
            for tower, share in zip(self._towers, SHARES_OF_THE_WORK, strict=False)
        ]

    def deals(self, crafts: tuple[Craft, ...]) -> Iterator[Deal]:
        finders = {
            Craft.REPAIR: self._repairs,
            Craft.MERGE: self._merges,
            Craft.MOVE_TAG: self._moves,
        }
        return (deal for craft in crafts for deal in finders[craft]())

    def _repairs(self) -> Iterator[Deal]:
        config, worn = self._config, forge.worn_on_benches(self._world, self._config)
        deals = {
            each.entity: Deal(
                gain, forge.repair_price(self._world, config, each.part), Repair(each.entity)
            )
            for each in self._keepers
            if (gain := self._gain_of_renewing(each))
        }
        yield from deals.values()
        together = math.fsum(deals[entity].gain for entity in worn if entity in deals)
        yield Deal(together, forge.repair_all_price(self._world, config), RepairAll())

    def _merges(self) -> Iterator[Deal]:
        """Of the spares that would give the same result, it melts the plainest."""
        config = self._config
        spares = sorted(self._spares.items(), key=lambda each: -each[1].quality)
        for keeper in self._keepers:
            part = keeper.part
            alike = (each for each in spares if each[1].slot is part.slot)
            matches = [each for each in alike if not forge.why_not_melt(part, each[1])]
            if matches and (price := forge.merge_price(self._world, config, part)) <= self._gold:
                results = {forge.merged(config, part, other): entity for entity, other in matches}
                for result, other in results.items():
                    gain = self._gain_of(keeper, result) + self._gain_of_renewing(keeper)
                    yield Deal(gain, price, MergeParts(keeper.entity, other))

    def _moves(self) -> Iterator[Deal]:
        """A part with no room gives up the tag that it would miss least."""
        config = self._config
        sources = {tag: entity for entity, part in self._spares.items() for tag in part.tags}
        for keeper in self._keepers:
            part, price = keeper.part, forge.move_price(self._world, config, keeper.part)
            is_full = not forge.has_room(config, part)
            if price > self._gold or not part.durability or (is_full and not part.tags):
                continue
            tags = [tag for tag in sources if not forge.why_not_bear(config, part, tag)]
            replaces = self._least_missed(keeper) if is_full and tags else None
            for tag in tags:
                gain = self._gain_of(keeper, forge.with_tag(part, tag, replaces))
                yield Deal(gain, price, MoveTag(keeper.entity, sources[tag], tag, replaces))

    def _least_missed(self, keeper: _Keeper) -> str:
        if len((part := keeper.part).tags) == 1:
            return part.tags[0]
        return max(part.tags, key=lambda tag: self._gain_of(keeper, forge.without_tag(part, tag)))

    def _gain_of(self, keeper: _Keeper, changed: Part) -> float:
        towers, number = self._towers.copy(), self._judge.number(as_new(self._config, changed))
        towers[keeper.rank] = refitted(towers[keeper.rank], keeper.place, number)
        return self._judge.strength_of(towers) / self._whole - 1

    def _gain_of_renewing(self, keeper: _Keeper) -> float:
        """Counts the battles that a worn part would miss, and the stats that wear takes."""
        config, left = self._config, keeper.part.durability
        full, wear = row_of(config, keeper.part).durability, config.defense_rules.wear

        def battles_lasted(durability: int) -> int:
            lasts = math.ceil(durability / wear) if wear else self._battles * bool(durability)
            return min(lasts, self._battles)

        missed = (battles_lasted(full) - battles_lasted(left)) / max(self._battles, 1)
        weakness = config.feature_rules.wear.loss_percent / 100 * (1 - left / full)
        loss = missed * _LOSS_TO_A_STAND_IN + weakness * self._world.single(Conditions).wear
        return max(loss, 0) * self._shares[keeper.rank]


def _battles_until_a_repair(world: World, config: Config) -> int:
    shops_repair, battles = Craft.REPAIR in mode_row(world, config).shop_crafts, 0
    for _, kind in nodes_ahead(world, config):
        if kind is NodeKind.FORGE or (kind is NodeKind.SHOP and shops_repair):
            break
        battles += kind.is_battle
    return battles
