"""The fight at one moment. The panels go on showing the last one while a settlement plays."""

from dataclasses import dataclass, replace

from components.run.hero import Vitals
from components.sweep.fight import HERO, Foe, Round, Status
from config.schemas import Config
from config.schemas.sweep_enemy import SweepEnemyRow
from ecs.world import World
from systems.sweep.fighters import enemy_row, foes, target
from systems.sweep.reckoning import Forecast, forecast
from systems.sweep.statuses import statuses_of


@dataclass(slots=True)
class Standing:
    row: SweepEnemyRow
    round: Round
    foes: list[Foe]
    hero: Vitals
    statuses: dict[int, list[Status]]
    target: int
    forecast: Forecast
    settling: bool = False


def standing_of(world: World, config: Config) -> Standing:
    bodies = [replace(foe) for foe in foes(world)]
    return Standing(
        enemy_row(world, config),
        replace(world.single(Round)),
        bodies,
        replace(world.single(Vitals)),
        {who: statuses_of(world, who) for who in range(HERO, len(bodies))},
        target(world),
        forecast(world, config),
    )
