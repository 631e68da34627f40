"""Where a run stands, which decides the commands that it takes."""

from enum import StrEnum, auto

from components.run.progress import Run
from components.run.visits import Event, Shop, Spoils
from config.schemas import Config
from config.schemas.modes import NodeKind
from ecs.game import Refusal
from ecs.world import World


class Stage(StrEnum):
    MAP = auto()
    """Between nodes, where the workshop is open."""
    GAME = auto()
    EVENT = auto()
    SHOP = auto()
    SPOILS = auto()
    OVER = auto()
    """Or not yet begun."""


def stage_of(world: World) -> Stage:
    if not world.has(Run) or world.single(Run).outcome:
        return Stage.OVER
    if world.game == world.node:
        return Stage.GAME
    for component, stage in ((Spoils, Stage.SPOILS), (Event, Stage.EVENT), (Shop, Stage.SHOP)):
        if world.has(component):
            return stage
    return Stage.MAP


def why_not_now(world: World, *stages: Stage) -> Refusal | None:
    return None if stage_of(world) in stages else Refusal("run.not_now")


def node_kind(world: World, config: Config) -> NodeKind:
    """Of the node that the run is in, or is about to enter."""
    run = world.single(Run)
    return config.modes[run.mode].nodes[run.nodes_cleared]


def next_battle(world: World, config: Config) -> int | None:
    """The depth of the first one that has not been fought."""
    run = world.single(Run)
    nodes = config.modes[run.mode].nodes
    first = run.nodes_cleared + (stage_of(world) is Stage.SPOILS)
    return next((depth for depth in range(first, len(nodes)) if nodes[depth].is_battle), None)
