"""The ways out for a player who is stuck: a hint, a new board, or an item against the ground."""

from dataclasses import dataclass

from components.amounts import Cell
from components.run.hero import Pack
from components.sweep.board import Buried, Cells, Mark
from components.sweep.log import Segment
from config.schemas import Config
from config.schemas.sweep.aids import ItemTarget
from config.schemas.sweep.board import Ground
from ecs.game import Refusal, checked
from ecs.world import World
from systems.sweep.board.flags import judge_flags
from systems.sweep.board.making import install_board
from systems.sweep.board.opening import open_cells
from systems.sweep.board.sight import around, counted, forced_moves, mark_at
from systems.sweep.combat.costs import spend, why_not_spend
from systems.sweep.combat.rewards import take_one
from systems.sweep.combat.stats import stats_of
from systems.sweep.events import CellsChanged
from systems.sweep.variations.grounds import ground_at, hindered, uncover

_NOTHING = {
    Ground.FOG: "sweep.nothing_hidden",
    Ground.LAVA: "sweep.nothing_to_cool",
    Ground.ICE: "sweep.nothing_to_melt",
}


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
    """Only a fork's board can lack a forced move, since every other is proved to need no guess."""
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


def cells_aided(cells: Cells, config: Config, command: UseAid) -> list[Cell]:
    """The cells whose numbers the aid would show, or that it would cool or melt."""
    item = config.aux_item[command.item]
    covered = hindered(cells, config, item.ground)
    return [(x, y) for x, y in around(cells, command.cell, item.radius) if covered[y, x]]


def why_not_aid(world: World, config: Config, command: UseAid) -> Refusal | None:
    cells = world.single(Cells)
    if command.item not in world.single(Pack).aids:
        return Refusal("sweep.no_item")
    item, is_on_board = config.aux_item[command.item], mark_at(cells, command.cell) is not None
    anywhere = item.target is ItemTarget.ANY_CELL
    if not (is_on_board and (anywhere or ground_at(cells, command.cell) is item.ground)):
        return Refusal(f"sweep.not_{item.ground}")
    return None if cells_aided(cells, config, command) else Refusal(_NOTHING[item.ground])


@checked(why_not_aid)
def use_aid(world: World, config: Config, command: UseAid) -> None:
    cells, item = world.single(Cells), config.aux_item[command.item]
    take_one(world.single(Pack).aids, command.item)
    aided = cells_aided(cells, config, command)
    uncover(cells, world.single(Buried), item.ground, aided)
    world.emit(CellsChanged(tuple(aided)))
    if item.opens:
        open_cells(world, config, [cell for cell in aided if is_plainly_safe(cells, cell)])


def is_plainly_safe(cells: Cells, cell: Cell) -> bool:
    """Whether a closed cell is marked safe, or is counted by an open 0."""
    mark = mark_at(cells, cell)
    by_blank = any(cells.numbers[y, x] == 0 for x, y in counted(cells, cell))
    return mark is Mark.SAFE or (mark is Mark.CLOSED and by_blank)
