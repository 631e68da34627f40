"""Every command that a battle might accept now. The handlers' checks have the last word."""

from collections.abc import Iterator
from itertools import product, starmap

from components.defense.terrain import Obstacles
from components.defense.towers import Armoury, Targeting, Tower
from components.run.inventory import Satchel
from config.schemas import Config
from config.schemas.run.parts import MOST_FORKS
from ecs.world import World
from systems.defense.energy import why_not_afford
from systems.defense.items import UseBattleItem
from systems.defense.map.blocking import PlaceBarricade, SellBarricade, barricaded
from systems.defense.towers import building
from systems.defense.towers.activating import ActivateTower
from systems.defense.towers.building import PlaceTower, SellTower, SetTargeting, UpgradeTower
from systems.defense.waves.calling import CallWave, SetAutoStart
from systems.defense.waves.overtime import Bank


def candidates(world: World, config: Config) -> Iterator[object]:
    yield from (CallWave(), Bank(), SetAutoStart(True), SetAutoStart(False))
    yield from _building(world, config)
    towers = world.pool(Tower)["id"].tolist()
    yield from starmap(UpgradeTower, product(towers, range(MOST_FORKS)))
    yield from map(SellTower, towers)
    yield from map(ActivateTower, towers)
    yield from starmap(SetTargeting, product(towers, Targeting, (False, True)))
    yield from map(SellBarricade, barricaded(world))
    yield from map(UseBattleItem, range(len(world.single(Satchel).items)))


def _building(world: World, config: Config) -> Iterator[object]:
    """The commands that build.

    Those that cost too much are left out here, to spare a check a cell.
    """
    spots = building.free_spots(world, config)
    for slot in range(world.single(Armoury).slots):
        if not why_not_afford(world, building.placing_price(world, config, slot)):
            yield from (PlaceTower(slot, cell) for cell in spots)
    price = config.feature_rules.blocking.barricade_price
    if world.has(Obstacles) and not why_not_afford(world, price):
        yield from map(PlaceBarricade, spots)
