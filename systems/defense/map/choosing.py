"""The draw of a battle's map."""

from components.defense.terrain import GeneratedMap
from components.run.progress import Run
from config.schemas import Config
from config.schemas.defense.battle import BattleRow
from config.schemas.run.features import Feature
from ecs.rng import Draws
from ecs.world import ROOT, World
from systems.defense.map.generation.maps import generate_map
from systems.defense.map.layouts import maps_of
from systems.setting import is_on, theme_of


def choose_map(world: World, config: Config, battle: BattleRow, draws: Draws) -> str:
    """Draw a map and return its name. For a recipe, the map is also made and put in the world."""
    rows = [config.defense_map[name] for name in maps_of(config, battle, world.single(Run).theme)]
    row = draws.weighted(rows, [each.weight for each in rows])
    if row.generate:
        land, may_be_open = theme_of(world, config), is_on(world, config, Feature.BLOCKING)
        world.put(generate_map(row.generate, draws, may_be_open, land.slopes if land else None).map)
    elif world.has(GeneratedMap):  # left from before a reload
        world.remove(ROOT, GeneratedMap)
    return row.map_id
