"""An enemy's draws from the battle's seed. Each is fixed by its id, so none needs state."""

from enum import IntEnum

from ecs.kernel import routine
from ecs.splitmix import chance


class Draw(IntEnum):
    GATE = 0
    LANE_X = 1
    LANE_Y = 2
    FORK = 3
    DROP = 4


DRAWS_PER_ENEMY = 16  # more than are used, so that a new one changes no other


@routine
def enemy_chance(seed: int, enemy: int, draw: Draw) -> float:
    return chance(seed, enemy * DRAWS_PER_ENEMY + draw.value)
