"""What an ability of Sweep can count, to ask for so many or to act for each."""

from collections.abc import Callable
from enum import StrEnum, auto

from components.run.hero import Pack
from components.sweep.fight import Fight, Round
from ecs.world import World
from systems.sweep.combat.fighters import living


class Count(StrEnum):
    FLAGS = auto()
    """The flags that were judged right in this round."""
    CELLS = auto()
    """The cells that were opened in this round."""
    POINTS = auto()
    """The action points that are left, or that were left when the round was ended."""
    BANKED_POINTS = auto()
    ITEMS = auto()
    SHIELD = auto()
    """The hero's shield."""
    ENEMIES = auto()
    """The enemies that are alive."""
    ROUNDS = auto()
    """The fight's rounds, this one included."""
    CLEARS = auto()
    """The boards that were cleared in this fight."""


COUNTERS: dict[Count, Callable[[World], int]] = {
    Count.FLAGS: lambda world: world.single(Round).locked,
    Count.CELLS: lambda world: world.single(Round).opened,
    Count.POINTS: lambda world: (
        world.single(Round).action_points + world.single(Round).spare_points
    ),
    Count.BANKED_POINTS: lambda world: world.single(Pack).banked_points,
    Count.ITEMS: lambda world: sum(world.single(Pack).items.values()),
    Count.SHIELD: lambda world: world.single(Fight).shield,
    Count.ENEMIES: lambda world: len(living(world)),
    Count.ROUNDS: lambda world: world.single(Round).number,
    Count.CLEARS: lambda world: world.single(Fight).clears,
}
