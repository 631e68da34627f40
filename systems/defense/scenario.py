"""Defense's part of a scenario: its boss, and the affixes of its first battle."""

from dataclasses import replace
from typing import Any

from components.run.progress import Muster, Run
from config.engine.scenarios import Scenarios
from config.schemas import Config
from config.schemas.defense.scenario import DefenseScenario
from config.schemas.run.modes import NodeKind
from ecs.world import World
from systems.defense.plans import plan_at
from systems.defense.waves.muster import boss_ahead, muster_of
from systems.run.stages import node_kind, open_lanes


def arrange(world: World, config: Config, scenario: DefenseScenario) -> None:
    if world.has(Muster) or scenario.boss or scenario.affixes:
        muster = replace(muster_of(world), past_bosses=(), boss=scenario.boss)
        if scenario.has("affixes"):
            muster = replace(muster, affix_depth=scenario.node_depth, affixes=scenario.affixes)
        world.put(muster)


def capture(world: World, config: Config) -> dict[str, Any]:
    run, kind, boss = world.single(Run), node_kind(world, config), boss_ahead(world, config)
    keys: dict[str, Any] = {"boss": boss and boss.enemy_id}
    if kind.is_battle and len(open_lanes(world)) == 1:
        plan = plan_at(world, config, (run.level_index, run.node_depth), kind is NodeKind.ELITE)
        keys["affixes"] = [each.affix_id for each in plan.affixes] or None
    return keys


SCENARIOS = Scenarios(keys=DefenseScenario, arrange=arrange, capture=capture)
