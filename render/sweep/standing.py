"""The fight at one moment. The panels go on showing the last one while a settlement plays."""

from dataclasses import dataclass, replace

from components.run.hero import Pack, Vitals
from components.sweep.fight import HERO, Fight, Foe, Round, Status
from components.sweep.log import Step
from config.schemas import Config
from config.schemas.sweep.enemy import MOST_STANDING, Kind
from ecs.world import World
from systems.sweep.combat.damage import Blow
from systems.sweep.combat.fighters import foes, kind_of
from systems.sweep.combat.forecast import Forecast, forecast
from systems.sweep.combat.stats import Stats, stats_of
from systems.sweep.combat.statuses import statuses_of


@dataclass(slots=True)
class Standing:
    kinds: list[Kind]
    """The row of each enemy, and then of any that the forecast expects to join."""
    stats: Stats
    shield: int
    """The hero's shield."""
    round: Round
    banked_points: int
    foes: list[Foe]
    hero: Vitals
    statuses: dict[int, list[Status]]
    forecast: Forecast
    settled: bool
    """The round has been ended, or the fight is over, so there is nothing to forecast."""

    @property
    def on_cards(self) -> list[int]:
        """The enemies that are shown. A summoned one pushes out the first of the fallen."""
        numbers = range(len(self.foes))
        by_claim = sorted(numbers, key=lambda number: (bool(self.foes[number].hp), number))
        return sorted(by_claim[-MOST_STANDING:])

    def admit(self, later: "Standing", number: int) -> None:
        """Copy the enemies that have been summoned by a later moment, up to this number."""
        for foe in later.foes[len(self.foes) : number + 1]:
            self.statuses[len(self.foes)] = []
            self.foes.append(replace(foe, hp=foe.full_hp))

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
    bodies, outlook = [replace(foe) for foe in foes(world)], forecast(world, config)
    return Standing(
        [kind_of(world, config, foe) for foe in (*bodies, *outlook.joining)],
        stats_of(world, config),
        world.single(Fight).shield,
        replace(world.single(Round)),
        world.single(Pack).banked_points,
        bodies,
        replace(world.single(Vitals)),
        {who: statuses_of(world, who) for who in range(HERO, len(bodies))},
        outlook,
        settled=not world.in_node,
    )
