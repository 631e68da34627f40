"""Every command that the run might accept now. The handlers' checks have the last word."""

from collections.abc import Iterator
from itertools import permutations, product, starmap

from components.run.inventory import Accessory, Part
from components.run.visits import Shop, Spoils
from config.schemas import Config
from config.schemas.run.features import Craft
from ecs.world import World
from systems.run.events import ChooseOption, options_of
from systems.run.forge import (
    MergeParts,
    MoveTag,
    Repair,
    RepairAll,
    crafts_here,
    why_not_bear,
    why_not_melt,
)
from systems.run.inventory import all_benches
from systems.run.nodes import EnterNode, LeaveNode
from systems.run.relics import TakeRelic
from systems.run.reworking import RaiseQuality, RerollTags
from systems.run.shop import Buy, BuyGood, Restock, Sell, saleable
from systems.run.spoils import TakePart
from systems.run.stages import Stage, open_lanes, stage_of
from systems.run.starting import ChooseTheme, StartRun
from systems.run.workshop import FitAccessory, FitPart, RemovePart, SetCarried, TakeApart
from systems.setting import mode_row


def candidates(world: World, config: Config) -> Iterator[object]:
    parts = [entity for entity, _ in world.query(Part)]
    match stage_of(world):
        case Stage.OVER:  # which is also the stage before a run begins
            yield from starmap(StartRun, product(config.modes, (None, *config.meta.difficulty)))
        case Stage.CROSSROADS:
            yield from map(ChooseTheme, mode_row(world, config).themes)
        case Stage.MAP:
            yield from map(EnterNode, (None, *open_lanes(world)))
            yield from _in_workshop(world, parts)
        case Stage.EVENT:
            yield from _at_event(world, config, parts)
        case Stage.SHOP:
            yield from map(Buy, range(len(world.single(Shop).wares)))
            yield from map(BuyGood, range(len(world.single(Shop).shelf)))
            yield from map(Sell, saleable(world))
            yield Restock()
            yield from _at_forge(world, config, parts)
            yield from _in_workshop(world, parts)
        case Stage.FORGE:
            yield from _at_forge(world, config, parts)
            yield from _in_workshop(world, parts)
        case Stage.SPOILS:
            yield from map(TakePart, range(len(world.single(Spoils).choices)))
            yield from map(TakeRelic, range(len(world.single(Spoils).relics)))
            yield from map(RaiseQuality, parts)
            yield from map(RerollTags, parts)
    yield LeaveNode()


def _in_workshop(world: World, parts: list[int]) -> Iterator[object]:
    benches, accessories = all_benches(world), [entity for entity, _ in world.query(Accessory)]
    yield from starmap(FitPart, product(parts, benches))
    yield from map(RemovePart, parts)
    yield from map(TakeApart, benches)
    yield from starmap(SetCarried, product(benches, (True, False)))
    yield from starmap(FitAccessory, product(accessories, (None, *benches)))


def _at_forge(world: World, config: Config, parts: list[int]) -> Iterator[object]:
    """There are many pairs of parts, so this leaves out those that are refused at any price."""
    crafts, owned = crafts_here(world, config), {each: world.get(each, Part) for each in parts}
    if Craft.REPAIR in crafts:
        yield from (*map(Repair, parts), RepairAll())
    for (entity, part), (source, other) in permutations(owned.items(), 2) if crafts else ():
        if Craft.MERGE in crafts and not why_not_melt(part, other):
            yield MergeParts(entity, source)
        for tag in other.tags if Craft.MOVE_TAG in crafts else ():
            if not why_not_bear(config, part, tag):
                yield from (MoveTag(entity, source, tag, old) for old in (None, *part.tags))


def _at_event(world: World, config: Config, parts: list[int]) -> Iterator[ChooseOption]:
    """An option that costs several parts is listed once for each part, plus the next ones owned.

    Listing every combination of parts would give too many commands.
    """
    for number, option in enumerate(options_of(world, config)):
        for first in range(len(parts) if option.cost.parts else 1):
            payment = (parts[first:] + parts[:first])[: option.cost.parts]
            yield ChooseOption(number, tuple(payment))
