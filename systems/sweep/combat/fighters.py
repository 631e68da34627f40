"""Who is in the fight, their health, and the log of all that befalls them."""

from typing import Any

from components.run.hero import Vitals
from components.sweep.fight import HERO, Fight, Foe, Round
from components.sweep.log import Deed, Log, Segment, Source, Step
from config.schemas import Config
from config.schemas.sweep.enemy import SweepEnemyRow
from ecs.world import World

_STEPS_KEPT = 100

Cause = tuple[Segment, Source | None]


def enemy_row(world: World, config: Config) -> SweepEnemyRow:
    fight = world.single(Fight)
    return config.enemy.resolve(fight.level_index, fight.node_depth)


def foes(world: World) -> list[Foe]:
    return [world.get(entity, Foe) for entity in world.single(Fight).foes]


def living(world: World) -> list[int]:
    return [number for number, foe in enumerate(foes(world)) if foe.hp]


def goes_on(world: World) -> bool:
    return bool(world.single(Vitals).hp and living(world))


def target(world: World) -> int:
    """The chosen enemy, or the first that lives if that one is dead."""
    chosen, alive = world.single(Fight).target, living(world)
    return chosen if chosen in alive or not alive else alive[0]


def body(world: World, who: int) -> Vitals | Foe:
    return world.single(Vitals) if who == HERO else foes(world)[who]


def full_health(world: World, config: Config, who: int) -> int:
    return config.hero.max_hp if who == HERO else foes(world)[who].full_hp


def log_step(
    world: World, cause: Cause, deed: Deed, who: int, amount: int = 0, **more: Any
) -> None:
    step = Step(world.single(Round).number, *cause, deed, who, amount, body(world, who).hp, **more)
    steps = world.single(Log).steps
    steps.append(step)
    del steps[:-_STEPS_KEPT]
    world.emit(step)
