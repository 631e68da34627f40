"""The run's part of a scenario: moving a new run to its place, and giving it its belongings."""

from dataclasses import replace
from typing import Any

from components.run.hero import Vitals
from components.run.inventory import Accessory, Fitted, Loadout, Part, Purse, Satchel, Sortie
from components.run.progress import Chart, Chronicle, Crossroads, Run, Segment, Stop
from config.engine.scenarios import Scenarios
from config.schemas import Config
from config.schemas.run.features import Feature
from config.schemas.run.modes import NodeKind
from config.schemas.run.parts import kinds_of
from config.schemas.run.quality import WORST
from config.schemas.run.scenario import PartPlan, RunScenario, TowerPlan
from ecs.world import ROOT, World
from systems.holdings import hero_full_health
from systems.parts import accessory_slots, is_worn
from systems.run.conditions import note_conditions
from systems.run.inventory import (
    accessories_on,
    all_benches,
    lose_parts,
    on_bench,
    spare_parts,
    tower_on,
)
from systems.run.stages import node_kind, open_lanes
from systems.run.starting import begin_level
from systems.setting import mode_row, nodes_played


def arrange(world: World, config: Config, scenario: RunScenario) -> None:
    _move(world, config, scenario)
    _give_build(world, config, scenario)
    note_conditions(world, config)
    purse = world.single(Purse)
    purse.energy = scenario.energy
    if scenario.gold is not None:
        purse.gold = scenario.gold
    if scenario.health is not None:
        world.put(Vitals(min(scenario.health, hero_full_health(world, config))))
    if scenario.has("parts"):
        _replace_loose_parts(world, config, scenario.parts)
    if scenario.has("towers"):
        _replace_towers(world, config, scenario.towers)
    for kind in scenario.accessories:
        world.spawn(Accessory(kind))
    world.put(Satchel(list(scenario.items)))


def _give_build(world: World, config: Config, scenario: RunScenario) -> None:
    """Give the relics and gains. No `gained` ability acts, since the scenario has its results."""
    run = world.single(Run)
    run.relics = tuple(dict.fromkeys(run.relics + scenario.relics))
    for gain in scenario.gains:
        run.gains[gain.stat] = run.gains.get(gain.stat, 0) + gain.add
    if scenario.relics or scenario.gains:
        world.put(Vitals(hero_full_health(world, config)))


def _move(world: World, config: Config, scenario: RunScenario) -> None:
    run, skipped = world.single(Run), scenario.nodes_skipped(config)
    run.level_index, run.node_depth = scenario.level_index, scenario.node_depth
    run.nodes_cleared, run.talents = skipped, scenario.talents
    world.put(Segment(skipped, scenario.nodes or mode_row(world, config).length - skipped))
    world.single(Chronicle).notes = [""] * skipped
    begin_level(world, config)
    if world.has(Chart):
        _lead_to(world.single(Chart), run.node_depth, scenario.first_kind(config))
    if world.has(Crossroads) and (scenario.theme or run.node_depth):
        world.remove(ROOT, Crossroads)
    run.theme = scenario.theme or run.theme


def _lead_to(chart: Chart, depth: int, kind: NodeKind) -> None:
    """Make every road pass through one node of this kind, and walk up to it."""
    exits = sorted({lane for stop in chart.depths[depth] for lane in stop.exits})
    chart.depths[depth] = [Stop(kind, tuple(exits))]
    if depth:
        chart.depths[depth - 1] = [replace(stop, exits=(0,)) for stop in chart.depths[depth - 1]]
    chart.lanes = [0] * depth  # the top lane always leads to the top lane


def _replace_loose_parts(world: World, config: Config, plans: tuple[PartPlan, ...]) -> None:
    lose_parts(world, [entity for entity, _ in spare_parts(world)])
    for plan in plans:
        world.spawn(_make_part(config, plan))


def _replace_towers(world: World, config: Config, plans: tuple[TowerPlan, ...]) -> None:
    lose_parts(world, [entity for entity, _, _ in world.query(Part, Fitted)])
    for bench, plan in enumerate(plans):
        world.single(Loadout).carried[bench] = plan.carried
        for part in plan.parts(config):
            world.spawn(_make_part(config, part), Fitted(bench))
        for kind in plan.accessories:
            world.spawn(Accessory(kind), Fitted(bench))


def _make_part(config: Config, plan: PartPlan) -> Part:
    [slot] = plan.slots(config)
    new = kinds_of(config, slot)[plan.kind].durability
    durability = new if plan.durability is None else plan.durability
    return Part(slot, plan.kind, plan.quality or WORST, plan.tags, durability)


def capture(world: World, config: Config) -> dict[str, Any]:
    """The keys of a scenario that starts at the run's present node, with all that is owned now."""
    run, mode, purse = world.single(Run), mode_row(world, config), world.single(Purse)
    is_chosen = world.has(Chart) and len(open_lanes(world)) == 1
    in_battle = world.in_node and node_kind(world, config).is_battle
    health = min(world.single(Vitals).hp, hero_full_health(world, config))
    can_be_down = mode.allows(Feature.DELVING) and not node_kind(world, config).is_delve
    keys = {
        "level_index": run.level_index,
        "node_depth": run.node_depth,
        "kind": node_kind(world, config).value if is_chosen else None,
        "nodes": _nodes_left(world),
        "theme": None if world.has(Crossroads) else run.theme,
        "talents": run.talents or None,
        "kit": run.kit,
        "ladder": run.ladder or None,
        "relics": run.relics or None,
        "gains": [{"stat": stat.value, "add": add} for stat, add in run.gains.items()] or None,
        "gold": purse.gold if purse.gold or mode.gold else None,
        "energy": (world.single(Sortie).energy if in_battle else purse.energy) or None,
        "health": health if mode.has_hero and (health or can_be_down) else None,
        "items": world.single(Satchel).items or None,
    }
    return keys | (_capture_workshop(world, config) if mode.has_battles else {})


def _nodes_left(world: World) -> int | None:
    """How many nodes are left to play, if the run itself began from a scenario."""
    return max(world.single(Segment).nodes - nodes_played(world), 1) if world.has(Segment) else None


def _capture_workshop(world: World, config: Config) -> dict[str, Any]:
    """Parts on an unfinished bench become loose, and so does an accessory that has no slot."""
    towers, fitted = [], set[int]()
    for bench in all_benches(world):
        if tower := tower_on(world, bench):
            accessories = [*accessories_on(world, bench).items()][: accessory_slots(config, tower)]
            fitted.update(on_bench(world, bench).values(), dict(accessories))
            keys: dict[str, Any] = {p.slot.value: _capture_part(config, p) for p in tower.parts}
            keys["accessories"] = [kind for _, kind in accessories] or None
            keys["carried"] = None if world.single(Loadout).carried[bench] else False
            towers.append(keys)
    parts = [part for entity, part in world.query(Part) if entity not in fitted]
    loose = [each.kind for entity, each in world.query(Accessory) if entity not in fitted]
    return {
        "accessories": loose or None,
        "parts": [{"slot": part.slot.value} | _capture_part(config, part) for part in parts],
        "towers": towers,
    }


def _capture_part(config: Config, part: Part) -> dict[str, Any]:
    return {
        "kind": part.kind,
        "quality": part.quality,
        "tags": part.tags or None,
        "durability": part.durability if is_worn(config, part) else None,
    }


SCENARIOS = Scenarios(keys=RunScenario, arrange=arrange, capture=capture)
