"""Placing, upgrading, selling and instructing towers."""

from dataclasses import dataclass

from components.amounts import Cell
from components.defense.abilities import NONE, Status
from components.defense.battle import Energy
from components.defense.skills import Book
from components.defense.terrain import Obstacles
from components.defense.towers import Armoury, Targeting, Tower, Weapon
from config.schemas import Config
from config.schemas.defense.map import BUILDABLE, Tile
from config.schemas.run.stats import Stat
from ecs.game import Refusal, checked
from ecs.kernel import routine
from ecs.pool import NOBODY
from ecs.world import World
from systems.defense.enemies.modifiers import BOUND
from systems.defense.energy import why_not_afford
from systems.defense.events import Built, Sold
from systems.defense.map.blocking import barricaded, block, is_open_ground, unblock, why_not_block
from systems.defense.map.ground import weapon_at
from systems.defense.map.layouts import battle_map, tile_at
from systems.defense.towers.armoury import form_of, tower_of
from systems.defense.towers.stats import Stats, forks_at, levels_of, stats_of
from systems.holdings import stat

_NO_TOWER = Refusal("defense.no_tower", lasting=True)


@dataclass(frozen=True, slots=True)
class PlaceTower:
    slot: int
    cell: Cell


@dataclass(frozen=True, slots=True)
class UpgradeTower:
    tower: int
    fork: int = 0
    """For the last upgrade, an index into the `forks` of the tower's muzzle."""


@dataclass(frozen=True, slots=True)
class SellTower:
    tower: int


@dataclass(frozen=True, slots=True)
class SetTargeting:
    tower: int
    targeting: Targeting
    locked: bool = False


def first_weapon(world: World, slot: int) -> Weapon:
    armoury = world.single(Armoury)
    return armoury.weapons[slot * armoury.forms]


def upgrades_of(world: World, config: Config, tower: Tower) -> list[Stats]:
    """The stats that each choice of `UpgradeTower.fork` would give.

    It is empty at the last level.
    """
    built, level = tower_of(world, tower), form_of(config, tower).level + 1
    if level == len(levels_of(config)):
        return []
    forks = forks_at(config, config.defense_muzzle[built.muzzle.kind], level)
    return [stats_of(config, built, level, fork) for fork in range(len(forks) or 1)]


def tower_at(world: World, cell: Cell) -> int:
    towers = world.pool(Tower)
    there = towers["id"][(towers["x"] == cell[0] + 0.5) & (towers["y"] == cell[1] + 0.5)]
    return int(there[0]) if len(there) else NOBODY


def free_spots(world: World, config: Config) -> list[Cell]:
    """The cells that can be built on and are empty. On open ground, one may still be refused."""
    tiles = BUILDABLE if world.has(Obstacles) else (Tile.SPOT,)
    towers = world.pool(Tower)
    taken = {(int(x), int(y)) for x, y in zip(towers["x"], towers["y"], strict=True)}
    taken.update(barricaded(world))
    lines = enumerate(battle_map(world, config).layout)
    cells = ((x, y) for y, line in lines for x, tile in enumerate(line) if tile in tiles)
    return [cell for cell in cells if cell not in taken]


def copy_percent(world: World, config: Config) -> int:
    """The percent that each copy already on the map adds to a tower's price."""
    return stat(world, config, Stat.COPY_PRICE, config.defense_rules.copy_price_percent)


def placing_price(world: World, config: Config, slot: int) -> int:
    armoury, percent = world.single(Armoury), copy_percent(world, config)
    copies = armoury.weapons["slot"][world.pool(Tower)["weapon"]].tolist().count(slot)
    return copy_price(int(armoury.weapons["price"][slot * armoury.forms]), percent, copies)


@routine
def copy_price(first_price: int, percent_a_copy: int, copies_standing: int) -> int:
    return first_price * (100 + percent_a_copy * copies_standing) // 100


def refund_percent(world: World, config: Config) -> int:
    """The percent of the energy spent on a tower that selling it returns, up to 100."""
    return min(stat(world, config, Stat.REFUND, config.defense_rules.refund_percent), 100)


def refund(world: World, config: Config, tower: Tower) -> int:
    return tower.spent * refund_percent(world, config) // 100


def why_not_place(world: World, config: Config, command: PlaceTower) -> Refusal | None:
    if not 0 <= command.slot < world.single(Armoury).slots:
        return Refusal("defense.empty_slot", lasting=True)
    if is_open_ground(world, config, command.cell):
        if refusal := why_not_block(world, command.cell):
            return refusal
    elif tile_at(world, config, command.cell) != Tile.SPOT:
        return Refusal("defense.not_a_spot", lasting=True)
    if tower_at(world, command.cell) != NOBODY:
        return Refusal("defense.spot_taken")
    return why_not_afford(world, placing_price(world, config, command.slot))


def why_not_upgrade(world: World, config: Config, command: UpgradeTower) -> Refusal | None:
    if (tower := world.find(command.tower, Tower)) is None:
        return _NO_TOWER
    if not (upgrades := upgrades_of(world, config, tower)):
        return Refusal("defense.last_level")
    if not 0 <= command.fork < len(upgrades):
        return Refusal("defense.no_fork")
    return why_not_afford(world, upgrades[command.fork].price)


@checked(why_not_place)
def place_tower(world: World, config: Config, command: PlaceTower) -> None:
    price = placing_price(world, config, command.slot)
    x, y = command.cell[0] + 0.5, command.cell[1] + 0.5
    world.single(Energy).amount -= price
    weapon = weapon_at(world, command.slot * world.single(Armoury).forms, x, y)
    world.spawn(Tower(x=x, y=y, weapon=weapon, spent=price))
    if is_open_ground(world, config, command.cell):
        block(world, command.cell)
    world.emit(Built(x, y))


@checked(why_not_upgrade)
def upgrade_tower(world: World, config: Config, command: UpgradeTower) -> None:
    tower = world.get(command.tower, Tower)
    tower.weapon += 1 + command.fork
    price = int(world.single(Armoury).weapons["price"][tower.weapon])
    world.single(Energy).amount -= price
    tower.spent += price
    world.emit(Built(tower.x, tower.y))


def why_not_find(world: World, config: Config, command: SellTower | SetTargeting) -> Refusal | None:
    return _NO_TOWER if world.find(command.tower, Tower) is None else None


def why_not_sell(world: World, config: Config, command: SellTower) -> Refusal | None:
    doses, kinds = world.pool(Status), world.single(Book).kinds
    held = doses[(doses["holder"] == command.tower) & (doses["status"] != NONE)]
    for dose in held:
        kind = kinds[dose.status]
        if kind.flag_set & BOUND and dose.ticks > kind.immune_ticks and not dose.gone:
            return Refusal("defense.bound")
    return why_not_find(world, config, command)


@checked(why_not_sell)
def sell_tower(world: World, config: Config, command: SellTower) -> None:
    tower = world.get(command.tower, Tower)
    world.single(Energy).amount += refund(world, config, tower)
    world.emit(Sold(tower.x, tower.y))
    cell = int(tower.x), int(tower.y)
    world.despawn(command.tower)
    if is_open_ground(world, config, cell):
        unblock(world, cell)


@checked(why_not_find)
def set_targeting(world: World, config: Config, command: SetTargeting) -> None:
    tower = world.get(command.tower, Tower)
    if tower.targeting != command.targeting:
        tower.target = NOBODY
    tower.targeting, tower.locked = command.targeting, command.locked
