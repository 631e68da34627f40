"""How the bots read a board: which cell to dig or flag next, and where an aid would help."""

from itertools import takewhile
from typing import NamedTuple

from components.amounts import Cell
from components.run.hero import Pack
from components.sweep.board import Cells, Mark, Tile
from config.schemas import Config
from ecs.rng import Draws
from ecs.world import World
from systems.sweep.board.aids import UseAid, cells_aided
from systems.sweep.board.digging import Dig, burn_at
from systems.sweep.board.flags import Flag
from systems.sweep.board.sight import (
    around,
    cells_where,
    count_in,
    counting_any,
    deductions,
    forced_moves,
    has_mark,
    marked,
)
from systems.sweep.variations.grounds import ground_at

_SLIPS_PERCENT = 2
"""The share of the casual bot's moves that mistake a mine for a safe cell, or the reverse."""
_WORTH_AN_AID = 3
"""The fewest cells that an aid must help with for the expert to spend it."""
_TOLLS: dict[int, int] = {Tile.LAVA: 2, Tile.ICE: 1}
"""How much the expert dislikes digging in each ground. Plain cells count as 0."""


class Reading(NamedTuple):
    """What the expert could do on the board, whatever points are left."""

    flags: list[Flag]
    """A flag for each mine that is proved and has none yet."""
    dig: Dig | None
    """The best dig. It is a guess only on a fork's board."""
    aid: UseAid | None = None
    """An aid that is worth using before that dig."""
    burn: int = 0
    """The health that the dig costs."""


def read_closely(world: World, config: Config) -> Reading:
    cells = world.single(Cells)
    known = list(deductions(cells))
    mines = [d.cell for d in known if d.is_mine and cells.marks.item(d.cell[::-1]) == Mark.CLOSED]
    safe = [d.cell for d in known if not d.is_mine]
    choices = safe or [cell for cell in marked(cells, Mark.CLOSED) if cell not in mines]
    if not choices:
        return Reading([*map(Flag, mines)], None)
    closed, tiles = count_in(cells, has_mark(cells, Mark.CLOSED)), cells.tiles

    def worth(cell: Cell) -> tuple[int, int]:
        x, y = cell
        is_closed = cells.marks.item(y, x) == Mark.CLOSED
        return -_TOLLS.get(tiles.item(y, x), 0), closed.item(y, x) + is_closed

    best = max(choices, key=worth)
    aid, aided = _aid_for(world, config, best)
    aid = aid if aided >= _WORTH_AN_AID else None
    return Reading([*map(Flag, mines)], Dig(best), aid, burn_at(world, config, best))


def read_casually(world: World, config: Config, draws: Draws) -> Dig | Flag | UseAid | None:
    """One number at a time, with a slip now and then, and a guess when that is not enough.

    It uses an aid as soon as it would dig where one helps.
    """
    cells = world.single(Cells)
    if plain := list(takewhile(lambda move: len(move.clues) < 2, forced_moves(cells))):
        move, slips = draws.choice(plain), draws.integer(1, 100) <= _SLIPS_PERCENT
        if move.is_mine != slips and move.clues:
            return Flag(move.cell)
        cell = move.cell
    else:
        cell = draws.choice(marked(cells, Mark.SAFE) or _edge(cells) or [(0, 0)])
    return _aid_for(world, config, cell)[0] or Dig(cell)


def _aid_for(world: World, config: Config, cell: Cell) -> tuple[UseAid | None, int]:
    """The use of an aid that helps at this cell and at the most others, and at how many in all."""
    cells, ground = world.single(Cells), ground_at(world.single(Cells), cell)
    items = [config.aux_item[name] for name in world.single(Pack).aids] if ground else []
    uses = (
        UseAid(item.item_id, middle)
        for item in items
        if item.ground is ground
        for middle in around(cells, cell, item.radius)
        if ground_at(cells, middle) is ground
    )
    aided = ((use, cells_aided(cells, config, use)) for use in uses)
    counts = ((use, len(places)) for use, places in aided if cell in places)
    return max(counts, key=lambda each: each[1], default=(None, 0))


def _edge(cells: Cells) -> list[Cell]:
    """The closed cells that open ones count."""
    closed = has_mark(cells, Mark.CLOSED)
    beside = closed & counting_any(cells, has_mark(cells, Mark.OPEN))
    return cells_where(beside) or cells_where(closed)
