"""What the window shows of a battle, beyond its components. A bot has each as `view.NAME`."""

from dataclasses import dataclass

from components.amounts import Cell
from components.defense.battle import Overtime, Waves
from components.defense.terrain import FlowField, Ground, Obstacles, Volcano
from components.defense.towers import Armoury, Tower
from components.run.inventory import Sortie
from components.run.progress import Pay
from config.schemas import Config
from ecs.world import World
from systems.defense.battle import victory
from systems.defense.map.blocking import barricade_refund, barricaded, cells_of
from systems.defense.map.layouts import battle_map
from systems.defense.outlook import EnemyGroup, TowerStats, enemy_groups, tower_stats
from systems.defense.plans import battle_plan
from systems.defense.towers.armoury import form_of, tower_of
from systems.defense.towers.building import free_spots, placing_price, refund, upgrades_of
from systems.defense.waves.calling import early_bonus, has_more_waves
from systems.defense.waves.overtime import wave_at, with_extra


def layout(world: World, config: Config) -> tuple[str, ...]:
    """The lines of the battle's map."""
    return battle_map(world, config).layout


def spots(world: World, config: Config) -> list[Cell]:
    """The empty cells that can be built on, unless that would cut off a gate or an enemy."""
    return free_spots(world, config)


@dataclass(frozen=True, slots=True)
class Card:
    """A carried tower, which can be placed any number of times."""

    price: int
    """The price of the next copy."""
    stats: TowerStats


def cards(world: World, config: Config) -> list[Card]:
    """By slot."""
    towers = enumerate(world.single(Sortie).towers)
    return [Card(placing_price(world, config, n), tower_stats(config, each)) for n, each in towers]


@dataclass(frozen=True, slots=True)
class PlacedTower:
    cell: Cell
    slot: int
    level: int
    """Counted from 1."""
    stats: TowerStats
    """Its stats where it stands, which may be on lava."""
    upgraded: TowerStats | None
    """Its stats after an upgrade, with the upgrade's price. None at the last level."""
    refund: int
    upgrades: tuple[TowerStats, ...] = ()
    """By `UpgradeTower.fork`. The first is `upgraded`, and there are more only before a fork."""


def towers(world: World, config: Config) -> dict[int, PlacedTower]:
    """By id."""
    placed = {}
    for entity, tower in world.query(Tower):
        weapon, built = world.single(Armoury).weapons[tower.weapon], tower_of(world, tower)
        level, fork = form_of(config, tower)
        choices = range(len(upgrades_of(world, config, tower)))
        upgrades = tuple(tower_stats(config, built, level + 1, each) for each in choices)
        placed[entity] = PlacedTower(
            cell=(int(tower.x), int(tower.y)),
            slot=int(weapon.slot),
            level=level + 1,
            stats=tower_stats(config, built, level, fork),
            upgraded=next(iter(upgrades), None),
            refund=refund(world, config, tower),
            upgrades=upgrades,
        )
    return placed


@dataclass(frozen=True, slots=True)
class NextWave:
    enemies: tuple[EnemyGroup, ...]
    early_bonus: int
    """The energy that calling it now would give."""


def next_wave(world: World, config: Config) -> NextWave | None:
    """None once the last has been called."""
    if not has_more_waves(world):
        return None
    plan = battle_plan(world, config)
    wave = wave_at(config, plan, world.single(Waves).called)
    return NextWave(enemy_groups(plan, [wave]), early_bonus(world, config))


def enemy_kinds(world: World, config: Config) -> list[str]:
    """For each number that `Enemy.kind` can be, the row of the enemy table."""
    return list(config.defense_enemy)


@dataclass(frozen=True, slots=True)
class Terrain:
    steps_to_base: list[list[int]]
    """By y and then x, along the shortest way that is open; -1 where there is none."""
    heights: list[list[int]]
    """By y and then x."""
    lava: tuple[Cell, ...]
    coming_lava: tuple[Cell, ...]
    """Where the next eruption will fall, once that is announced."""
    barricades: tuple[Cell, ...]
    rubble: tuple[Cell, ...]
    barricade_price: int | None
    """None on a map without open ground."""
    barricade_refund: int | None


def terrain(world: World, config: Config) -> Terrain:
    ground, is_open = world.single(Ground), world.has(Obstacles)
    volcano = world.single(Volcano) if world.has(Volcano) else Volcano()
    return Terrain(
        steps_to_base=world.single(FlowField).distances.reshape(-1, ground.width).tolist(),
        heights=ground.heights.reshape(-1, ground.width).tolist(),
        lava=cells_of(world, volcano.lava),
        coming_lava=cells_of(world, volcano.coming),
        barricades=barricaded(world),
        rubble=cells_of(world, world.single(Obstacles).rubble if is_open else []),
        barricade_price=config.feature_rules.blocking.barricade_price if is_open else None,
        barricade_refund=barricade_refund(config) if is_open else None,
    )


@dataclass(frozen=True, slots=True)
class Stakes:
    grade: str
    pay: Pay
    """For a win with the base as it is; in overtime, for banking."""
    after_another_wave: Pay | None
    """Only in overtime."""


def stakes(world: World, config: Config) -> Stakes:
    if not world.has(Overtime):
        won = victory(world, config)
        return Stakes(won.grade, won.pay, None)
    won = with_extra(world, config)
    return Stakes(won.grade, won.pay, with_extra(world, config, more_waves=1).pay)


SIGHTS = (layout, spots, cards, towers, next_wave, enemy_kinds, terrain, stakes)
