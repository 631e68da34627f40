"""How the casual bot improves during a run, both in battles and between them."""

from components.run.progress import Run
from config.schemas import Config
from ecs.world import World
from systems.setting import mode_row


def has_learnt(world: World, config: Config) -> bool:
    """It knows its parts and its towers once it has beaten a first level's boss."""
    return world.single(Run).level_index > 1 and mode_row(world, config).has_battles
