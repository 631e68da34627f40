"""The players of all that lies between battles. No tick passes here, so none may dawdle."""

from collections.abc import Iterator
from itertools import chain, islice, product

from components.run.inventory import Accessory, Fitted, Loadout, Part
from components.run.visits import Shop, Spoils
from config.schemas import Config
from config.schemas.run.parts import Slot
from ecs.game import Handler
from ecs.world import World
from headless.run.bot_draws import bot_draws
from headless.run.bots import building, errands, spending
from headless.run.bots.lands import best_land
from headless.run.bots.outfitting import refits
from headless.run.learning import has_learnt
from systems.run import forge, reworking
from systems.run.inventory import carried_towers, on_bench, spare_parts
from systems.run.nodes import EnterNode, LeaveNode, why_not_enter
from systems.run.shop import BuyGood, Restock, Sell, why_not_restock, why_not_sell
from systems.run.spoils import TakePart, must_choose
from systems.run.stages import Stage, node_kind, stage_of
from systems.run.starting import ChooseTheme
from systems.run.workshop import (
    FitAccessory,
    FitPart,
    RemovePart,
    SetCarried,
    TakeApart,
    why_not_attach,
)
from systems.setting import mode_row

_ERRANDS = {
    Stage.EVENT: errands.choosing,
    Stage.SHOP: errands.shopping,
    Stage.FORGE: errands.dealing,
    Stage.SPOILS: errands.collecting,
}
_REWORKS: dict[type, Handler[Config]] = {
    forge.Repair: forge.why_not_repair,
    reworking.RaiseQuality: reworking.why_not_raise,
    reworking.RerollTags: reworking.why_not_reroll,
}


def expert(world: World, config: Config, liking: tuple[int, int] = (0, 0)) -> object:
    """Rebuilds its towers for each battle's enemies, and takes whatever adds most to them."""
    stage = stage_of(world)
    if stage is Stage.CROSSROADS:
        return best_land(world, config)
    if stage is not Stage.MAP:
        return next(_ERRANDS[stage](world, config), LeaveNode())
    lane = errands.best_lane(world, config, liking)
    is_battle = node_kind(world, config, lane).is_battle
    return (is_battle and next(refits(world, config), None)) or EnterNode(lane)


def dabbler(world: World, config: Config) -> object:
    """The expert, but blind to which relic or supply it takes, so that the lab can weigh each."""
    stage, choices = stage_of(world), list[object]()
    if stage is Stage.SPOILS:
        choices += building.open_relics(world, config)
    elif stage is Stage.SHOP and not mode_row(world, config).sells_parts:
        choices += spending.goods_to_buy(world, config)
    elif stage is Stage.SHOP:
        choices += _first_relics(world, config)
    return bot_draws(world).choice(choices) if choices else expert(world, config)


def casual(world: World, config: Config) -> object:
    """Tries any road and any event. It goes by a part's quality alone, until it has learnt."""
    stage, draws = stage_of(world), bot_draws(world)
    if stage is Stage.CROSSROADS:
        return _any_theme(world, config)
    if stage is Stage.MAP:
        if has_learnt(world, config):
            return next(refits(world, config), None) or _any_lane(world, config)
        steps = chain(_improvements(world), _attachments(world, config))
        return next(steps, None) or _any_lane(world, config)
    if stage is Stage.EVENT:
        return draws.choice(errands.offers(world, config) or [LeaveNode()])
    if stage is Stage.SPOILS and (relics := building.open_relics(world, config)):
        return draws.choice(relics)
    if has_learnt(world, config) and stage is not Stage.FORGE:
        return next(_ERRANDS[stage](world, config), LeaveNode())
    if stage is Stage.SHOP and (goods := spending.goods_to_buy(world, config)):
        return goods[-1]
    if stage is Stage.SHOP and (wanted := spending.buys(world, config)):
        return max(wanted, key=lambda each: world.single(Shop).wares[each.ware].part.quality)
    if must_choose(world):
        qualities = [part.quality for part in world.single(Spoils).choices]
        return TakePart(qualities.index(max(qualities)))
    return next(chain(_plain_forging(world, config), _reworks(world, config)), LeaveNode())


