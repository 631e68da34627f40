"""How a battle begins, and how it ends and is graded."""

from collections.abc import Callable
from dataclasses import replace

from components.defense.abilities import Credit, GroundOrder, Holding, Roll, Shove, Status
from components.defense.battle import Base, Battle, BattleStats, Energy, Overtime, Seeds, Waves
from components.defense.enemies import Enemy, Squad
from components.defense.terrain import Obstacles, Volcano
from components.defense.towers import Tower
from components.run.inventory import Purse, Sortie
from components.run.progress import NodeResult, Pay, Run
from config.schemas import Config
from config.schemas.defense.map import is_open
from config.schemas.defense.rules import Tier
from config.schemas.run.features import Feature
from config.schemas.run.modes import NodeKind
from config.schemas.run.stats import Stat
from ecs.game import Outcome, checked
from ecs.records import Records
from ecs.rng import MAX_SEED, Draws
from ecs.system import due_when, system
from ecs.world import ROOT, World
from systems.defense.map.choosing import choose_map
from systems.defense.map.layouts import battle_map
from systems.defense.plans import battle_plan
from systems.defense.waves.muster import muster_of
from systems.defense.waves.overtime import Bank, why_not_bank, with_extra
from systems.holdings import stat
from systems.masteries import with_masteries
from systems.run.conditions import conditions_of
from systems.run.inventory import carried_towers
from systems.run.stages import node_kind
from systems.run.wounds import starting_base_health, wound_from
from systems.setting import is_last_node, is_on


def open_battle(world: World, config: Config) -> None:
    purse = world.single(Purse)
    elite = node_kind(world, config) is NodeKind.ELITE
    towers = with_masteries(config, carried_towers(world)).values()
    world.put(Sortie(tuple(towers), purse.energy, elite))
    purse.energy = 0
    world.enter("defense")


def begin_battle(world: World, config: Config) -> None:
    _set_up(world, config, world.rng.open_stream)


def refit_battle(world: World, config: Config) -> None:
    """Set the battle up again after a reload, which may change abilities and masteries."""
    sortie, conditions = world.single(Sortie), conditions_of(world, config)
    towers = {n: replace(each, conditions=conditions) for n, each in enumerate(sortie.towers)}
    world.put(replace(sortie, towers=tuple(with_masteries(config, towers).values())))
    _set_up(world, config, world.rng.repeat_scope)


def redraw_battle(world: World, config: Config) -> None:
    """Give the battle new seeds.

    That is safe, since what the old ones decided has already happened.
    """
    _put_seeds(world, world.rng.open_stream("combat"))


def _put_seeds(world: World, draws: Draws) -> None:
    with draws:
        world.put(Seeds(enemy_seed=draws.seed, hit_seed=draws.integer(0, MAX_SEED)))


def is_untouched(world: World) -> bool:
    has_barricades = world.has(Obstacles) and world.single(Obstacles).barricades
    return not (world.single(Waves).called or len(world.pool(Tower)) or has_barricades)


def _set_up(world: World, config: Config, draws_of: Callable[[str], Draws]) -> None:
    run = world.single(Run)
    row = config.defense_battle.resolve(run.level_index, run.node_depth)
    most_drops = 0 if is_last_node(world, config) else config.defense_rules.most_drops
    _put_seeds(world, draws_of("combat"))
    with draws_of("map") as maps:
        map_id = choose_map(world, config, row, maps)
    world.put(Battle(run.level_index, run.node_depth, map_id, run.theme, muster_of(world)))
    energy = stat(world, config, Stat.STARTING_ENERGY, row.starting_energy)
    whole = max(stat(world, config, Stat.BASE_HEALTH, row.base_health), 1)
    health = starting_base_health(world, config, whole)
    world.put(
        Energy(amount=energy + world.single(Sortie).energy),
        Base(health=health, full_health=health),
        Waves(total=len(row.waves), auto_start=config.defense_rules.auto_start),
        BattleStats(most_drops=most_drops),
        Roll(),
    )
    for kind in filter(world.has, (Volcano, Obstacles)):
        world.remove(ROOT, kind)
    for pooled in (Credit, Holding, Status, Shove, GroundOrder):  # left from before a reload
        if len(rows := world.pool(pooled)):
            rows["gone"][:] = 1
            world.compact(pooled)
    if is_on(world, config, Feature.BLOCKING) and is_open(battle_map(world, config).layout):
        world.put(Obstacles())


@system
def time_battle(stats: BattleStats, enemies: Records[Enemy], squads: Records[Squad]) -> None:
    """Waiting changes nothing here, so that a bot which waits for ever can be noticed."""
    stats.busy_ticks += len(enemies) + len(squads) > 0


def _is_decided(base: Base, waves: Waves, enemies: Records[Enemy], squads: Records[Squad]) -> bool:
    return not base.health or (waves.called == waves.total and not len(enemies) + len(squads))


@due_when(_is_decided)
def settle_battle(world: World, config: Config) -> None:
    if not world.single(Base).health:  # in overtime, only the extra rewards are lost
        result = world.single(Overtime).won if world.has(Overtime) else NodeResult(Outcome.LOST)
        _end(world, replace(result, kills=world.single(BattleStats).kills))
    elif not world.has(Overtime):
        if is_on(world, config, Feature.ENDLESS) and not is_last_node(world, config):
            world.put(Overtime(victory(world, config)))
        else:
            _end(world, victory(world, config))


@checked(why_not_bank)
def bank(world: World, config: Config, command: Bank) -> None:
    _end(world, with_extra(world, config))


def tier_of(config: Config, base: Base) -> Tier:
    """What a win would be graded now."""
    tiers = config.defense_rules.tiers
    return next(t for t in tiers if base.health * 100 >= base.full_health * t.health_percent)


def victory(world: World, config: Config) -> NodeResult:
    """What a win would bring now."""
    plan, stats = battle_plan(world, config), world.single(BattleStats)
    tier = tier_of(config, base := world.single(Base))
    pay = Pay(
        gold=plan.gold,
        bonus_gold=plan.gold * tier.gold_percent // 100,
        parts=plan.table_row.parts,
        drops=stats.drops,
        choices=tier.choices,
        rolls=plan.table_row.rolls,
        wear=config.defense_rules.wear + tier.extra_wear,
        hurt=wound_from(world, config, base.full_health - base.health),
    )
    return NodeResult(Outcome.WON, tier.display_name, stats.kills, pay=pay)


def _end(world: World, result: NodeResult) -> None:
    ticks = world.single(BattleStats).busy_ticks
    world.put(replace(result, figures=result.figures | {"battle_ticks": ticks}))
    world.leave()
