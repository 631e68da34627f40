"""What the window shows of a battle, beyond its components. A bot has each as `view.NAME`."""

from config.schemas import Config
from ecs.world import World
from systems.defense.plans import battle_map


def layout(world: World, config: Config) -> tuple[str, ...]:
    """The lines of the battle's map."""
    return battle_map(world, config).layout
