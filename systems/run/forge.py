"""The forge, where gold repairs parts, merges two into a finer one, or moves a tag.

It is a node of its own, and a mode's shops can offer its crafts too.
"""

from dataclasses import dataclass, replace

from components.run.inventory import Fitted, Part, Purse
from config.schemas import Config
from config.schemas.run.features import Craft
from config.schemas.run.quality import BEST
from ecs.game import Refusal, checked
from ecs.world import World
from systems.parts import as_new, has_tag, is_worn, row_of
from systems.run.inventory import lose_parts, repair_part, why_not_pay
from systems.run.shop import price_asked, price_of
from systems.run.stages import Stage, stage_of
from systems.setting import mode_row


@dataclass(frozen=True, slots=True)
class Repair:
    part: int


@dataclass(frozen=True, slots=True)
class RepairAll:
    """Repair every part that is on a bench."""


@dataclass(frozen=True, slots=True)
class MergeParts:
    """Melt `other` into `part`, which comes out new and one quality finer."""

    part: int
    other: int


@dataclass(frozen=True, slots=True)
class MoveTag:
    """Take a tag from the part `source`, and give it to `part`."""

    part: int
    source: int
    tag: str
    replaces: str | None = None
    """The tag that `part` gives up in return. It must be given if `part` has no room."""


def crafts_here(world: World, config: Config) -> tuple[Craft, ...]:
    """The crafts that are on offer where the run now stands."""
    match stage_of(world):
        case Stage.FORGE:
            return config.feature_rules.forge.crafts
        case Stage.SHOP:
            return mode_row(world, config).shop_crafts
        case _:
            return ()


def _why_not_craft(world: World, config: Config, craft: Craft, *parts: int) -> Refusal | None:
    if craft not in crafts_here(world, config):
        return Refusal("run.not_now")
    if not all(world.find(each, Part) for each in parts):
        return Refusal("run.no_part")
    return Refusal("run.same_part") if len(set(parts)) < len(parts) else None


