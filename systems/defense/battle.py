"""How a battle begins, and how it ends and is graded."""

from collections.abc import Callable
from dataclasses import replace

from components.defense.battle import Base, Battle, Energy, Haul, Waves
from components.defense.enemies import Enemy, Squad
from components.defense.towers import Tower
from components.run.inventory import Sortie
from components.run.progress import NodeResult, Outcome, Run
from config.schemas import Config
from config.schemas.defense_rules import Tier
from ecs.rng import MAX_SEED, Draws
from ecs.world import World
from systems.defense.plans import battle_plan


def begin_battle(world: World, config: Config) -> None:
    _set_up(world, config, world.rng.open_stream)


def refit_battle(world: World, config: Config) -> None:
    _set_up(world, config, world.rng.repeat_scope)


def is_untouched(world: World) -> bool:
    return not (world.single(Waves).called or len(world.pool(Tower)))


def _set_up(world: World, config: Config, draws_of: Callable[[str], Draws]) -> None:
    run = world.single(Run)
    plan = config.defense_battle.resolve(run.level_index, run.node_depth)
    is_last = run.nodes_cleared + 1 == config.modes[run.mode].length
    with draws_of("map") as maps, draws_of("combat") as combat:
        seeds = combat.seed, combat.integer(0, MAX_SEED)
        world.put(Battle(run.level_index, run.node_depth, maps.choice(plan.maps), *seeds))
    world.put(
        Energy(plan.starting_energy + world.single(Sortie).energy),
        Base(plan.base_health, plan.base_health),
        Waves(len(plan.waves), config.defense_rules.auto_start),
        Haul(0 if is_last else config.defense_rules.most_drops, since_tick=world.tick),
    )


def settle_battle(world: World, config: Config) -> None:
    if not world.single(Base).health:
        _end(world, NodeResult(Outcome.LOST, kills=world.single(Haul).kills))
    elif not len(world.pool(Enemy)) and not len(world.pool(Squad)):
        waves = world.single(Waves)
        if waves.called == waves.total:
            _end(world, _victory(world, config))


def tier_of(config: Config, base: Base) -> Tier:
    """What a win would be graded now."""
    tiers = config.defense_rules.tiers
    return next(t for t in tiers if base.health * 100 >= base.full_health * t.health_percent)


def _victory(world: World, config: Config) -> NodeResult:
    plan, haul = battle_plan(world, config), world.single(Haul)
    tier = tier_of(config, world.single(Base))
    return NodeResult(
        Outcome.WON,
        grade=tier.display_name,
        kills=haul.kills,
        gold=plan.gold,
        bonus_gold=plan.gold * tier.gold_percent // 100,
        parts=plan.parts,
        drops=haul.drops,
        choices=tier.choices,
        wear=config.defense_rules.wear + tier.extra_wear,
    )


def _end(world: World, result: NodeResult) -> None:
    ticks = max(world.tick + 1 - world.single(Haul).since_tick, 0)
    world.put(replace(result, figures={"battle_ticks": ticks}))
    world.leave()
