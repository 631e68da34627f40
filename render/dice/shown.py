"""The table at one moment. It goes on showing the last one until the dice have landed."""

from dataclasses import dataclass, replace

from components.dice.table import Bonus, Die, Meter, Sitting, Wallet
from components.dice.trace import Trace
from ecs.world import World


@dataclass(frozen=True, slots=True)
class Shown:
    coins: int
    meter: Meter
    bonus: tuple[int, ...]
    faces: tuple[str, ...]
    trace: Trace | None
    rerolls: int
    items: int


def shown_of(world: World) -> Shown:
    return Shown(
        world.single(Wallet).coins,
        replace(world.single(Meter)),
        tuple(world.single(Bonus).bets),
        tuple(die.face for _, die in world.query(Die)),
        world.single(Trace) if world.has(Trace) else None,
        world.single(Sitting).rerolls,
        world.single(Sitting).items,
    )
