"""How a battle begins and ends."""

from collections.abc import Callable

from components.defense.battle import Base, Battle, Energy, Waves
from components.defense.enemies import Enemy, Squad
from components.defense.towers import Tower
from components.run.progress import NodeResult, Outcome, Run
from config.schemas import Config
from ecs.rng import Draws
from ecs.world import World


def begin_battle(world: World, config: Config) -> None:
    _set_up(world, config, world.rng.open_stream)


def refit_battle(world: World, config: Config) -> None:
    _set_up(world, config, world.rng.repeat_scope)


def is_untouched(world: World) -> bool:
    return not (world.single(Waves).called or len(world.pool(Tower)))


def _set_up(world: World, config: Config, draws_of: Callable[[str], Draws]) -> None:
    run = world.single(Run)
    plan = config.defense_battle.resolve(run.level_index, run.nodes_cleared)
    with draws_of("map") as maps, draws_of("combat") as combat:
        world.put(Battle(run.level_index, run.nodes_cleared, maps.choice(plan.maps), combat.seed))
    world.put(
        Energy(plan.starting_energy),
        Base(plan.base_health, plan.base_health),
        Waves(len(plan.waves), config.defense_rules.auto_start),
    )


def settle_battle(world: World, config: Config) -> None:
    if not world.single(Base).health:
        _end(world, Outcome.LOST)
    elif not len(world.pool(Enemy)) and not len(world.pool(Squad)):
        waves = world.single(Waves)
        if waves.called == waves.total:
            _end(world, Outcome.WON)


def _end(world: World, outcome: Outcome) -> None:
    world.put(NodeResult(outcome))
    world.leave()
