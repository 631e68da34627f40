"""Towers and enemies as a player weighs them up, in a battle or from the map before it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from components.run.inventory import Assembly
from components.run.progress import Crossroads, Run
from config.schemas import Config
from config.schemas.run.abilities import Element
from config.schemas.run.parts import Attack
from ecs.world import World
from systems.defense.plans import Plan, next_battle
from systems.defense.towers.stats import stats_of
from systems.defense.waves.drawing import Wave
from systems.defense.waves.muster import boss_of_land
from systems.masteries import with_masteries
from systems.parts import stacks_of
from systems.run.inventory import all_benches, carried_towers, tower_on
from systems.run.stages import open_lanes
from systems.setting import mode_row


@dataclass(frozen=True, slots=True)
class TowerStats:
    """A tower's stats at one level, in cells and seconds."""

    price: int
    """The price of a first copy, or of the upgrade to this level."""
    attack: Attack
    element: Element
    damage: float
    """The damage of each pellet."""
    pellets: int
    fire_rate: float
    damage_per_second: float
    """If every pellet hits, before armour and tags."""
    range: float
    """On level ground."""
    blind_range: float
    """It cannot hit what is nearer."""
    turn_rate: float
    """In degrees a second."""
    armour_piercing: float
    tags: dict[str, int]
    """How many stacks it has of each tag."""
    fork: str | None = None
    """Its row of the fork table, at the last level."""


def tower_stats(config: Config, tower: Assembly, level: int = 0, fork: int = 0) -> TowerStats:
    stats = stats_of(config, tower, level, fork)
    return TowerStats(
        price=stats.price,
        attack=stats.muzzle.attack,
        element=stats.base.element,
        damage=stats.damage,
        pellets=stats.pellets,
        fire_rate=stats.fire_rate,
        damage_per_second=stats.damage_per_second,
        range=stats.reach,
        blind_range=stats.bearing.blind_cells,
        turn_rate=stats.turn_rate,
        armour_piercing=stats.armour_piercing,
        tags=dict(stacks_of(config, tower)),
        fork=stats.fork.key if stats.fork else None,
    )


@dataclass(frozen=True, slots=True)
class EnemyGroup:
    """All the enemies of one kind in some waves."""

    enemy: str
    """Its row of the enemy table."""
    count: int
    hp: float
    """The health of each one, in the first wave that has the kind."""
    resists: dict[str, float]
    """By element, the share of damage that it ignores in this land."""


def enemy_groups(plan: Plan, waves: Iterable[Wave]) -> tuple[EnemyGroup, ...]:
    groups: dict[str, EnemyGroup] = {}
    for wave in waves:
        for squad in wave.squads:
            row, scale = plan.enemies[squad.enemy], plan.hp_multiplier * wave.hp_multiplier
            first = EnemyGroup(squad.enemy, 0, row.hp * scale, dict(row.resist))
            group = groups.get(squad.enemy, first)
            groups[squad.enemy] = replace(group, count=group.count + squad.count)
    return tuple(groups.values())


@dataclass(frozen=True, slots=True)
class BattleAhead:
    waves: int
    enemies: tuple[EnemyGroup, ...]
    gold: int
    parts: int
    affixes: tuple[str, ...]
    """Rows of the affix table."""


def battles_ahead(world: World, config: Config) -> dict[int, BattleAhead]:
    """By open lane, the first battle that lies that way, if any does."""
    return {
        lane: BattleAhead(
            waves=len(plan.waves),
            enemies=enemy_groups(plan, plan.waves),
            gold=plan.gold,
            parts=plan.table_row.parts,
            affixes=tuple(each.affix_id for each in plan.affixes),
        )
        for lane in open_lanes(world)
        if (plan := next_battle(world, config, lane))
    }


def bosses(world: World, config: Config) -> dict[str | None, str]:
    """The boss that ends this level, under the name of its land, which is None if it has none.

    While the land is being chosen, there is one for each land.
    """
    lands = mode_row(world, config).themes if world.has(Crossroads) else [world.single(Run).theme]
    return {land: boss.enemy_id for land in lands if (boss := boss_of_land(world, config, land))}


@dataclass(frozen=True, slots=True)
class Bench:
    tower: Assembly
    stats: TowerStats
    carried: bool
    """Whether it would go into a battle now."""


def benches(world: World, config: Config) -> dict[int, Bench]:
    """Those of the workshop that hold a whole tower."""
    carried = with_masteries(config, carried_towers(world))
    return {
        bench: Bench(tower, tower_stats(config, tower), bench in carried)
        for bench in all_benches(world)
        if (tower := carried.get(bench) or tower_on(world, bench))
    }
