"""How the bots read a board: which cell to dig or flag next, and where an aid would help."""

from itertools import takewhile
from typing import NamedTuple

from components.amounts import Cell
from components.run.hero import Pack
from components.sweep.board import Cells, Mark
from config.schemas import Config
from ecs.rng import Draws
from ecs.world import World
from systems.sweep.board import aids, sight
from systems.sweep.board.aids import UseAid
from systems.sweep.board.digging import Dig
from systems.sweep.board.flags import Flag
from systems.sweep.board.sight import deductions, forced_moves, mark_at, marked

_SLIPS_PERCENT = 2
"""Of the casual player's moves, those that mistake a mine for a safe cell, or the reverse."""


class Reading(NamedTuple):
    """What the expert could do on the board, whatever points are left."""

    flags: list[Flag]
    """For each mine that is proved and has no flag."""
    dig: Dig | None
    """The best. Only on a fork's board is it a guess."""


def read_closely(world: World, config: Config) -> Reading:
    cells = world.single(Cells)
    known = list(deductions(cells))
    mines = [d.cell for d in known if d.is_mine and mark_at(cells, d.cell) is Mark.CLOSED]
    safe = [d.cell for d in known if not d.is_mine]
    choices = safe or [cell for cell in marked(cells, Mark.CLOSED) if cell not in mines]
    dig = Dig(max(choices, key=lambda cell: _closed_around(cells, cell))) if choices else None
    return Reading([*map(Flag, mines)], dig)


def read_casually(world: World, config: Config, draws: Draws) -> Dig | Flag | UseAid | None:
    """One number at a time, with a slip now and then, and a guess when that is not enough."""
    cells = world.single(Cells)
    plain = list(takewhile(lambda move: len(move.clues) < 2, forced_moves(cells)))
    if plain:
        move, slips = draws.choice(plain), draws.integer(1, 100) <= _SLIPS_PERCENT
        return Flag(move.cell) if move.is_mine != slips and move.clues else Dig(move.cell)
    if dust := _dusting(world, config):
        return dust
    return Dig(draws.choice(marked(cells, Mark.SAFE) or _edge(cells) or [(0, 0)]))


def _dusting(world: World, config: Config) -> UseAid | None:
    cells = world.single(Cells)
    safe = marked(cells, Mark.SAFE)
    uses = [UseAid(item, cell) for item in world.single(Pack).aids for cell in safe]
    usable = [use for use in uses if not aids.why_not_aid(world, config, use)]
    return max(usable, key=lambda use: len(aids.numbers_revealed(cells, config, use)), default=None)


def _closed_around(cells: Cells, cell: Cell) -> int:
    x, y = cell
    lines = cells.marks[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2].tolist()
    return sum(line.count(Mark.CLOSED) for line in lines)


def _edge(cells: Cells) -> list[Cell]:
    """The closed cells beside open ones."""
    closed, opened = marked(cells, Mark.CLOSED), set(marked(cells, Mark.OPEN))
    beside = [c for c in closed if not opened.isdisjoint(sight.around(cells, c))]
    return beside or closed
