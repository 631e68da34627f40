"""What the bots of every game share."""

from collections.abc import Iterable

from components.run.progress import Run
from config.schemas import Config
from ecs.rng import Draws
from ecs.world import World
from systems.setting import mode_row


def whims(world: World) -> Draws:
    """A bot's own chance, which moves no stream."""
    return Draws(world.rng.derive_at("bot", world.tick) ^ world.commands)


def has_learnt(world: World, config: Config) -> bool:
    """The casual player knows its parts and its towers once it has beaten a first level's boss."""
    return world.single(Run).level_index > 1 and mode_row(world, config).has_battles


def added(values: Iterable[float]) -> float:
    """`sum` rounds floats differently from one Python to the next."""
    total = 0.0
    for value in values:
        total += value
    return total
