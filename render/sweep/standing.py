"""The fight at one moment. The panels go on showing the last one while a settlement plays."""

from dataclasses import dataclass, replace

from components.run.hero import Vitals
from components.sweep.fight import HERO, Foe, Round, Status
from components.sweep.log import Step
from config.schemas import Config
from config.schemas.sweep.enemy import SweepEnemyRow
from ecs.world import World
from systems.sweep.combat.damage import Blow
from systems.sweep.combat.fighters import enemy_row, foes
from systems.sweep.combat.forecast import Forecast, forecast
from systems.sweep.combat.statuses import statuses_of


@dataclass(slots=True)
class Standing:
    row: SweepEnemyRow
    round: Round
    foes: list[Foe]
    hero: Vitals
    statuses: dict[int, list[Status]]
    forecast: Forecast
    settled: bool
    """The round has been ended, or the fight is over, so there is nothing to forecast."""

    def settle(self, steps: list[Step]) -> None:
        """Put what the hero really strikes in place of what was forecast."""
        struck = {step.deed: Blow(step.deed, step.amount, step.terms) for step in steps}
        blows = [
            struck.get(blow.deed) or Blow(blow.deed, 0, (0, *blow.terms[1:]))
            for blow in self.forecast.blows
        ]
        self.forecast, self.settled = self.forecast._replace(blows=blows), True
        self.round.action_points = 0


def standing_of(world: World, config: Config) -> Standing:
    bodies = [replace(foe) for foe in foes(world)]
    return Standing(
        enemy_row(world, config),
        replace(world.single(Round)),
        bodies,
        replace(world.single(Vitals)),
        {who: statuses_of(world, who) for who in range(HERO, len(bodies))},
        forecast(world, config),
        settled=not world.in_node,
    )
