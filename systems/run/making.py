"""The one place where parts are made, with their qualities and tags."""

from dataclasses import replace
from itertools import cycle, islice

from components.run.inventory import Part
from components.run.progress import Run
from config.schemas import Config
from config.schemas.run.features import Feature
from config.schemas.run.parts import Slot, TowerRow, kinds_of
from config.schemas.run.quality import QUALITIES, LootRow
from ecs.rng import Draws
from ecs.world import World
from systems.parts import row_of
from systems.setting import mode_row

Features = tuple[Feature, ...]


def loot_here(world: World, config: Config) -> LootRow:
    run = world.single(Run)
    return config.loot.resolve(run.level_index, run.node_depth)


def roll_quality(draws: Draws, loot: LootRow, rolls: int = 1) -> int:
    return max(draws.weighted(QUALITIES, loot.weights) for _ in range(rolls))


def deal_slots(draws: Draws, count: int) -> list[Slot]:
    """As evenly as can be, so that any three in a row make a tower."""
    return list(islice(cycle(draws.shuffled(Slot)), count))


def deal_parts(
    world: World, config: Config, draws: Draws, count: int, rolls: int = 1
) -> list[Part]:
    if not count:
        return []
    loot, mode = loot_here(world, config), mode_row(world, config)
    return [
        make_part(config, draws, slot, roll_quality(draws, loot, rolls), features=mode.features)
        for slot in deal_slots(draws, count)
    ]


def make_part(
    config: Config, draws: Draws, slot: Slot, quality: int, kind: str = "", features: Features = ()
) -> Part:
    """Of any kind, unless one is named."""
    part = _new(config, slot, kind or draws.choice(list(kinds_of(config, slot))), quality, ())
    return with_new_tags(config, draws, part, features)


def make_set(config: Config, row: TowerRow) -> list[Part]:
    plans = {slot: row.part(slot) for slot in Slot}
    return [_new(config, slot, kind, row.quality, tags) for slot, (kind, tags) in plans.items()]


def _new(config: Config, slot: Slot, kind: str, quality: int, tags: tuple[str, ...]) -> Part:
    return Part(slot, kind, quality, tags, kinds_of(config, slot)[kind].durability)


def with_new_tags(config: Config, draws: Draws, part: Part, features: Features) -> Part:
    slot, quality, innate = part.slot, part.quality, row_of(config, part).innate_tags
    budget = config.rarity_tag_budget[quality]
    weights = {
        tag.tag_id: tag.weight
        for tag in config.tag.values()
        if tag.enabled and tag.weight and slot in tag.slots and quality >= tag.least_quality
        if tag.tag_id not in innate and tag.needs in (None, *features)
    }
    tags: list[str] = []
    for _ in range(min(draws.integer(budget.fewest, budget.most), len(weights))):
        tags.append(draws.weighted(list(weights), list(weights.values())))
        del weights[tags[-1]]
    return replace(part, tags=tuple(tags))
