"""Finds a node in a replay."""

from components.run.progress import Run
from config.schemas import Config
from ecs.playback import Playback
from ecs.state.snapshot import Snapshot


def seek_node(playback: Playback[Config], cleared: int) -> None:
    """Move a playback to where this many nodes had been cleared, or else to its end."""

    def cleared_in(snapshot: Snapshot) -> int:
        name = playback.session.catalog.name_of(Run)
        return int(snapshot.entities[0][1].get(name, {}).get("nodes_cleared", 0))

    before = (place for place, each in playback.checkpoints.items() if cleared_in(each) < cleared)
    playback.seek(max(before, default=0))
    world = playback.session.world
    while (
        not (world.has(Run) and world.single(Run).nodes_cleared >= cleared) and playback.advance()
    ):
        world = playback.session.world
