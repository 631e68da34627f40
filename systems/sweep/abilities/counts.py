"""What an ability of Sweep can count, to ask for so many or to act for each."""

from collections.abc import Callable
from enum import StrEnum, auto

from components.run.hero import Pack
from components.sweep.fight import Fight, Round
from ecs.world import World
from systems.sweep.combat.fighters import living


class Count(StrEnum):
    FLAGS = auto()
    """Locked in this round."""
    CELLS = auto()
    """Opened in this round."""
    POINTS = auto()
    """Left in this round, or when it was ended."""
    BANKED_POINTS = auto()
    ITEMS = auto()
    SHIELD = auto()
    """The hero's."""
    ENEMIES = auto()
    """That live."""
    ROUNDS = auto()
    """This one included."""
    CLEARS = auto()
    """In this fight."""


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
