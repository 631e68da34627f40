"""Sweep's part of a scenario: the hero's pack, and the foes that the skipped nodes had."""

from typing import Any

from components.run.hero import Pack
from components.run.progress import Chronicle
from config.engine.scenarios import Scenarios
from config.schemas import Config
from config.schemas.sweep.scenario import SweepScenario
from ecs.world import World
from systems.setting import mode_row
from systems.sweep.delves import sweep_place


def arrange(world: World, config: Config, scenario: SweepScenario) -> None:
    aids = scenario.aids if scenario.has("aids") else world.single(Pack).aids
    world.put(Pack(dict(scenario.pack), dict(aids), scenario.banked_points))
    world.single(Chronicle).foes_met = _foes_passed(world, config, scenario.nodes_skipped(config))


def _foes_passed(world: World, config: Config, skipped: int) -> list[str]:
    """On the mode's own way. It matters since the first meeting with a kind is the easiest."""
    nodes = mode_row(world, config).nodes
    places = (divmod(number, len(nodes)) for number in range(skipped))
    delves = (sweep_place(world, config, (n + 1, at)) for n, at in places if nodes[at].is_delve)
    return list(dict.fromkeys(config.enemy.locate(*place)[0].enemy_id for place in delves))


def capture(world: World, config: Config) -> dict[str, Any]:
    if not mode_row(world, config).has_delves:
        return {}
    pack = world.single(Pack)
    return {
        "pack": pack.items or None,
        "aids": pack.aids,
        "banked_points": pack.banked_points or None,
    }


SCENARIOS = Scenarios(keys=SweepScenario, arrange=arrange, capture=capture)
