"""Sweep's part of a scenario: the hero's pack, and the foes that the skipped nodes had."""

from typing import Any

from components.run.biomes import Biomes
from components.run.hero import Lineup, Pack
from components.run.progress import Chronicle, Run
from config.engine.scenarios import Scenarios
from config.schemas import Config
from config.schemas.sweep.enemy import BestiaryRow
from config.schemas.sweep.scenario import SweepScenario
from ecs.world import World
from systems.run.stages import node_kind, open_lanes
from systems.setting import mode_row
from systems.sweep.board.planning import biome_at
from systems.sweep.combat.roster import RANKS, deal_lineup, leader_at, resident, sweep_place
from systems.sweep.delves import pack_aids


def arrange(world: World, config: Config, scenario: SweepScenario) -> None:
    if scenario.biome:
        world.single(Biomes).order.sort(key=lambda name: name != scenario.biome)
        pack_aids(world, config)
    aids = scenario.aids if scenario.has("aids") else world.single(Pack).aids
    world.put(Pack(dict(scenario.pack), dict(aids), scenario.banked_points))
    world.single(Chronicle).foes_met = _foes_passed(world, config, scenario.nodes_skipped(config))
    deal_lineup(world, config)  # the scenario has changed the map
    if scenario.has("enemy"):
        enemies, first = world.single(Lineup).enemies, f"{scenario.node_depth}/0"
        enemies.pop(first, None)
        enemies.update({first: scenario.enemy} if scenario.enemy else {})


def _foes_passed(world: World, config: Config, skipped: int) -> list[str]:
    """The enemies of the skipped nodes.

    They matter because a first meeting has the fewest enemies.
    """
    nodes = mode_row(world, config).nodes
    places = (divmod(number, len(nodes)) for number in range(skipped))
    delves = ((n + 1, at) for n, at in places if nodes[at].is_delve)
    rows = (resident(config, sweep_place(world, config, at), RANKS[nodes[at[1]]]) for at in delves)
    return list(dict.fromkeys(row.enemy_id for row in rows))


def capture(world: World, config: Config) -> dict[str, Any]:
    if not mode_row(world, config).has_delves:
        return {}
    pack, run = world.single(Pack), world.single(Run)
    biome = biome_at(world, config, sweep_place(world, config, (run.level_index, run.node_depth)))
    return {
        "pack": pack.items or None,
        "aids": pack.aids,
        "banked_points": pack.banked_points or None,
        "enemy": _enemy_here(world, config),
        "biome": biome and biome.biome_id,
    }


def _enemy_here(world: World, config: Config) -> str | None:
    run, kind, (lane, *others) = world.single(Run), node_kind(world, config), open_lanes(world)
    if others or not kind.is_delve:
        return None
    row = leader_at(world, config, (run.level_index, run.node_depth), kind, lane)
    return row.enemy_id if isinstance(row, BestiaryRow) else ""


SCENARIOS = Scenarios(keys=SweepScenario, arrange=arrange, capture=capture)
