"""Three players of all that lies between battles. No tick passes here, so none may dawdle."""

from collections.abc import Callable, Iterator

from components.run.inventory import Fitted, Loadout, Part, Purse
from components.run.visits import Shop, Spoils
from config.schemas import Config
from config.schemas.defense_tower import Slot
from config.schemas.event import EventOutcome
from config.schemas.modes import NodeKind
from config.schemas.quality import QUALITIES
from ecs.world import World
from headless.bots.appraisal import added
from headless.bots.outfitting import best_towers, judge_for, strength
from headless.bots.whims import whims
from systems.run.events import ChooseOption, options_of, prize_quality, why_not_offered
from systems.run.inventory import carried_towers, on_bench
from systems.run.making import loot_here
from systems.run.nodes import EnterNode, LeaveNode, why_not_enter
from systems.run.shop import Buy, why_not_buy
from systems.run.spoils import TakePart, must_choose
from systems.run.stages import Stage, node_kind, nodes_ahead, stage_of
from systems.run.workshop import FitPart, RemovePart, SetCarried, TakeApart

# The expert's rules of thumb, in gold.
_USE_OF_A_FOUND_PART = 0.6
"""Against one that it could pick from a shop."""
_USE_OF_A_SPARE_PART = 0.1
_GOLD_PER_ENERGY = 0.9
_GOLD_PER_WEAR = 3


def expert(world: World, config: Config) -> object:
    """Rebuilds its towers for each battle's enemies, and takes whatever adds most to them."""
    stage = stage_of(world)
    if stage is Stage.MAP:
        is_battle = node_kind(world, config).is_battle
        return (is_battle and next(_refits(world, config), None)) or EnterNode()
    if stage is Stage.EVENT:
        offers = _offers(world, config)
        worths = [_option_worth(world, config, offer) for offer in offers]
        return offers[worths.index(max(worths))] if max(worths, default=0) > 0 else LeaveNode()
    if stage is Stage.SHOP:
        gain, wares = _gauge(world, config), world.single(Shop).wares
        bargains = {b: gain(wares[b.ware].part) / (wares[b.ware].price + 1) for b in _buys(world)}
        best = max(bargains, key=bargains.__getitem__, default=None)
        return best if best and bargains[best] > 0 else LeaveNode()
    if must_choose(world):
        gain = _gauge(world, config)
        gains = [(gain(part), part.quality) for part in world.single(Spoils).choices]
        return TakePart(gains.index(max(gains)))
    return LeaveNode()


def casual(world: World, config: Config) -> object:
    """Goes by a part's colour alone: fits, takes and buys the finest, and tries any event."""
    stage = stage_of(world)
    if stage is Stage.MAP:
        return next(_improvements(world), None) or EnterNode()
    if stage is Stage.EVENT:
        return whims(world).choice(_offers(world, config) or [LeaveNode()])
    if stage is Stage.SHOP and (buys := _buys(world)):
        return max(buys, key=lambda each: world.single(Shop).wares[each.ware].part.quality)
    if must_choose(world):
        qualities = [part.quality for part in world.single(Spoils).choices]
        return TakePart(qualities.index(max(qualities)))
    return LeaveNode()


def random(world: World, config: Config) -> object:
    """Sends any command that would be accepted, and mends a tower only when it must."""
    draws, stage = whims(world), stage_of(world)
    options: list[object] = [LeaveNode()]
    if stage is Stage.MAP:
        if not node_kind(world, config).is_battle:
            return EnterNode()
        if why_not_enter(world, config):
            return next(_improvements(world))
        bench = draws.choice(range(len(world.single(Loadout).carried)))
        options = [EnterNode(), EnterNode(), TakeApart(bench), SetCarried(bench, False)]
        options += [FitPart(e, bench) for e, part in world.query(Part) if part.durability][-1:]
        options += map(RemovePart, list(on_bench(world, bench).values())[:1])
    elif stage is Stage.EVENT:
        options += _offers(world, config)
    elif stage is Stage.SHOP:
        options += _buys(world)
    elif must_choose(world):
        options = list(map(TakePart, range(len(world.single(Spoils).choices))))
    return draws.choice(options)


def _owned(world: World) -> list[Part]:
    return [part for _, part in world.query(Part)]


def _buys(world: World) -> list[Buy]:
    buys = map(Buy, range(len(world.single(Shop).wares)))
    return [each for each in buys if not why_not_buy(world, each)]


def _offers(world: World, config: Config) -> list[ChooseOption]:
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


def _refits(world: World, config: Config) -> Iterator[object]:
    """The steps from the towers that stand to the best that could."""
    owned = world.query(Part)
    for bench, tower in enumerate(best_towers(world, judge_for(world, config), _owned(world))):
        for wanted in tower.parts:
            entity = next(entity for entity, part in owned if part == wanted)
            owned.remove((entity, wanted))
            if world.find(entity, Fitted) != Fitted(bench):
                yield FitPart(entity, bench)
        if bench not in carried_towers(world):
            yield SetCarried(bench, True)


def _improvements(world: World) -> Iterator[object]:
    """Bench by bench, a finer part from the spares or from a later bench."""
    for bench, carried in enumerate(world.single(Loadout).carried):
        fitted = on_bench(world, bench)
        for slot in Slot:
            part = world.get(fitted[slot], Part) if slot in fitted else None
            bar = part.quality if part and part.durability else 0
            finer = [
                (other.quality, entity)
                for entity, other in world.query(Part)
                if other.slot is slot and other.durability and other.quality > bar
                if (world.find(entity, Fitted) or Fitted(bench)).bench >= bench
            ]
            if finer:
                yield FitPart(max(finer)[1], bench)
        if not carried and not bench:
            yield SetCarried(bench, True)


def _gauge(world: World, config: Config) -> Callable[[Part], float]:
    """What one more part would add to the best towers that can be made."""
    judge, owned = judge_for(world, config), _owned(world)
    before = strength(world, judge, owned)
    return lambda part: strength(world, judge, [*owned, part]) - before


def _option_worth(world: World, config: Config, offer: ChooseOption) -> float:
    """In gold, which is worth nothing once the last shop is past."""
    option = options_of(world, config)[offer.option]
    shops_ahead = any(kind is NodeKind.SHOP for _, kind in nodes_ahead(world, config))
    paid = [world.get(entity, Part) for entity in offer.parts]
    worth = -added(config.quality[p.quality].gold * _USE_OF_A_SPARE_PART for p in paid)
    weight = sum(outcome.weight for outcome in option.outcomes)
    for outcome in option.outcomes:
        gold = max(outcome.gold - option.cost.gold, -world.single(Purse).gold) * shops_ahead
        others = outcome.energy * _GOLD_PER_ENERGY - outcome.wear * _GOLD_PER_WEAR
        worth += (
            (gold + others + _prize_worth(world, config, outcome, paid)) * outcome.weight / weight
        )
    return worth


def _prize_worth(world: World, config: Config, outcome: EventOutcome, paid: list[Part]) -> float:
    if not (prize := outcome.prize):
        return 0
    weights = loot_here(world, config).weights
    golds = (
        config.quality[prize_quality(prize, paid, quality)].gold * weight
        for quality, weight in zip(QUALITIES, weights, strict=True)
    )
    return sum(golds) / sum(weights) * prize.count * _USE_OF_A_FOUND_PART
