"""Digging one cell, or all around a number."""

from dataclasses import dataclass

from components.amounts import Cell
from components.sweep.board import NO_NUMBER, Buried, Cells, Mark, Tile
from components.sweep.fight import HERO
from components.sweep.log import Deed, Segment, Source
from config.schemas import Config
from ecs.game import Refusal, checked
from ecs.world import World
from systems.sweep.abilities.events import CellDug, IceCracked
from systems.sweep.board.opening import open_cells
from systems.sweep.board.sight import DIGGABLE, counted, mark_at
from systems.sweep.combat.costs import make_mistake, spend, why_not_spend
from systems.sweep.combat.fighters import body
from systems.sweep.combat.harm import hurt
from systems.sweep.combat.holders import happen
from systems.sweep.combat.stats import stats_of
from systems.sweep.events import Cracked, Dug
from systems.sweep.variations.grounds import ground_at, variation_at

_BY_HAND = Segment.ACTION, None
_AS_MINES = (Mark.FLAG, Mark.LOCKED, Mark.EXPOSED)


@dataclass(frozen=True, slots=True)
class Dig:
    cell: Cell


@dataclass(frozen=True, slots=True)
class Chord:
    """Dig every closed cell that a number counts, once it has as many flags as it shows."""

    cell: Cell


def why_not_dig(world: World, config: Config, command: Dig) -> Refusal | None:
    mark = mark_at(world.single(Cells), command.cell)
    if mark not in DIGGABLE:
        return Refusal("sweep.flagged" if mark is Mark.FLAG else "sweep.not_closed")
    return why_not_spend(world, stats_of(world, config).dig_cost)


@checked(why_not_dig)
def dig(world: World, config: Config, command: Dig) -> None:
    spend(world, stats_of(world, config).dig_cost)
    _strike(world, config, command.cell)


def chord_cells(cells: Cells, cell: Cell) -> list[Cell]:
    return [each for each in counted(cells, cell) if mark_at(cells, each) in DIGGABLE]


def why_not_chord(world: World, config: Config, command: Chord) -> Refusal | None:
    cells, (x, y) = world.single(Cells), command.cell
    if mark_at(cells, command.cell) is not Mark.OPEN or cells.numbers[y, x] == NO_NUMBER:
        return Refusal("sweep.no_number")
    if not (closed := chord_cells(cells, command.cell)):
        return Refusal("sweep.nothing_around")
    flags = sum(mark_at(cells, each) in _AS_MINES for each in counted(cells, command.cell))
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
            _strike(world, config, cell)


def burn_at(world: World, config: Config, cell: Cell) -> int:
    """The health that a dig there would cost. Lava never takes the hero's last point."""
    variation = variation_at(world.single(Cells), config, cell)
    return max(min(variation.burn, body(world, HERO).hp - 1), 0) if variation else 0


def _strike(world: World, config: Config, cell: Cell) -> None:
    """Dig one cell, whose cost has been paid: crack its ice, set off its mine, or open it."""
    cells, (x, y) = world.single(Cells), cell
    if cells.tiles[y, x] == Tile.ICE:
        cells.tiles[y, x] = Tile.CRACKED
        world.emit(Cracked(cell))
        happen(world, config, IceCracked, _BY_HAND)
        return
    world.emit(Dug(cell))
    ground, variation = ground_at(cells, cell), variation_at(cells, config, cell)
    if variation and (burn := burn_at(world, config, cell)):
        hurt(world, config, _BY_HAND, Deed.HURT, HERO, burn, name=variation.display_name)
    if world.single(Buried).mines[y, x]:
        cells.marks[y, x], cells.tiles[y, x] = Mark.EXPOSED, Tile.PLAIN
        make_mistake(world, config, (Segment.ACTION, Source.MINE_HIT), Deed.MINE)
        return
    opened = open_cells(world, config, [cell], variation.charge_percent if variation else 100)
    shown = cells.numbers.item(y, x)
    happen(world, config, CellDug, _BY_HAND, opened=len(opened), number=shown, ground=ground)