def random(world: World, config: Config) -> object:
    """Sends any command that would be accepted, and mends a tower only when it must."""
    draws, stage = bot_draws(world), stage_of(world)
    options: list[object] = [LeaveNode(), *islice(_reworks(world, config), 1)]
    options += islice(_plain_forging(world, config), 2)
    if stage is Stage.CROSSROADS:
        return _any_theme(world, config)
    if stage is Stage.MAP:
        lanes = errands.passable_lanes(world, config)
        lane = draws.choice(lanes) if len(lanes) > 1 else lanes[0]
        if not node_kind(world, config, lane).is_battle:
            return EnterNode(lane)
        if why_not_enter(world, config, EnterNode(lane)):
            return next(_improvements(world))
        bench = draws.choice(range(len(world.single(Loadout).carried)))
        options = [EnterNode(lane), EnterNode(lane), TakeApart(bench), SetCarried(bench, False)]
        options += [FitPart(e, bench) for e, part in world.query(Part) if part.durability][-1:]
        options += map(RemovePart, list(on_bench(world, bench).values())[:1])
        options += islice(_attachments(world, config), 1)
    elif stage is Stage.EVENT:
        options += errands.offers(world, config)
    elif stage is Stage.SHOP:
        sale = Sell((draws.choice([0, *(entity for entity, _ in world.query(Part))]),))
        options += [*spending.buys(world, config), *spending.goods_to_buy(world, config)]
        options += [sale] * (not why_not_sell(world, config, sale))
        options += [Restock()] * (not why_not_restock(world, config, Restock()))
    elif must_choose(world):
        options = list(map(TakePart, range(len(world.single(Spoils).choices))))
    elif stage is Stage.SPOILS:
        options += building.open_relics(world, config)
    return draws.choice(options)


def _any_theme(world: World, config: Config) -> ChooseTheme:
    return ChooseTheme(bot_draws(world).choice(mode_row(world, config).themes))


def _any_lane(world: World, config: Config) -> EnterNode:
    return EnterNode(bot_draws(world).choice(errands.passable_lanes(world, config)))


def _first_relics(world: World, config: Config) -> list[BuyGood]:
    """The relics that can be bought, in a shop for towers that has sold none yet."""
    shelf = world.single(Shop).shelf
    if any(offer.sold and offer.good.table == "relic" for offer in shelf):
        return []
    wanted = spending.goods_to_buy(world, config)
    return [each for each in wanted if shelf[each.offer].good.table == "relic"]


def _plain_forging(world: World, config: Config) -> Iterator[object]:
    """Repairing all the towers, and merging a spare into a tower's part of the same kind."""
    if not forge.why_not_repair_all(world, config, forge.RepairAll()):
        yield forge.RepairAll()
    spares = spare_parts(world) if forge.crafts_here(world, config) else []
    for (entity, part, _), (other, spare) in product(world.query(Part, Fitted), spares):
        if (part.kind, part.quality) == (spare.kind, spare.quality):
            command = forge.MergeParts(entity, other)
            yield from [] if forge.why_not_merge(world, config, command) else [command]


def _reworks(world: World, config: Config) -> Iterator[object]:
    """Whatever a forge or the spoils would do to a part in a tower, the finest first."""
    for entity, *_ in sorted(world.query(Part, Fitted), key=lambda each: -each[1].quality):
        for command, why_not in _REWORKS.items():
            if not why_not(world, config, command(entity)):
                yield command(entity)


def _attachments(world: World, config: Config) -> Iterator[object]:
    for entity, _ in world.query(Accessory):
        for bench in () if world.find(entity, Fitted) else carried_towers(world):
            if not why_not_attach(world, config, command := FitAccessory(entity, bench)):
                yield command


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
