"""Open ground, where whatever is built stands in the enemies' way."""

from dataclasses import dataclass

from components.amounts import Cell
from components.defense.battle import Energy
from components.defense.enemies import Enemy
from components.defense.terrain import NO_WAY, FlowField, Ground, Obstacles
from config.schemas import Config
from config.schemas.defense.map import Tile
from ecs.game import Refusal, checked, only_if
from ecs.records import Records
from ecs.system import due_when
from ecs.world import World
from systems.defense.energy import why_not_afford
from systems.defense.events import Built
from systems.defense.map.layouts import tile_at
from systems.defense.map.paths import blocked_cells, field_with


@dataclass(frozen=True, slots=True)
class PlaceBarricade:
    cell: Cell


@dataclass(frozen=True, slots=True)
class SellBarricade:
    cell: Cell


def number_of(world: World, cell: Cell) -> int:
    return cell[1] * world.single(Ground).width + cell[0]


def cells_of(world: World, numbers: list[int]) -> tuple[Cell, ...]:
    width = world.single(Ground).width
    return tuple((number % width, number // width) for number in numbers)


def barricaded(world: World) -> tuple[Cell, ...]:
    return cells_of(world, world.single(Obstacles).barricades) if world.has(Obstacles) else ()


def is_open_ground(world: World, config: Config, cell: Cell) -> bool:
    return world.has(Obstacles) and tile_at(world, config, cell) == Tile.GROUND


def has_barricade(world: World, config: Config, cell: Cell) -> bool:
    is_open = is_open_ground(world, config, cell)
    return is_open and number_of(world, cell) in world.single(Obstacles).barricades


def why_not_block(world: World, cell: Cell) -> Refusal | None:
    """Why a cell of open ground cannot be built on. Rubble always can, since no way changes."""
    number, enemies = number_of(world, cell), world.pool(Enemy)
    if number in world.single(Obstacles).rubble:
        return None
    if number in blocked_cells(world):
        return Refusal("defense.spot_taken")
    left = enemies["cell"] - enemies["dy"] * world.single(Ground).width - enemies["dx"]
    if number in enemies["cell"] or number in left:
        return Refusal("defense.enemy_there")
    field = field_with(world, number)
    if NO_WAY in field.distances[field.gates]:
        return Refusal("defense.seals_gate")
    return Refusal("defense.seals_enemy") if NO_WAY in field.distances[enemies["cell"]] else None


def block(world: World, cell: Cell) -> None:
    """Clear the rubble from a cell that has just been built on."""
    obstacles = world.single(Obstacles)
    obstacles.rubble = [each for each in obstacles.rubble if each != number_of(world, cell)]


def unblock(world: World, cell: Cell) -> None:
    """Leave rubble on a cell where something was sold, if any enemy is on the field."""
    if len(world.pool(Enemy)):
        world.single(Obstacles).rubble.append(number_of(world, cell))


def _is_left_alone(field: FlowField, enemies: Records[Enemy]) -> bool:
    return field.has_rubble and not len(enemies)


@only_if(lambda world, config: world.has(Obstacles))
@due_when(_is_left_alone)
def clear_rubble(world: World, config: Config) -> None:
    world.single(Obstacles).rubble = []


def barricade_refund(config: Config) -> int:
    price = config.feature_rules.blocking.barricade_price
    return price * config.defense_rules.refund_percent // 100


def why_not_barricade(world: World, config: Config, command: PlaceBarricade) -> Refusal | None:
    if not is_open_ground(world, config, command.cell):
        return Refusal("defense.not_open", lasting=True)
    price = config.feature_rules.blocking.barricade_price
    return why_not_block(world, command.cell) or why_not_afford(world, price)


@checked(why_not_barricade)
def place_barricade(world: World, config: Config, command: PlaceBarricade) -> None:
    world.single(Energy).amount -= config.feature_rules.blocking.barricade_price
    world.single(Obstacles).barricades.append(number_of(world, command.cell))
    block(world, command.cell)
    world.emit(Built(command.cell[0] + 0.5, command.cell[1] + 0.5))


def why_not_sell_barricade(world: World, config: Config, command: SellBarricade) -> Refusal | None:
    return (
        None
        if has_barricade(world, config, command.cell)
        else Refusal("defense.no_barricade", lasting=True)
    )


@checked(why_not_sell_barricade)
def sell_barricade(world: World, config: Config, command: SellBarricade) -> None:
    world.single(Energy).amount += barricade_refund(config)
    world.single(Obstacles).barricades.remove(number_of(world, command.cell))
    unblock(world, command.cell)
