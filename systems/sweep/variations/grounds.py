"""Where fog, lava and ice lie on the board in play, and how they are taken off it."""

from collections.abc import Iterable

from components.amounts import Cell
from components.sweep.board import NO_NUMBER, Buried, Cells, Mark, Tile
from config.schemas import Config
from config.schemas.sweep.board import Ground
from config.schemas.sweep.variation import VariationRow
from systems.sweep.board.opening import true_number
from systems.sweep.board.sight import Mask, fog_hides_numbers, has_mark

TILES = {Ground.LAVA: Tile.LAVA, Ground.ICE: Tile.ICE}
_GROUNDS: dict[int, Ground] = {
    Tile.LAVA: Ground.LAVA,
    Tile.ICE: Ground.ICE,
    Tile.CRACKED: Ground.ICE,
}


def ground_at(cells: Cells, cell: Cell) -> Ground | None:
    """Ice that has been cracked is still ice."""
    x, y = cell
    return _GROUNDS.get(cells.tiles.item(y, x), Ground.FOG if cells.fog[y, x] else None)


def variation_at(cells: Cells, config: Config, cell: Cell) -> VariationRow | None:
    ground = ground_at(cells, cell)
    return config.variation[cells.regions[ground]] if ground else None


def hindered(cells: Cells, config: Config, ground: Ground) -> Mask:
    """The cells where a ground is in the way: a number is hidden, or a dig would burn or crack."""
    if ground is Ground.FOG:
        is_hidden: Mask = (cells.fog == 1) & (cells.numbers == NO_NUMBER)
        return is_hidden & fog_hides_numbers(cells, config)
    is_covered: Mask = cells.tiles == TILES[ground].value
    return is_covered & has_mark(cells, Mark.CLOSED, Mark.SAFE, Mark.FLAG)


def uncover(cells: Cells, buried: Buried, ground: Ground, places: Iterable[Cell]) -> None:
    """Take a ground off some cells: show their numbers, cool them, or melt them."""
    for x, y in places:
        if ground is Ground.FOG:
            cells.numbers[y, x] = true_number(cells, buried, (x, y))
        else:
            cells.tiles[y, x] = Tile.PLAIN
