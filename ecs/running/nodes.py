"""Passing from one game to another, and keeping each game's scratch components up to date."""

from typing import Any

from ecs.catalog import Catalog
from ecs.game import Game
from ecs.world import ROOT, World

_NEVER_RUN = object()


def hand_over(catalog: Catalog, world: World, config: Any) -> None:
    """Enter the game that has been asked for, or return to the first."""
    home = next(iter(catalog.games.values()))
    if world.hand_over:
        clear_node(catalog, world)
        world.game = world.node = world.hand_over
        catalog.games[world.game].setup(world, config)
    else:
        world.game = home.name
        for system in home.resume:
            system(world, config)
    derive(catalog, world, config)


def clear_node(catalog: Catalog, world: World) -> None:
    """Remove the last node's pools and singles, and each entity with a component of its game."""

    def of_node(kind: type) -> bool:
        return world.node is not None and catalog.owners.get(kind) == world.node

    world.derived.clear()
    for pooled, rows in list(world.pools()):
        if of_node(pooled):
            rows["gone"][:] = 1
            world.compact(pooled)
    for entity, components in world.outside_pools():
        kinds = [type(each) for each in components if of_node(type(each))]
        if entity == ROOT:
            for kind in kinds:
                world.remove(ROOT, kind)
        elif kinds:
            world.despawn(entity)


def games_present(catalog: Catalog, world: World) -> list[Game[Any]]:
    """The games that have state in the world: the first one, and that of the latest node."""
    home, *others = catalog.games.values()
    return [home, *(game for game in others if game.name == world.node)]


def derive(catalog: Catalog, world: World, config: Any, only: Game[Any] | None = None) -> None:
    for game in [only] if only else games_present(catalog, world):
        for system in game.derive:
            if hasattr(system, "sources"):
                _run_if_changed(system, world, config)
            else:
                system(world, config)


def derive_changed(catalog: Catalog, world: World, config: Any) -> None:
    """Run the `depends_on` systems whose sources have changed. This follows each Python system."""
    for system in catalog.games[world.game].derive:
        if hasattr(system, "sources"):
            _run_if_changed(system, world, config)


def _run_if_changed(system: Any, world: World, config: Any) -> None:
    before, sources = world.derived.get(system, _NEVER_RUN), system.sources(world, config)
    if before is not sources and before != sources:
        system(world, config)
        world.derived[system] = sources
