"""Abilities that a command sets off act at once, between two ticks."""

from config.schemas import Config
from ecs.running.schedule import run_now
from ecs.world import World
from systems.defense.abilities.arrivals import enlist
from systems.defense.abilities.book import callees_of
from systems.defense.abilities.statuses import weigh_doses
from systems.defense.enemies.pushing import push_enemies
from systems.defense.map.grid import grow_grid
from systems.defense.map.lava import change_ground
from systems.defense.waves.spawning import spawn_enemies


def answer_now(world: World, config: Config, raising: object) -> None:
    """Run the system that raises the event. Those whom it kills leave in the next tick."""
    systems = grow_grid, enlist, weigh_doses, raising, push_enemies, change_ground, spawn_enemies
    run_now(world, config, systems, callees_of(world))
