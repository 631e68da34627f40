"""What a loaded run must satisfy, beyond the types of its components."""

from collections.abc import Iterator

from components.run.progress import Run
from config.schemas import Config
from ecs.world import World


def audit_run(world: World, config: Config) -> Iterator[str]:
    if world.node is None and not world.has(Run):
        return
    run = world.single(Run)
    if run.nodes_cleared >= len(config.modes[run.mode].nodes) and not run.outcome:
        yield "the run is past its last node, but has not ended"
    if world.node is None:
        yield "the run has entered no node"
