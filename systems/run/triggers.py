"""Tells the abilities of a run that an event has happened, so that they act."""

from typing import Any

from components.run.progress import RunTally
from config.engine.abilities.runner import Runner
from config.engine.abilities.words import Event, Holder
from config.schemas import Config
from config.schemas.run.holdings import Holding
from config.schemas.run.run_abilities import RUN, RunAbilityRow
from ecs.world import ROOT, World
from systems.holdings import abilities_held
from systems.setting import mode_row

RUNNER = Runner("run_abilities", RunTally)


def held_by_mode(world: World, config: Config) -> list[RunAbilityRow]:
    return [config.run_ability[name] for name in mode_row(world, config).abilities]


def happen(
    world: World, config: Config, event: type[Event], only: Holding | None = None, **details: Any
) -> None:
    """Raise an event for the mode's abilities and then each holding's, or for `only` one's."""
    holders = [] if only else [Holder(ROOT, RUN, held_by_mode(world, config))]
    holders += [
        Holder(ROOT, RUN, abilities, source=holding.display_name)
        for holding, abilities in abilities_held(world, config, "run_abilities")
        if not only or holding is only
    ]
    RUNNER.happen(world, config, event, holders, **details)
