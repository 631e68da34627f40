"""A bot's own chance, which moves no stream."""

from ecs.rng import Draws
from ecs.world import World


def whims(world: World) -> Draws:
    return Draws(world.rng.derive_at("bot", world.tick) ^ world.commands)
