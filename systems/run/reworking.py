"""Changing a part that is owned: repair at a forge, and the upgrades and rerolls that nodes pay."""

from dataclasses import dataclass, replace

from components.run.inventory import Part, Purse
from components.run.visits import Spoils
from config.schemas import Config
from config.schemas.run.quality import BEST
from ecs.game import Refusal, checked
from ecs.world import World
from systems.parts import row_of
from systems.run.inventory import repair_part, why_not_pay
from systems.run.making import supply_of, with_new_tags
from systems.run.shop import price_of
from systems.run.stages import Stage, why_not_now


@dataclass(frozen=True, slots=True)
class Repair:
    part: int


@dataclass(frozen=True, slots=True)
class RaiseQuality:
    part: int


@dataclass(frozen=True, slots=True)
class RerollTags:
    part: int


def is_worn(config: Config, part: Part) -> bool:
    return part.durability < row_of(config, part).durability


def repair_price(config: Config, part: Part) -> int:
    """Rounded up."""
    full, percent = row_of(config, part).durability, config.feature_rules.forge.price_percent
    return -(price_of(config, part) * percent * (part.durability - full) // (full * 100))


def why_not_repair(world: World, config: Config, command: Repair) -> Refusal | None:
    if refusal := why_not_now(world, Stage.FORGE):
        return refusal
    if not (part := world.find(command.part, Part)):
        return Refusal("run.no_part")
    if not is_worn(config, part):
        return Refusal("run.not_worn")
    return why_not_pay(world, repair_price(config, part))


@checked(why_not_repair)
def repair(world: World, config: Config, command: Repair) -> None:
    world.single(Purse).gold -= repair_price(config, world.get(command.part, Part))
    repair_part(world, config, command.part)


def why_not_raise(world: World, config: Config, command: RaiseQuality) -> Refusal | None:
    if refusal := _why_not_rework(world, command.part, "upgrades"):
        return refusal
    return Refusal("run.best_already") if world.get(command.part, Part).quality == BEST else None


@checked(why_not_raise)
def raise_quality(world: World, config: Config, command: RaiseQuality) -> None:
    part = world.get(command.part, Part)
    world.single(Spoils).upgrades -= 1
    _replace_part(world, command.part, replace(part, quality=part.quality + 1))


def why_not_reroll(world: World, config: Config, command: RerollTags) -> Refusal | None:
    if refusal := _why_not_rework(world, command.part, "rerolls"):
        return refusal
    budget = config.rarity_tag_budget[world.get(command.part, Part).quality]
    return None if budget.most else Refusal("run.rolls_no_tags")


@checked(why_not_reroll)
def reroll_tags(world: World, config: Config, command: RerollTags) -> None:
    part, supply = world.get(command.part, Part), supply_of(world, config)
    world.single(Spoils).rerolls -= 1
    with world.rng.open_stream("parts") as draws:
        _replace_part(world, command.part, with_new_tags(config, draws, part, supply))


def _why_not_rework(world: World, entity: int, allowance: str) -> Refusal | None:
    if refusal := why_not_now(world, Stage.SPOILS):
        return refusal
    if not getattr(world.single(Spoils), allowance):
        return Refusal("run.no_such_choice")
    return None if world.find(entity, Part) else Refusal("run.no_part")


def _replace_part(world: World, entity: int, part: Part) -> None:
    world.add(entity, part)
    world.single(Spoils).reworked.append(part)
