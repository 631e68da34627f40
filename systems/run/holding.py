"""The abilities that a run holds, and how they hear of an event."""

from typing import Any

from components.run.progress import RunTally
from config.engine.abilities.runner import Runner
from config.engine.abilities.words import Event, Holder
from config.schemas import Config
from config.schemas.run.run_abilities import RUN, RunAbilityRow
from ecs.world import ROOT, World
from systems.setting import mode_row

RUNNER = Runner("run_abilities", RunTally)


def held_by_run(world: World, config: Config) -> list[RunAbilityRow]:
    return [config.run_ability[name] for name in mode_row(world, config).abilities]


def happen(world: World, config: Config, event: type[Event], **details: Any) -> None:
    RUNNER.happen(world, config, event, [Holder(ROOT, RUN, held_by_run(world, config))], **details)
