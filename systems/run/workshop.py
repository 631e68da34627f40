"""Fitting parts into towers and choosing which to carry. It is all free, between nodes."""

from dataclasses import dataclass

from components.run.inventory import Fitted, Loadout, Part
from config.schemas import Config
from ecs.game import Refusal
from ecs.world import World
from systems.run.inventory import accessories_on, on_bench, why_not_usable
from systems.run.stages import Stage, why_not_now


@dataclass(frozen=True, slots=True)
class FitPart:
    """It changes places with any part that is in its way."""

    part: int
    bench: int


@dataclass(frozen=True, slots=True)
class RemovePart:
    part: int


@dataclass(frozen=True, slots=True)
class TakeApart:
    bench: int


@dataclass(frozen=True, slots=True)
class SetCarried:
    bench: int
    on: bool


def why_not_fit(world: World, command: FitPart) -> Refusal | None:
    if refusal := _why_not_use(world, command.bench):
        return refusal
    if not (part := world.find(command.part, Part)):
        return Refusal("run.no_part")
    return None if part.durability else Refusal("run.worn_part")


def why_not_carry(world: World, command: SetCarried) -> Refusal | None:
    refusal = _why_not_use(world, command.bench)
    return refusal or (why_not_usable(world, command.bench) if command.on else None)


def fit_part(world: World, config: Config, command: FitPart) -> Refusal | None:
    if refusal := why_not_fit(world, command):
        return refusal
    if other := on_bench(world, command.bench).get(world.get(command.part, Part).slot):
        if vacated := world.find(command.part, Fitted):
            world.add(other, vacated)
        else:
            world.remove(other, Fitted)
    world.add(command.part, Fitted(command.bench))
    return None


def remove_part(world: World, config: Config, command: RemovePart) -> Refusal | None:
    if refusal := why_not_now(world, Stage.MAP):
        return refusal
    if not (world.find(command.part, Fitted) and world.find(command.part, Part)):
        return Refusal("run.not_fitted")
    world.remove(command.part, Fitted)
    return None


def take_apart(world: World, config: Config, command: TakeApart) -> Refusal | None:
    if refusal := _why_not_use(world, command.bench):
        return refusal
    for entity in (*on_bench(world, command.bench).values(), *accessories_on(world, command.bench)):
        world.remove(entity, Fitted)
    return None


def set_carried(world: World, config: Config, command: SetCarried) -> Refusal | None:
    if refusal := why_not_carry(world, command):
        return refusal
    world.single(Loadout).carried[command.bench] = command.on
    return None


def _why_not_use(world: World, bench: int) -> Refusal | None:
    if refusal := why_not_now(world, Stage.MAP):
        return refusal
    return None if 0 <= bench < len(world.single(Loadout).carried) else Refusal("run.no_bench")
