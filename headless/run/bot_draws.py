"""Chance for the bots of every game, kept apart from the run's own."""

from ecs.rng import Draws
from ecs.world import World


def bot_draws(world: World) -> Draws:
    """They follow from the seed and the moment, and move none of the run's streams."""
    return Draws(world.rng.derive_at("bot", world.tick) ^ world.commands)
