"""The rows of the tables that a battle is being fought by."""

from typing import NamedTuple

from components.defense.battle import Battle
from components.run.inventory import Loadout, Part, TowerDesign
from config.schemas import Config
from config.schemas.defense_battle import BattleRow
from config.schemas.defense_map import MapRow
from config.schemas.defense_tower import BaseRow, BearingRow, MuzzleRow
from ecs.game import TICKS_PER_SECOND
from ecs.world import World


class Assembly(NamedTuple):
    display_name: str
    muzzle: MuzzleRow
    bearing: BearingRow
    base: BaseRow


def battle_plan(world: World, config: Config) -> BattleRow:
    battle = world.single(Battle)
    return config.defense_battle.resolve(battle.level_index, battle.node_depth)


def battle_map(world: World, config: Config) -> MapRow:
    return config.defense_map[world.single(Battle).map_id]


def carried_towers(world: World, config: Config) -> list[Assembly]:
    """By slot."""
    designs = (world.get(entity, TowerDesign) for entity in world.single(Loadout).designs)
    return [
        Assembly(
            config.defense_tower[design.name].display_name,
            config.defense_muzzle[world.get(design.muzzle, Part).kind],
            config.defense_bearing[world.get(design.bearing, Part).kind],
            config.defense_base[world.get(design.base, Part).kind],
        )
        for design in designs
    ]


def kind_numbers(config: Config) -> dict[str, int]:
    return {name: number for number, name in enumerate(config.defense_enemy)}


def whole_ticks(seconds: float) -> int:
    """The nearest number of ticks, but at least one for any time at all."""
    return max(round(seconds * TICKS_PER_SECOND), int(seconds > 0))
