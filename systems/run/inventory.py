"""What the player owns: gaining and losing it, wear, and the towers that the parts make up."""

from collections.abc import Mapping
from dataclasses import replace

from components.run.inventory import Accessory, Assembly, Conditions, Fitted, Loadout, Part, Purse
from components.run.progress import Chronicle, Run
from config.schemas import Config
from config.schemas.run.parts import Slot
from config.schemas.run.stats import Stat
from ecs.game import Refusal
from ecs.world import World
from systems.parts import row_of
from systems.run.health import following_full_health


def gain_gold(world: World, gold: int) -> int:
    """Add gold to the purse, or take as much as it has if negative. Returns the real change."""
    purse = world.single(Purse)
    gold = max(gold, -purse.gold)
    purse.gold += gold
    world.single(Chronicle).gold_won += max(gold, 0)
    return gold


def gain_parts(world: World, parts: list[Part]) -> list[int]:
    """Give the player some parts, and return their entities."""
    world.single(Chronicle).parts_gained += len(parts)
    return [world.spawn(part) for part in parts]


def gain_stat(world: World, config: Config, which: Stat, add: int) -> None:
    """Add to one of the run's stats for the rest of the run."""
    gains = world.single(Run).gains
    with following_full_health(world, config):
        gains[which] = gains.get(which, 0) + add


def why_not_pay(world: World, gold: int) -> Refusal | None:
    lacking = gold - world.single(Purse).gold
    return Refusal("run.no_gold", {"lacking": lacking}) if lacking > 0 else None


def spare_parts(world: World) -> list[tuple[int, Part]]:
    return [(entity, part) for entity, part in world.query(Part) if not world.find(entity, Fitted)]


def all_benches(world: World) -> range:
    return range(len(world.single(Loadout).carried))


def on_bench(world: World, bench: int) -> dict[Slot, int]:
    """The entity of the part in each filled slot of a bench."""
    return {part.slot: e for e, part, fitted in world.query(Part, Fitted) if fitted.bench == bench}


def tower_on(world: World, bench: int) -> Assembly | None:
    """The tower on a bench, or None if it lacks a part."""
    parts = {part.slot: part for _, part, at in world.query(Part, Fitted) if at.bench == bench}
    return assembled(world, bench, parts) if len(parts) == len(Slot) else None


def accessories_on(world: World, bench: int) -> dict[int, str]:
    fitted = world.query(Accessory, Fitted)
    return {entity: each.kind for entity, each, place in fitted if place.bench == bench}


def assembled(world: World, bench: int, parts: Mapping[Slot, Part]) -> Assembly:
    """The tower that these parts would make on a bench, with that bench's accessories."""
    muzzle, bearing, base = (parts[slot] for slot in Slot)
    accessories = tuple(accessories_on(world, bench).values())
    return Assembly(muzzle, bearing, base, accessories, world.single(Conditions))


def why_not_usable(world: World, bench: int) -> Refusal | None:
    if not (tower := tower_on(world, bench)):
        return Refusal("run.incomplete")
    return None if is_sound(tower) else Refusal("run.worn_tower")


def carried_towers(world: World) -> dict[int, Assembly]:
    """The towers that would go into a battle now, by bench."""
    return {
        bench: tower
        for bench, carried in enumerate(world.single(Loadout).carried)
        if carried and (tower := tower_on(world, bench)) and is_sound(tower)
    }


def slots_lacking(world: World, without: tuple[int, ...] = ()) -> list[Slot]:
    """The slots for which the player owns no sound part, not counting the parts in `without`.

    While there is such a slot, no tower can be assembled.
    """
    sound = {part.slot for e, part in world.query(Part) if part.durability and e not in without}
    return [slot for slot in Slot if slot not in sound]


def carried_parts(world: World) -> list[int]:
    return [part for bench in carried_towers(world) for part in on_bench(world, bench).values()]


def wear_parts(world: World, entities: list[int], wear: int) -> list[Part]:
    """Take durability from some parts, and return those that this wore out."""
    worn = []
    for entity in entities:
        if (part := world.get(entity, Part)).durability:
            worn.append(replace(part, durability=max(part.durability - wear, 0)))
            world.add(entity, worn[-1])
    return [part for part in worn if not part.durability]


def repair_part(world: World, config: Config, entity: int, amount: int | None = None) -> None:
    """Give a part durability, up to its full. With no amount, the repair is complete."""
    part = world.get(entity, Part)
    full = row_of(config, part).durability
    mended = full if amount is None else min(part.durability + amount, full)
    world.add(entity, replace(part, durability=max(mended, part.durability)))


def lose_parts(world: World, entities: list[int]) -> list[Part]:
    lost = [world.get(entity, Part) for entity in entities]
    for entity in entities:
        world.despawn(entity)
    return lost


def doomed_parts(world: World) -> list[int]:
    """The worn-out parts that the next battle would destroy, in a mode with `wear`."""
    worn_out = [entity for entity, part in world.query(Part) if not part.durability]
    return worn_out if world.single(Conditions).wear else []


def is_sound(tower: Assembly) -> bool:
    """Whether none of a tower's parts is worn out."""
    return all(part.durability for part in tower.parts)
