"""Which maps a battle may be fought on, and the tiles of the one that it is fought on."""

from components.amounts import Cell
from components.defense.battle import Battle
from components.defense.terrain import GeneratedMap
from config.schemas import Config
from config.schemas.defense.battle import BattleRow
from config.schemas.defense.map import MapRow, Tile
from config.schemas.run.theme import Slopes
from ecs.world import World


def maps_of(config: Config, row: BattleRow, theme: str | None) -> tuple[str, ...]:
    """The maps that a battle may draw: the land's, or else its row's own, or else all of them."""
    return (maps_of_land(config, theme) if theme else ()) or row.maps or tuple(config.defense_map)


def maps_of_land(config: Config, theme: str) -> tuple[str, ...]:
    return tuple(name for name, row in config.defense_map.items() if row.theme == theme)


def slopes_of(config: Config, row: MapRow) -> Slopes | None:
    """The slopes of the land that a map belongs to."""
    return config.theme[row.theme].slopes if row.theme else None


def map_row(world: World, config: Config) -> MapRow:
    return config.defense_map[world.single(Battle).map_id]


def battle_map(world: World, config: Config) -> MapRow | GeneratedMap:
    """The generated map or the drawn map's row. Both have `layout` and `heights`."""
    return world.single(GeneratedMap) if world.has(GeneratedMap) else map_row(world, config)


def as_drawn(config: Config, row: MapRow, made: GeneratedMap) -> MapRow:
    """The row that would draw a generated map. Raises ValueError if a drawn map's check fails."""
    return row.changed(config, generate=None, layout=made.layout, heights=made.heights)


def tile_at(world: World, config: Config, cell: Cell) -> str:
    layout, (x, y) = battle_map(world, config).layout, cell
    return layout[y][x] if 0 <= y < len(layout) and 0 <= x < len(layout[y]) else Tile.BLOCKED
