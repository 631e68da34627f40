"""The combined effects of statuses, for the systems that move, aim and deal damage."""

from collections.abc import Iterable

from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Bodies, Modifiers
from config.schemas.run.abilities import StatusFlag
from ecs.kernel import routine


def flag_bits(flags: Iterable[StatusFlag]) -> int:
    return sum(1 << list(StatusFlag).index(each) for each in set(flags))


STILL = flag_bits([StatusFlag.ROOTED, StatusFlag.STUNNED])
IDLE = flag_bits([StatusFlag.STUNNED, StatusFlag.DISABLED])
"""The flags that stop a holder's timers and auras."""
BOUND = flag_bits([StatusFlag.BOUND])
DISABLED = flag_bits([StatusFlag.DISABLED])
FLYING = flag_bits([StatusFlag.FLYING])
STEADFAST = flag_bits([StatusFlag.STEADFAST])
UNTARGETABLE = flag_bits([StatusFlag.UNTARGETABLE])


@routine
def on_enemy(bodies: Bodies, row: int) -> Modifiers:
    return bodies.enemies[row * bodies.stride]


@routine
def on_tower(bodies: Bodies, row: int) -> Modifiers:
    return bodies.towers[row * bodies.stride]


@routine
def flags_of(enemy: Enemy, row: int, table: EnemyTable, bodies: Bodies) -> int:
    return table.kinds[enemy.kind].flag_set | on_enemy(bodies, row).flag_set
