"""Keeps the run's `Conditions` in step with its mode, its land and what it holds."""

from components.run.inventory import Conditions
from components.run.progress import Run
from config.schemas import Config
from config.schemas.run.features import Feature
from ecs.world import World
from systems.holdings import names_held
from systems.setting import is_on, theme_of


def conditions_of(world: World, config: Config) -> Conditions:
    theme = theme_of(world, config)
    return Conditions(
        wear=is_on(world, config, Feature.WEAR),
        heat=int(bool(theme and theme.heat)),
        abilities=names_held(world, config, "tower_abilities"),
    )


def note_conditions(world: World, config: Config) -> None:
    if world.has(Run):
        world.put(conditions_of(world, config))