def repair_price(world: World, config: Config, part: Part) -> int:
    """The price is in proportion to the durability that was lost, and is rounded up."""
    full, percent = row_of(config, part).durability, config.feature_rules.forge.price_percent
    listed = -(price_of(config, part) * percent * (part.durability - full) // (full * 100))
    return price_asked(world, config, listed)


def why_not_repair(world: World, config: Config, command: Repair) -> Refusal | None:
    if refusal := _why_not_craft(world, config, Craft.REPAIR, command.part):
        return refusal
    if not is_worn(config, part := world.get(command.part, Part)):
        return Refusal("run.not_worn")
    return why_not_pay(world, repair_price(world, config, part))


@checked(why_not_repair)
def repair(world: World, config: Config, command: Repair) -> None:
    world.single(Purse).gold -= repair_price(world, config, world.get(command.part, Part))
    repair_part(world, config, command.part)


def worn_on_benches(world: World, config: Config) -> dict[int, Part]:
    return {entity: part for entity, part, _ in world.query(Part, Fitted) if is_worn(config, part)}


def repair_all_price(world: World, config: Config) -> int:
    """A share of what repairing each part on the benches would cost, rounded up."""
    apart = sum(
        repair_price(world, config, part) for part in worn_on_benches(world, config).values()
    )
    return -(-apart * config.feature_rules.forge.repair_all_percent // 100)


def why_not_repair_all(world: World, config: Config, command: RepairAll) -> Refusal | None:
    if refusal := _why_not_craft(world, config, Craft.REPAIR):
        return refusal
    if not worn_on_benches(world, config):
        return Refusal("run.none_worn")
    return why_not_pay(world, repair_all_price(world, config))


@checked(why_not_repair_all)
def repair_all(world: World, config: Config, command: RepairAll) -> None:
    world.single(Purse).gold -= repair_all_price(world, config)
    for entity in worn_on_benches(world, config):
        repair_part(world, config, entity)


def why_not_bear(config: Config, part: Part, tag: str) -> Refusal | None:
    """Why a part could not have a tag, even if it had room for one more."""
    row = config.tag[tag]
    if has_tag(config, part, tag):
        return Refusal("run.has_tag", {"name": row.display_name})
    if part.slot not in row.slots or not row.enabled:
        return Refusal("run.wrong_slot", {"name": row.display_name})
    if part.quality < row.least_quality:
        least = config.quality[row.least_quality].display_name
        return Refusal("run.too_plain", {"name": row.display_name, "quality": least})
    return None


def has_room(config: Config, part: Part) -> bool:
    """Whether a part has fewer tags than a part of its quality can roll."""
    return len(part.tags) < config.rarity_tag_budget[part.quality].most


def why_not_melt(part: Part, other: Part) -> Refusal | None:
    """Why `other` could not be merged into `part`, at any price."""
    if part.quality == BEST:
        return Refusal("run.best_already")
    is_match = other.slot is part.slot and other.quality >= part.quality
    return None if is_match else Refusal("run.no_match")


def merged(config: Config, part: Part, other: Part) -> Part:
    """The result of a merge: `part` made finer, with as many of `other`'s tags as it can take."""
    finer = as_new(config, replace(part, quality=part.quality + 1))
    for tag in other.tags:
        if has_room(config, finer) and not why_not_bear(config, finer, tag):
            finer = replace(finer, tags=(*finer.tags, tag))
    return finer


def merge_price(world: World, config: Config, part: Part) -> int:
    percent = config.feature_rules.forge.merge_percent or 0
    return price_asked(world, config, config.quality[part.quality + 1].gold * percent // 100)


def why_not_merge(world: World, config: Config, command: MergeParts) -> Refusal | None:
    if refusal := _why_not_craft(world, config, Craft.MERGE, command.part, command.other):
        return refusal
    part, other = world.get(command.part, Part), world.get(command.other, Part)
    return why_not_melt(part, other) or why_not_pay(world, merge_price(world, config, part))


@checked(why_not_merge)
def merge_parts(world: World, config: Config, command: MergeParts) -> None:
    """If only the melted part was on a bench, the merged one takes its place."""
    part, place = world.get(command.part, Part), world.find(command.other, Fitted)
    world.single(Purse).gold -= merge_price(world, config, part)
    [other] = lose_parts(world, [command.other])
    world.add(command.part, merged(config, part, other))
    if place and not world.find(command.part, Fitted):
        world.add(command.part, place)


def with_tag(part: Part, tag: str, replaces: str | None = None) -> Part:
    return replace(part, tags=(*without_tag(part, replaces).tags, tag))


def without_tag(part: Part, tag: str | None) -> Part:
    return replace(part, tags=tuple(each for each in part.tags if each != tag))


def move_price(world: World, config: Config, part: Part) -> int:
    """The price of moving a tag to this part."""
    percent = config.feature_rules.forge.move_tag_percent or 0
    return price_asked(world, config, config.quality[part.quality].gold * percent // 100)


def why_not_move_tag(world: World, config: Config, command: MoveTag) -> Refusal | None:
    if refusal := _why_not_craft(world, config, Craft.MOVE_TAG, command.part, command.source):
        return refusal
    part, source = world.get(command.part, Part), world.get(command.source, Part)
    if command.tag not in source.tags or command.replaces not in (None, *part.tags):
        return Refusal("run.lacks_tag")
    if refusal := why_not_bear(config, part, command.tag):
        return refusal
    if not (command.replaces or has_room(config, part)):
        return Refusal("run.no_room_for_tag" if part.tags else "run.rolls_no_tags")
    return why_not_pay(world, move_price(world, config, part))


@checked(why_not_move_tag)
def move_tag(world: World, config: Config, command: MoveTag) -> None:
    part, source = world.get(command.part, Part), world.get(command.source, Part)
    world.single(Purse).gold -= move_price(world, config, part)
    world.add(command.part, with_tag(part, command.tag, command.replaces))
    world.add(command.source, without_tag(source, command.tag))
