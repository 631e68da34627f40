"""Starting a run, going from each node to the next, and ending it."""

from dataclasses import dataclass
from functools import partial

from components.run.hero import Vitals
from components.run.inventory import Fitted, Loadout, Purse, Sortie
from components.run.progress import Chronicle, NodeResult, Outcome, Run
from components.run.visits import Event, Shop, Spoils
from config.schemas import Config
from config.schemas.modes import NodeKind
from ecs.game import Refusal, System
from ecs.world import ROOT, World
from systems.run.events import open_event
from systems.run.inventory import carried_towers, slots_lacking, why_not_usable
from systems.run.levels import begin_level, rest_healing
from systems.run.making import make_set
from systems.run.shop import open_shop
from systems.run.spoils import must_choose, pay_out
from systems.run.stages import Stage, node_kind, why_not_now


@dataclass(frozen=True, slots=True)
class StartRun:
    mode: str


@dataclass(frozen=True, slots=True)
class EnterNode:
    pass


@dataclass(frozen=True, slots=True)
class LeaveNode:
    """From a shop, an event or the spoils, back to the map."""


def start_run(world: World, config: Config, command: StartRun) -> Refusal | None:
    if world.has(Run):
        return Refusal("run.started")
    if command.mode not in config.modes:
        return Refusal("run.unknown_mode", {"mode": command.mode, "modes": ", ".join(config.modes)})
    mode = config.modes[command.mode]
    world.put(Run(command.mode), Chronicle(), Purse(mode.gold), Loadout([True] * mode.benches))
    world.put(Vitals(config.hero.max_hp))
    begin_level(world, config)
    for bench, name in enumerate(mode.towers):
        for part in make_set(config, config.defense_tower[name]):
            world.spawn(part, Fitted(bench))
    for name in mode.spares:
        for part in make_set(config, config.defense_tower[name]):
            world.spawn(part)
    return None


def why_not_enter(world: World, config: Config) -> Refusal | None:
    if refusal := why_not_now(world, Stage.MAP):
        return refusal
    if not node_kind(world, config).is_battle or carried_towers(world):
        return None
    faults = [why_not_usable(world, n) for n in range(len(world.single(Loadout).carried))]
    if None in faults:
        return Refusal("run.none_carried")
    return Refusal("run.all_worn" if Refusal("run.worn_tower") in faults else "run.no_tower")


def enter_node(world: World, config: Config, command: EnterNode) -> Refusal | None:
    if refusal := why_not_enter(world, config):
        return refusal
    world.single(Chronicle).notes.append("")
    _OPENERS[node_kind(world, config)](world, config)
    return None


def why_not_leave(world: World) -> Refusal | None:
    refusal = why_not_now(world, Stage.EVENT, Stage.SHOP, Stage.SPOILS)
    return refusal or (Refusal("run.choose_first") if must_choose(world) else None)


def leave_node(world: World, config: Config, command: LeaveNode) -> Refusal | None:
    if refusal := why_not_leave(world):
        return refusal
    _clear(world, Event, Shop, Spoils)
    _move_on(world, config)
    return None


def settle_node(world: World, config: Config) -> None:
    """After a node's game. The last node pays nothing, since nothing could be spent."""
    run, result, chronicle = world.single(Run), world.single(NodeResult), world.single(Chronicle)
    chronicle.kills += result.kills
    chronicle.notes[-1] = result.grade
    for name, count in result.figures.items():
        chronicle.figures[name] = chronicle.figures.get(name, 0) + count
    if result.outcome is Outcome.LOST:
        run.outcome = Outcome.LOST
    elif run.nodes_cleared + 1 == config.modes[run.mode].length:
        _move_on(world, config)
    else:
        pay_out(world, config, result)


def is_stranded(world: World, config: Config) -> bool:
    return node_kind(world, config).is_battle and bool(slots_lacking(world))


def _move_on(world: World, config: Config) -> None:
    run = world.single(Run)
    mode = config.modes[run.mode]
    run.nodes_cleared += 1
    if run.nodes_cleared == mode.length:
        run.outcome = Outcome.WON
        return
    run.node_depth = run.nodes_cleared % len(mode.nodes)
    if not run.node_depth:
        run.level_index += 1
        world.single(Vitals).hp += rest_healing(world, config)
        begin_level(world, config)
    if is_stranded(world, config):
        run.outcome, run.stranded = Outcome.LOST, True


def _open_battle(world: World, config: Config) -> None:
    purse = world.single(Purse)
    world.put(Sortie(tuple(carried_towers(world).values()), purse.energy))
    purse.energy = 0
    _enter("defense", world, config)


def _enter(game: str, world: World, config: Config) -> None:
    _clear(world, NodeResult)
    world.enter(game)


def _clear(world: World, *kinds: type) -> None:
    for kind in filter(world.has, kinds):
        world.remove(ROOT, kind)


_OPENERS: dict[NodeKind, System[Config]] = {
    NodeKind.BATTLE: _open_battle,
    NodeKind.BOSS: _open_battle,
    NodeKind.EVENT: open_event,
    NodeKind.SHOP: open_shop,
    NodeKind.DELVE: partial(_enter, "sweep"),
    NodeKind.DELVE_ELITE: partial(_enter, "sweep"),
    NodeKind.DELVE_BOSS: partial(_enter, "sweep"),
    NodeKind.HARBOUR: partial(_enter, "dice"),
}
