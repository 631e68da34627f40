"""The round's action points."""

from components.sweep.fight import Round
from ecs.game import Refusal
from ecs.world import World


def why_not_spend(world: World, cost: int) -> Refusal | None:
    points = world.single(Round).action_points
    if points >= cost:
        return None
    return Refusal("sweep.few_points", {"cost": cost}) if points else Refusal("sweep.no_points")


def spend(world: World, cost: int) -> None:
    world.single(Round).action_points -= cost
