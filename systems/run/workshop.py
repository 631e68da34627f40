"""The workshop, where parts and accessories are fitted and towers are chosen, all for free."""

from dataclasses import dataclass
from typing import NamedTuple

from components.run.inventory import Accessory, Assembly, Fitted, Loadout, Part
from config.schemas import Config
from config.schemas.run.parts import Slot
from ecs.game import Refusal, checked
from ecs.world import World
from systems.masteries import with_masteries
from systems.parts import accessory_slots
from systems.run.inventory import (
    accessories_on,
    all_benches,
    assembled,
    is_sound,
    on_bench,
    tower_on,
    why_not_usable,
)
from systems.run.stages import WITH_WORKSHOP, why_not_now


@dataclass(frozen=True, slots=True)
class FitPart:
    """Put a part on a bench. It changes places with any part that is already in that slot."""

    part: int
    bench: int


@dataclass(frozen=True, slots=True)
class RemovePart:
    part: int


@dataclass(frozen=True, slots=True)
class TakeApart:
    bench: int


@dataclass(frozen=True, slots=True)
class FitAccessory:
    accessory: int
    bench: int | None
    """None takes the accessory off its tower."""


@dataclass(frozen=True, slots=True)
class SetCarried:
    bench: int
    on: bool


class Benches(NamedTuple):
    """The whole towers, by bench. Those that would go into battle have their masteries."""

    towers: dict[int, Assembly]
    carried: dict[int, Assembly]


def benches_of(world: World, config: Config, after: FitPart | None = None) -> Benches:
    """The benches as they are now, or as they would be after the command `after`."""
    places: dict[int, int | None] = {e: each.bench for e, _, each in world.query(Part, Fitted)}
    if after:
        if displaced := on_bench(world, after.bench).get(world.get(after.part, Part).slot):
            places[displaced] = places.get(after.part)
        places[after.part] = after.bench
    towers, carried = {}, {}
    for bench, is_carried in enumerate(world.single(Loadout).carried):
        parts = [world.get(entity, Part) for entity, at in places.items() if at == bench]
        if len(parts) == len(Slot):
            towers[bench] = assembled(world, bench, {part.slot: part for part in parts})
            if is_carried and is_sound(towers[bench]):
                carried[bench] = towers[bench]
    carried = with_masteries(config, carried)
    return Benches(towers | carried, carried)


def why_not_fit(world: World, config: Config, command: FitPart) -> Refusal | None:
    if refusal := _why_not_use(world, command.bench):
        return refusal
    if not (part := world.find(command.part, Part)):
        return Refusal("run.no_part")
    return None if part.durability else Refusal("run.worn_part")


@checked(why_not_fit)
def fit_part(world: World, config: Config, command: FitPart) -> None:
    if other := on_bench(world, command.bench).get(world.get(command.part, Part).slot):
        if vacated := world.find(command.part, Fitted):
            world.add(other, vacated)
        else:
            world.remove(other, Fitted)
    world.add(command.part, Fitted(command.bench))


def why_not_remove(world: World, config: Config, command: RemovePart) -> Refusal | None:
    if refusal := why_not_now(world, *WITH_WORKSHOP):
        return refusal
    if not (world.find(command.part, Fitted) and world.find(command.part, Part)):
        return Refusal("run.not_fitted")
    return None


@checked(why_not_remove)
def remove_part(world: World, config: Config, command: RemovePart) -> None:
    world.remove(command.part, Fitted)


def why_not_take_apart(world: World, config: Config, command: TakeApart) -> Refusal | None:
    return _why_not_use(world, command.bench)


@checked(why_not_take_apart)
def take_apart(world: World, config: Config, command: TakeApart) -> None:
    for entity in (*on_bench(world, command.bench).values(), *accessories_on(world, command.bench)):
        world.remove(entity, Fitted)


def why_not_carry(world: World, config: Config, command: SetCarried) -> Refusal | None:
    refusal = _why_not_use(world, command.bench)
    return refusal or (why_not_usable(world, command.bench) if command.on else None)


@checked(why_not_carry)
def set_carried(world: World, config: Config, command: SetCarried) -> None:
    world.single(Loadout).carried[command.bench] = command.on


def why_not_attach(world: World, config: Config, command: FitAccessory) -> Refusal | None:
    if refusal := why_not_now(world, *WITH_WORKSHOP):
        return refusal
    if not world.find(command.accessory, Accessory):
        return Refusal("run.no_accessory")
    if command.bench is None:
        return None if world.find(command.accessory, Fitted) else Refusal("run.not_fitted")
    if not (tower := tower_on(world, command.bench)):
        return Refusal("run.incomplete")
    slots = accessory_slots(config, tower)
    return None if len(tower.accessories) < slots else Refusal("run.no_slot", {"slots": slots})


@checked(why_not_attach)
def fit_accessory(world: World, config: Config, command: FitAccessory) -> None:
    if command.bench is None:
        world.remove(command.accessory, Fitted)
    else:
        world.add(command.accessory, Fitted(command.bench))


def _why_not_use(world: World, bench: int) -> Refusal | None:
    if refusal := why_not_now(world, *WITH_WORKSHOP):
        return refusal
    return None if bench in all_benches(world) else Refusal("run.no_bench")
