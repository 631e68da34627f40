"""Makes parts, and rolls their qualities and tags."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import cycle, islice
from typing import NamedTuple

from components.run.inventory import Assembly, Part
from components.run.progress import Run
from config.schemas import Config
from config.schemas.run.features import Feature
from config.schemas.run.parts import Slot, TowerRow, kinds_of, table_of
from config.schemas.run.quality import QUALITIES, LootRow
from ecs.rng import Draws
from ecs.world import World
from systems.holdings import holdings
from systems.parts import row_of
from systems.setting import mode_row


class Supply(NamedTuple):
    """What a run changes about the parts that are made for it."""

    features: tuple[Feature, ...] = ()
    locked: tuple[str, ...] = ()
    """The rows that the player has yet to unlock, each as TABLE.KEY."""
    tag_odds: Mapping[str, int] = {}
    """For each tag, the percent that is added to its weight."""


_PLAIN = Supply()


def supply_of(world: World, config: Config) -> Supply:
    odds = Counter[str]()
    for holding in holdings(world, config):
        odds.update(holding.tag_odds)
    return Supply(mode_row(world, config).features, world.single(Run).locked, odds)


def loot_here(world: World, config: Config) -> LootRow:
    run = world.single(Run)
    return config.loot.resolve(run.level_index, run.node_depth)


def roll_quality(draws: Draws, loot: LootRow, rolls: int = 1) -> int:
    return max(draws.weighted(QUALITIES, loot.weights) for _ in range(rolls))


def deal_slots(draws: Draws, count: int) -> list[Slot]:
    """Deal slots in turn, from a random order, so that any three in a row make a tower."""
    return list(islice(cycle(draws.shuffled(Slot)), count))


def deal_parts(
    world: World, config: Config, draws: Draws, count: int, rolls: int = 1
) -> list[Part]:
    if not count:
        return []
    loot, supply = loot_here(world, config), supply_of(world, config)
    return [
        make_part(config, draws, slot, roll_quality(draws, loot, rolls), supply=supply)
        for slot in deal_slots(draws, count)
    ]


def make_part(
    config: Config, draws: Draws, slot: Slot, quality: int, kind: str = "", supply: Supply = _PLAIN
) -> Part:
    """Make a part and roll its tags. Unless `kind` is given, any unlocked kind may be drawn."""
    kind = kind or draws.choice(_open_kinds(config, slot, supply.locked))
    return with_new_tags(config, draws, _new(config, slot, kind, quality, ()), supply)


def _open_kinds(config: Config, slot: Slot, locked: tuple[str, ...]) -> list[str]:
    rows = kinds_of(config, slot).items()
    return [kind for kind, row in rows if not (row.unlock and f"{table_of(slot)}.{kind}" in locked)]


def make_set(config: Config, row: TowerRow) -> list[Part]:
    plans = {slot: row.part(slot) for slot in Slot}
    return [_new(config, slot, kind, row.quality, tags) for slot, (kind, tags) in plans.items()]


def assemble_set(config: Config, row: TowerRow) -> Assembly:
    muzzle, bearing, base = make_set(config, row)
    return Assembly(muzzle, bearing, base)


def _new(config: Config, slot: Slot, kind: str, quality: int, tags: tuple[str, ...]) -> Part:
    return Part(slot, kind, quality, tags, kinds_of(config, slot)[kind].durability)


def with_new_tags(config: Config, draws: Draws, part: Part, supply: Supply) -> Part:
    slot, quality, innate = part.slot, part.quality, row_of(config, part).innate_tags
    budget = config.rarity_tag_budget[quality]
    weights = {
        tag.tag_id: weight
        for tag in config.tag.values()
        if tag.enabled and slot in tag.slots and quality >= tag.least_quality
        if tag.tag_id not in innate and tag.needs in (None, *supply.features)
        if (weight := tag.weight * (100 + supply.tag_odds.get(tag.tag_id, 0)) // 100) > 0
    }
    count = draws.integer(budget.fewest, budget.most)
    return replace(part, tags=tuple(draws.sample(list(weights), list(weights.values()), count)))
