"""Going from each node to the next, and ending the run."""

from dataclasses import dataclass

from components.run.hero import Vitals
from components.run.progress import Chart, Chronicle, NodeResult, Run
from components.run.visits import Event, Forge, Shop, Spoils
from config.schemas import Config
from config.schemas.run.features import Feature
from config.schemas.run.modes import NodeKind
from ecs.game import Outcome, Refusal, System, checked
from ecs.world import ROOT, World
from systems.registry import game_entries
from systems.run.abilities.events import LevelStarts, NodeEntered, NodeWon
from systems.run.events import open_event
from systems.run.health import rest_healing
from systems.run.inventory import all_benches, carried_towers, slots_lacking, why_not_usable
from systems.run.shop import open_shop
from systems.run.spoils import must_choose, pay_out, retreat
from systems.run.stages import Stage, node_kind, open_lanes, why_not_now
from systems.run.starting import begin_level
from systems.run.triggers import happen
from systems.setting import is_last_node, is_on, mode_row, nodes_played, segment_of

_VISITS: dict[NodeKind, System[Config]] = {
    NodeKind.EVENT: open_event,
    NodeKind.CAMP: open_event,
    NodeKind.SHOP: open_shop,
    NodeKind.FORGE: lambda world, config: world.put(Forge()),
}
"""How each kind of node that has no game is opened."""


@dataclass(frozen=True, slots=True)
class EnterNode:
    lane: int | None = None
    """The lane to take on a branching map, counted from the top. None takes the first open one."""


@dataclass(frozen=True, slots=True)
class LeaveNode:
    """Leave a shop, a forge, an event or the spoils, and go back to the map."""


def why_not_enter(world: World, config: Config, command: EnterNode) -> Refusal | None:
    if refusal := why_not_now(world, Stage.MAP):
        return refusal
    if command.lane not in (None, *open_lanes(world)):
        return Refusal("run.no_road")
    kind = node_kind(world, config, command.lane)
    if kind.is_delve and not world.single(Vitals).hp:
        # A fallen hero may enter a delve only if there is no other way on, and then passes it by.
        others = (not node_kind(world, config, each).is_delve for each in open_lanes(world))
        return Refusal("run.must_rest") if any(others) and not slots_lacking(world) else None
    if not kind.is_battle or carried_towers(world):
        return None
    faults = [why_not_usable(world, n) for n in all_benches(world)]
    if None in faults:
        return Refusal("run.none_carried")
    return Refusal("run.all_worn" if Refusal("run.worn_tower") in faults else "run.no_tower")


@checked(why_not_enter)
def enter_node(world: World, config: Config, command: EnterNode) -> None:
    if world.has(Chart):
        lane = open_lanes(world)[0] if command.lane is None else command.lane
        world.single(Chart).lanes.append(lane)
    world.single(Chronicle).notes.append("")
    _clear(world, NodeResult)
    kind = node_kind(world, config)
    happen(world, config, NodeEntered, kind=kind)
    open_node = game_entries()[kind.game].open_node if kind.game else _VISITS[kind]
    open_node(world, config)


def why_not_leave(world: World, config: Config, command: LeaveNode) -> Refusal | None:
    refusal = why_not_now(world, Stage.EVENT, Stage.SHOP, Stage.FORGE, Stage.SPOILS)
    return refusal or (Refusal("run.choose_first") if must_choose(world) else None)


@checked(why_not_leave)
def leave_node(world: World, config: Config, command: LeaveNode) -> None:
    _clear(world, Event, Shop, Forge, Spoils)
    _move_on(world, config)


def settle_node(world: World, config: Config) -> None:
    """Act on the result of a node's game. The last node pays nothing, as it could not be spent."""
    run, result, chronicle = world.single(Run), world.single(NodeResult), world.single(Chronicle)
    chronicle.kills += result.kills
    chronicle.notes[-1] = result.grade
    for name, count in result.figures.items():
        chronicle.figures[name] = chronicle.figures.get(name, 0) + count
    if result.outcome is Outcome.LOST:
        if node_kind(world, config).is_delve and is_on(world, config, Feature.DELVING):
            retreat(world, config)
        else:
            run.outcome = Outcome.LOST
    elif is_last_node(world, config):
        _move_on(world, config)
    else:
        pay_out(world, config, result.pay)
        happen(world, config, NodeWon, kind=node_kind(world, config))


def is_stranded(world: World, config: Config) -> bool:
    kinds = (node_kind(world, config, lane) for lane in open_lanes(world))
    return all(kind.is_battle for kind in kinds) and bool(slots_lacking(world))


def _move_on(world: World, config: Config) -> None:
    run, mode = world.single(Run), mode_row(world, config)
    run.nodes_cleared += 1
    if nodes_played(world) == segment_of(world, config).nodes:
        run.outcome = Outcome.WON
        return
    run.node_depth = run.nodes_cleared % len(mode.nodes)
    if not run.node_depth:
        run.level_index += 1
        world.single(Vitals).hp += rest_healing(world, config)
        begin_level(world, config)
        happen(world, config, LevelStarts)
    if is_stranded(world, config):
        run.outcome, run.stranded = Outcome.LOST, True


def _clear(world: World, *kinds: type) -> None:
    for kind in filter(world.has, kinds):
        world.remove(ROOT, kind)
