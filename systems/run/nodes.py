"""Starting a run, and going from each node to the next."""

from dataclasses import dataclass

from components.run.inventory import Loadout, Part, TowerDesign
from components.run.progress import NodeResult, Outcome, Run
from config.schemas import Config
from config.schemas.defense_tower import TowerRow
from config.schemas.modes import NodeKind
from ecs.game import Refusal
from ecs.world import ROOT, World

_GAMES = {NodeKind.BATTLE: "defense"}


@dataclass(frozen=True, slots=True)
class StartRun:
    mode: str


@dataclass(frozen=True, slots=True)
class EnterNode:
    pass


def start_run(world: World, config: Config, command: StartRun) -> Refusal | None:
    if world.has(Run):
        return Refusal("run.started")
    if command.mode not in config.modes:
        return Refusal("run.unknown_mode", {"mode": command.mode, "modes": ", ".join(config.modes)})
    designs = [_assemble(world, config.defense_tower[n]) for n in config.modes[command.mode].towers]
    world.put(Run(command.mode), Loadout(designs))
    return enter_node(world, config, EnterNode())


def enter_node(world: World, config: Config, command: EnterNode) -> Refusal | None:
    if not world.has(Run) or world.single(Run).outcome:
        return Refusal("run.no_node")
    run = world.single(Run)
    if world.has(NodeResult):
        world.remove(ROOT, NodeResult)
    world.enter(_GAMES[config.modes[run.mode].nodes[run.nodes_cleared]])
    return None


def settle_node(world: World, config: Config) -> None:
    run = world.single(Run)
    if world.single(NodeResult).outcome is Outcome.LOST:
        run.outcome = Outcome.LOST
        return
    run.nodes_cleared += 1
    if run.nodes_cleared == len(config.modes[run.mode].nodes):
        run.outcome = Outcome.WON


def _assemble(world: World, tower: TowerRow) -> int:
    muzzle, bearing, base = (
        world.spawn(Part(k)) for k in (tower.muzzle, tower.bearing, tower.base)
    )
    return world.spawn(TowerDesign(tower.tower_id, muzzle, bearing, base))
