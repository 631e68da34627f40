"""Digging one cell, or all around a number."""

from dataclasses import dataclass

from components.amounts import Cell
from components.sweep.board import NO_NUMBER, NO_REWARD, Buried, Cells, Mark
from components.sweep.log import Deed, Segment, Source
from config.schemas import Config
from ecs.game import Refusal, checked
from ecs.world import World
from systems.sweep.abilities.events import CellDug
from systems.sweep.board.sight import around, fog_hides_numbers, mark_at
from systems.sweep.combat.charges import charge_cells
from systems.sweep.combat.costs import make_mistake, spend, why_not_spend
from systems.sweep.combat.holders import happen
from systems.sweep.combat.rewards import grant_reward
from systems.sweep.combat.stats import stats_of
from systems.sweep.events import Dug, RewardFound

DIGGABLE = (Mark.CLOSED, Mark.SAFE)
_AS_MINES = (Mark.FLAG, Mark.LOCKED, Mark.EXPOSED)


@dataclass(frozen=True, slots=True)
class Dig:
    cell: Cell


@dataclass(frozen=True, slots=True)
class Chord:
    cell: Cell


def why_not_dig(world: World, config: Config, command: Dig) -> Refusal | None:
    mark = mark_at(world.single(Cells), command.cell)
    if mark not in DIGGABLE:
        return Refusal("sweep.flagged" if mark is Mark.FLAG else "sweep.not_closed")
    return why_not_spend(world, stats_of(world, config).dig_cost)


@checked(why_not_dig)
def dig(world: World, config: Config, command: Dig) -> None:
    spend(world, stats_of(world, config).dig_cost)
    _uncover(world, config, command.cell)


def chord_cells(cells: Cells, cell: Cell) -> list[Cell]:
    return [each for each in around(cells, cell) if mark_at(cells, each) in DIGGABLE]


def why_not_chord(world: World, config: Config, command: Chord) -> Refusal | None:
    cells, (x, y) = world.single(Cells), command.cell
    if mark_at(cells, command.cell) is not Mark.OPEN or cells.numbers[y, x] == NO_NUMBER:
        return Refusal("sweep.no_number")
    if not (closed := chord_cells(cells, command.cell)):
        return Refusal("sweep.nothing_around")
    flags = sum(mark_at(cells, each) in _AS_MINES for each in around(cells, command.cell))
    if flags != cells.numbers[y, x]:
        return Refusal("sweep.flags_differ", {"number": int(cells.numbers[y, x]), "flags": flags})
    return why_not_spend(world, len(closed) * stats_of(world, config).dig_cost)


@checked(why_not_chord)
def chord(world: World, config: Config, command: Chord) -> None:
    cells = world.single(Cells)
    closed = chord_cells(cells, command.cell)
    spend(world, len(closed) * stats_of(world, config).dig_cost)
    for cell in closed:
        if mark_at(cells, cell) in DIGGABLE:  # or an earlier one's cascade has opened it
            _uncover(world, config, cell)


def true_number(buried: Buried, cell: Cell) -> int:
    x, y = cell
    return int(buried.mines[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2].sum())


def _uncover(world: World, config: Config, cell: Cell) -> None:
    """A cascade goes round flags, even wrong ones: only a verdict removes one."""
    cells, buried = world.single(Cells), world.single(Buried)
    world.emit(Dug(cell))
    if buried.mines[cell[1], cell[0]]:
        cells.marks[cell[1], cell[0]] = Mark.EXPOSED
        make_mistake(world, config, (Segment.ACTION, Source.MINE_HIT), Deed.MINE)
        return
    hides = fog_hides_numbers(cells, config)
    opened, cells.marks[cell[1], cell[0]] = [cell], Mark.OPEN
    for x, y in opened:
        number = true_number(buried, (x, y))
        if not (hides and cells.fog[y, x]):
            cells.numbers[y, x] = number
        for a, b in [] if number else chord_cells(cells, (x, y)):
            cells.marks[b, a] = Mark.OPEN
            opened.append((a, b))
    cells.dug += len(opened)
    charge_cells(world, config, len(opened))
    for x, y in opened:
        if buried.rewards[y, x] != NO_REWARD:
            world.emit(RewardFound((x, y), reward := buried.names[buried.rewards[y, x]]))
            cells.found.append(reward)
            grant_reward(world, config, config.reward[reward])
    shown = int(cells.numbers[cell[1], cell[0]])
    happen(world, config, CellDug, (Segment.ACTION, None), opened=len(opened), number=shown)
