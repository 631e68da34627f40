"""The rows of the tables that a battle is being fought by."""

from components.amounts import Cell
from components.defense.battle import Battle, Energy
from components.run.inventory import Sortie
from config.schemas import Config
from config.schemas.defense.map import MapRow, Tile
from ecs.game import TICKS_PER_SECOND, Refusal
from ecs.world import World
from systems.battles import Plan, plan_for


def battle_plan(world: World, config: Config) -> Plan:
    battle = world.single(Battle)
    return plan_at(world, config, battle.level_index, battle.node_depth)


def plan_at(world: World, config: Config, level_index: int, node_depth: int) -> Plan:
    row = config.defense_battle.resolve(level_index, node_depth)
    return plan_for(world, config, row, world.single(Sortie).elite)


def battle_map(world: World, config: Config) -> MapRow:
    return config.defense_map[world.single(Battle).map_id]


def tile_at(world: World, config: Config, cell: Cell) -> str:
    layout, (x, y) = battle_map(world, config).layout, cell
    return layout[y][x] if 0 <= y < len(layout) and 0 <= x < len(layout[y]) else Tile.BLOCKED


def why_not_afford(world: World, price: int) -> Refusal | None:
    lacking = price - world.single(Energy).amount
    return Refusal("defense.no_energy", {"lacking": lacking}) if lacking > 0 else None


def kind_numbers(config: Config) -> dict[str, int]:
    return {name: number for number, name in enumerate(config.defense_enemy)}


def whole_ticks(seconds: float) -> int:
    """The nearest number of ticks, but at least one for any time at all."""
    return max(round(seconds * TICKS_PER_SECOND), int(seconds > 0))
