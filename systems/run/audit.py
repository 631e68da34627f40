"""What a run must satisfy when it is loaded or given new tables, beyond its components' types."""

from collections.abc import Iterator

from components.run.inventory import Part, TowerDesign
from components.run.progress import Run
from config.phrases import shown
from config.schemas import Config, file_of
from ecs.world import World


def audit_run(world: World, config: Config) -> Iterator[str]:
    if world.node is None and not world.has(Run):
        return
    run = world.single(Run)
    for table, key in _held_rows(world):
        if key not in getattr(config, table):
            yield f"the run holds {shown(key)}, and {file_of(table)} has no such row"
    if run.nodes_cleared >= len(config.modes[run.mode].nodes) and not run.outcome:
        yield "the run is past its mode's last node, but has not ended"


def _held_rows(world: World) -> Iterator[tuple[str, str]]:
    yield "modes", world.single(Run).mode
    for _, design in world.query(TowerDesign):
        yield "defense_tower", design.name
        yield "defense_muzzle", world.get(design.muzzle, Part).kind
        yield "defense_bearing", world.get(design.bearing, Part).kind
        yield "defense_base", world.get(design.base, Part).kind
