"""The ways out for a player who is stuck: a hint, a new board, or dust on the fog."""

from dataclasses import dataclass

from components.amounts import Cell
from components.run.hero import Pack
from components.sweep.board import NO_NUMBER, Buried, Cells
from components.sweep.log import Segment
from config.schemas import Config
from config.schemas.sweep.board import ItemTarget
from ecs.game import Refusal, checked
from ecs.world import World
from systems.sweep.board.digging import true_number
from systems.sweep.board.flags import judge_flags
from systems.sweep.board.making import install_board
from systems.sweep.board.sight import around, fog_hides_numbers, forced_moves, mark_at
from systems.sweep.combat.costs import spend, why_not_spend
from systems.sweep.combat.rewards import take_one
from systems.sweep.combat.stats import stats_of


@dataclass(frozen=True, slots=True)
class AskHint:
    pass


@dataclass(frozen=True, slots=True)
class Refresh:
    pass


@dataclass(frozen=True, slots=True)
class UseAid:
    item: str
    cell: Cell


def why_not_hint(world: World, config: Config, command: AskHint) -> Refusal | None:
    """Only a fork's board can have no forced move."""
    if refusal := why_not_spend(world, stats_of(world, config).hint_cost):
        return refusal
    return None if any(forced_moves(world.single(Cells))) else Refusal("sweep.no_forced_move")


@checked(why_not_hint)
def ask_hint(world: World, config: Config, command: AskHint) -> None:
    spend(world, stats_of(world, config).hint_cost)
    world.single(Cells).flawless = False
    world.emit(next(forced_moves(world.single(Cells))))


def why_not_refresh(world: World, config: Config, command: Refresh) -> Refusal | None:
    lacking = stats_of(world, config).refresh_cost - world.single(Pack).banked_points
    return Refusal("sweep.few_banked", {"lacking": lacking}) if lacking > 0 else None


@checked(why_not_refresh)
def refresh(world: World, config: Config, command: Refresh) -> None:
    world.single(Pack).banked_points -= stats_of(world, config).refresh_cost
    judge_flags(world, config, Segment.ACTION)
    install_board(world, config)


def numbers_revealed(cells: Cells, config: Config, command: UseAid) -> list[Cell]:
    """The cells whose numbers it would show."""
    if not fog_hides_numbers(cells, config):
        return []
    area = around(cells, command.cell, config.aux_item[command.item].radius)
    return [(x, y) for x, y in area if cells.fog[y, x] and cells.numbers[y, x] == NO_NUMBER]


def why_not_aid(world: World, config: Config, command: UseAid) -> Refusal | None:
    cells = world.single(Cells)
    if command.item not in world.single(Pack).aids:
        return Refusal("sweep.no_item")
    anywhere = config.aux_item[command.item].target is ItemTarget.ANY_CELL
    if mark_at(cells, command.cell) is None or not (anywhere or cells.fog[command.cell[::-1]]):
        return Refusal("sweep.not_fog")
    return None if numbers_revealed(cells, config, command) else Refusal("sweep.nothing_hidden")


@checked(why_not_aid)
def use_aid(world: World, config: Config, command: UseAid) -> None:
    cells = world.single(Cells)
    take_one(world.single(Pack).aids, command.item)
    for x, y in numbers_revealed(cells, config, command):
        cells.numbers[y, x] = true_number(world.single(Buried), (x, y))
