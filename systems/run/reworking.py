"""Raising a part's quality or rerolling its tags, where a node has given that as a reward."""

from dataclasses import dataclass, replace

from components.run.inventory import Part
from components.run.visits import Spoils
from config.schemas import Config
from config.schemas.run.quality import BEST
from ecs.game import Refusal, checked
from ecs.world import World
from systems.run.making import supply_of, with_new_tags
from systems.run.stages import Stage, why_not_now


@dataclass(frozen=True, slots=True)
class RaiseQuality:
    part: int


@dataclass(frozen=True, slots=True)
class RerollTags:
    part: int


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
