"""Tessera's scenarios, which join the run's keys with those that each game adds."""

from pkgutil import resolve_name
from typing import Any

from config.engine.scenarios import Scenario, Scenarios
from config.schemas import Config
from ecs.world import World
from systems.registry import game_entries
from systems.run import scenario as run

_OF_GAMES = [resolve_name(each.scenarios) for each in game_entries().values() if each.scenarios]
_PARTS: list[Scenarios] = [run.SCENARIOS, *_OF_GAMES]


def _arrange(world: World, config: Config, scenario: Scenario) -> None:
    for part in _PARTS:
        part.arrange(world, config, scenario)


def _capture(world: World, config: Config) -> dict[str, Any]:
    return {key: value for part in _PARTS for key, value in part.capture(world, config).items()}


_KEYS = type("OurScenario", tuple(part.keys for part in reversed(_PARTS)), {"__module__": __name__})
SCENARIOS = Scenarios(keys=_KEYS, arrange=_arrange, capture=_capture)
