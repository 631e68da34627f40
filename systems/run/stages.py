"""Where a run stands, which decides the commands that it takes."""

from collections.abc import Iterator
from enum import StrEnum, auto

from components.run.progress import Chronicle, Run
from components.run.visits import Event, Shop, Spoils
from config.schemas import Config
from config.schemas.defense_battle import BattleRow
from config.schemas.modes import NodeKind
from config.schemas.progress import Place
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
    if world.in_node:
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
    return config.modes[run.mode].nodes[run.node_depth]


def nodes_ahead(world: World, config: Config) -> Iterator[tuple[Place, NodeKind]]:
    """Those that have not been entered, in order."""
    run = world.single(Run)
    mode = config.modes[run.mode]
    for number in range(len(world.single(Chronicle).notes), mode.length):
        level, depth = divmod(number, len(mode.nodes))
        yield (level + 1, depth), mode.nodes[depth]


def next_battle(world: World, config: Config) -> BattleRow | None:
    places = (place for place, kind in nodes_ahead(world, config) if kind.is_battle)
    return next((config.defense_battle.locate(*place)[0] for place in places), None)
