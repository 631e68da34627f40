"""Who is in the fight, their health, and the log of all that happens to them."""

from typing import Any

from components.run.hero import Vitals
from components.sweep.fight import HERO, Fight, Foe, Round
from components.sweep.log import Deed, Log, Segment, Source, Step
from config.schemas import Config
from config.schemas.sweep.enemy import Armor, Kind
from ecs.world import World
from systems.holdings import hero_full_health
from systems.sweep.combat.roster import resident

_STEPS_KEPT = 100

Cause = tuple[Segment, Source | None]
"""When a step of the log happens, and what set it off."""


def kind_of(world: World, config: Config, foe: Foe) -> Kind:
    if foe.kind:
        return config.bestiary[foe.kind]
    fight = world.single(Fight)
    return resident(config, (fight.level_index, fight.node_depth), fight.rank)


def enemy_row(world: World, config: Config) -> Kind:
    """The row of the fight's leader."""
    return kind_of(world, config, foe_numbered(world, 0))


def armour_of(world: World, config: Config, foe: Foe) -> Armor:
    return foe.armour or kind_of(world, config, foe).armor_type


def foe_numbered(world: World, number: int) -> Foe:
    return world.get(world.single(Fight).foes[number], Foe)


def foes(world: World) -> list[Foe]:
    return [world.get(entity, Foe) for entity in world.single(Fight).foes]


def living(world: World) -> list[int]:
    return [number for number, foe in enumerate(foes(world)) if foe.hp]


def goes_on(world: World) -> bool:
    """Whether the hero and at least one enemy are still alive."""
    standing = (world.get(entity, Foe).hp for entity in world.single(Fight).foes)
    return world.single(Vitals).hp > 0 and any(standing)


def target(world: World) -> int:
    """The chosen enemy, or the first that lives if that one is dead."""
    chosen = world.single(Fight).target
    return chosen if foe_numbered(world, chosen).hp else next(iter(living(world)), chosen)


def body(world: World, who: int) -> Vitals | Foe:
    """The component that keeps a fighter's `hp`."""
    return world.single(Vitals) if who == HERO else foe_numbered(world, who)


def shielded(world: World, who: int) -> Fight | Foe:
    """The component that keeps a fighter's `shield`."""
    return world.single(Fight) if who == HERO else foe_numbered(world, who)


def full_health(world: World, config: Config, who: int) -> int:
    return hero_full_health(world, config) if who == HERO else foe_numbered(world, who).full_hp


def log_step(
    world: World, cause: Cause, deed: Deed, who: int, amount: int = 0, **more: Any
) -> None:
    step = Step(world.single(Round).number, *cause, deed, who, amount, body(world, who).hp, **more)
    steps = world.single(Log).steps
    steps.append(step)
    del steps[:-_STEPS_KEPT]
    world.emit(step)
