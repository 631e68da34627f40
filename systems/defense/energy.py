"""Energy, which pays for towers, upgrades and barricades."""

from components.defense.battle import Energy
from ecs.game import Refusal
from ecs.world import World


def why_not_afford(world: World, price: int) -> Refusal | None:
    lacking = price - world.single(Energy).amount
    return Refusal("defense.no_energy", {"lacking": lacking}) if lacking > 0 else None
