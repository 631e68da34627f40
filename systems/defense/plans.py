"""The rows of the tables that a battle is being fought by."""

from components.defense.battle import Battle
from config.schemas import Config
from config.schemas.defense_battle import BattleRow
from config.schemas.defense_map import MapRow
from ecs.game import TICKS_PER_SECOND
from ecs.world import World


def battle_plan(world: World, config: Config) -> BattleRow:
    battle = world.single(Battle)
    return config.defense_battle.resolve(battle.level_index, battle.node_depth)


def battle_map(world: World, config: Config) -> MapRow:
    return config.defense_map[world.single(Battle).map_id]


def kind_numbers(config: Config) -> dict[str, int]:
    return {name: number for number, name in enumerate(config.defense_enemy)}


def whole_ticks(seconds: float) -> int:
    """The nearest number of ticks, but at least one for any time at all."""
    return max(round(seconds * TICKS_PER_SECOND), int(seconds > 0))
