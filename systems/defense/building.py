"""Placing, upgrading, selling and instructing towers.

Each `why_not` is the whole check of its command, so a window or a bot can ask without trying.
"""

from dataclasses import dataclass

import numpy as np

from components.defense.battle import Energy
from components.defense.towers import Armoury, Targeting, Tower, Weapon
from config.schemas import Config
from config.schemas.defense_map import Tile
from ecs.game import Refusal
from ecs.pool import NOBODY
from ecs.world import World
from systems.defense.events import Built, Sold
from systems.defense.plans import battle_map
from systems.defense.wounds import damage_by_source

Cell = tuple[int, int]

_NO_TOWER = Refusal("defense.no_tower")


@dataclass(frozen=True, slots=True)
class PlaceTower:
    slot: int
    cell: Cell


@dataclass(frozen=True, slots=True)
class UpgradeTower:
    tower: int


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
    return armoury.weapons[slot * armoury.levels]


def next_weapon(world: World, tower: Tower) -> Weapon | None:
    """What an upgrade would give, unless the tower is at its last level."""
    armoury = world.single(Armoury)
    return armoury.weapons[tower.weapon + 1] if (tower.weapon + 1) % armoury.levels else None


def tower_at(world: World, cell: Cell) -> int:
    towers = world.pool(Tower)
    there = towers["id"][(towers["x"] == cell[0] + 0.5) & (towers["y"] == cell[1] + 0.5)]
    return int(there[0]) if len(there) else NOBODY


def placing_price(world: World, config: Config, slot: int) -> int:
    slots = world.pool(Tower)["weapon"] // world.single(Armoury).levels
    percent = 100 + config.defense_rules.copy_price_percent * int(np.count_nonzero(slots == slot))
    return int(first_weapon(world, slot).price) * percent // 100


def refund(config: Config, tower: Tower) -> int:
    return tower.spent * config.defense_rules.refund_percent // 100


def why_not_afford(world: World, price: int) -> Refusal | None:
    lacking = price - world.single(Energy).amount
    return Refusal("defense.no_energy", {"lacking": lacking}) if lacking > 0 else None


def why_not_place(world: World, config: Config, command: PlaceTower) -> Refusal | None:
    armoury, layout, (x, y) = world.single(Armoury), battle_map(world, config).layout, command.cell
    if not 0 <= command.slot < len(armoury.weapons) // armoury.levels:
        return Refusal("defense.empty_slot")
    if not (0 <= y < len(layout) and 0 <= x < len(layout[y]) and layout[y][x] == Tile.SPOT):
        return Refusal("defense.not_a_spot")
    if tower_at(world, command.cell) != NOBODY:
        return Refusal("defense.spot_taken")
    return why_not_afford(world, placing_price(world, config, command.slot))


def why_not_upgrade(world: World, command: UpgradeTower) -> Refusal | None:
    if (tower := world.find(command.tower, Tower)) is None:
        return _NO_TOWER
    if (better := next_weapon(world, tower)) is None:
        return Refusal("defense.last_level")
    return why_not_afford(world, int(better.price))


def place_tower(world: World, config: Config, command: PlaceTower) -> Refusal | None:
    if refusal := why_not_place(world, config, command):
        return refusal
    price = placing_price(world, config, command.slot)
    x, y = command.cell[0] + 0.5, command.cell[1] + 0.5
    world.single(Energy).amount -= price
    world.spawn(Tower(x=x, y=y, weapon=command.slot * world.single(Armoury).levels, spent=price))
    world.emit(Built(x, y))
    return None


def upgrade_tower(world: World, config: Config, command: UpgradeTower) -> Refusal | None:
    if refusal := why_not_upgrade(world, command):
        return refusal
    tower = world.get(command.tower, Tower)
    tower.weapon += 1
    price = int(world.single(Armoury).weapons[tower.weapon].price)
    world.single(Energy).amount -= price
    tower.spent += price
    world.emit(Built(tower.x, tower.y))
    return None


def sell_tower(world: World, config: Config, command: SellTower) -> Refusal | None:
    if (tower := world.find(command.tower, Tower)) is None:
        return _NO_TOWER
    world.single(Energy).amount += refund(config, tower)
    world.emit(Sold(tower.x, tower.y, tower.weapon, damage_by_source(tower)))
    world.despawn(command.tower)
    return None


def set_targeting(world: World, config: Config, command: SetTargeting) -> Refusal | None:
    if (tower := world.find(command.tower, Tower)) is None:
        return _NO_TOWER
    if tower.targeting != command.targeting:
        tower.target = NOBODY
    tower.targeting, tower.locked = command.targeting, command.locked
    return None
