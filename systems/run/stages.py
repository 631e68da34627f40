"""Where a run stands, which decides the commands that it takes."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto

from components.run.progress import Chart, Chronicle, Crossroads, NodeResult, Run, Stop
from components.run.visits import Event, Forge, Shop, Spoils
from config.engine.schema.progress import Place
from config.schemas import Config
from config.schemas.run.modes import NodeKind
from ecs.game import Refusal
from ecs.world import World
from systems.setting import mode_row


class Stage(StrEnum):
    MAP = auto()
    """The run is between nodes."""
    GAME = auto()
    EVENT = auto()
    SHOP = auto()
    FORGE = auto()
    SPOILS = auto()
    CROSSROADS = auto()
    """The player is choosing the level's land."""
    OVER = auto()
    """The run has ended, or has not yet begun."""


WITH_WORKSHOP = (Stage.MAP, Stage.SHOP, Stage.FORGE)
"""The stages in which the workshop is open."""
_VISITS = {
    Spoils: Stage.SPOILS,
    Event: Stage.EVENT,
    Shop: Stage.SHOP,
    Forge: Stage.FORGE,
    Crossroads: Stage.CROSSROADS,
}


def stage_of(world: World) -> Stage:
    if not world.has(Run) or world.single(Run).outcome:
        return Stage.OVER
    if world.in_node:
        return Stage.GAME
    for component, stage in _VISITS.items():
        if world.has(component):
            return stage
    return Stage.MAP


def why_not_now(world: World, *stages: Stage) -> Refusal | None:
    return None if stage_of(world) in stages else Refusal("run.not_now")


def is_entered(world: World, config: Config) -> bool:
    """Whether the run has gone into the node that it is at."""
    run = world.single(Run)
    before = (run.level_index - 1) * len(mode_row(world, config).nodes) + run.node_depth
    return len(world.single(Chronicle).notes) > before


def is_of_this_node(world: World, config: Config) -> bool:
    """Whether the state of the latest game belongs to the node that the run is still in."""
    return world.in_node or (world.has(NodeResult) and is_entered(world, config))


def chart_of(world: World, config: Config) -> Chart:
    """The level's map. For a mode that does not branch, it is a single road."""
    if world.has(Chart):
        return world.single(Chart)
    taken = world.single(Run).node_depth + is_entered(world, config)
    return Chart([[Stop(kind, (0,))] for kind in mode_row(world, config).nodes], [0] * taken)


def open_lanes(world: World) -> Sequence[int]:
    """The lanes that can be entered at the run's depth, or the one that has been entered."""
    if not world.has(Chart):
        return (0,)
    chart, depth = world.single(Chart), world.single(Run).node_depth
    if len(chart.lanes) > depth:
        return chart.lanes[depth:]
    return chart.depths[depth - 1][chart.lanes[-1]].exits if depth else range(len(chart.depths[0]))


def node_kind(world: World, config: Config, lane: int | None = None) -> NodeKind:
    """The kind of node that the run is in or before. With no lane, the first open one is used."""
    depth = world.single(Run).node_depth
    if not world.has(Chart):
        return mode_row(world, config).nodes[depth]
    return world.single(Chart).depths[depth][open_lanes(world)[0] if lane is None else lane].kind


def nodes_ahead(
    world: World, config: Config, lane: int | None = None
) -> Iterator[tuple[Place, NodeKind]]:
    """The place and kind of each node that has yet to be entered, in order.

    The next one is that of `lane`, if it is given. All others are taken from the mode's `nodes`.
    """
    run, mode = world.single(Run), mode_row(world, config)
    for number in range(len(world.single(Chronicle).notes), mode.length):
        level, depth = divmod(number, len(mode.nodes))
        is_next = number == run.nodes_cleared and lane is not None
        yield (level + 1, depth), node_kind(world, config, lane) if is_next else mode.nodes[depth]
