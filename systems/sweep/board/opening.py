"""Opening safe cells: their numbers, their cascades, and what they charge and hold."""

from collections.abc import Iterable

from components.amounts import Cell
from components.sweep.board import NO_REWARD, Buried, Cells, Mark, Tile
from config.schemas import Config
from ecs.world import World
from systems.sweep.board.sight import DIGGABLE, counted, fog_hides_numbers
from systems.sweep.combat.charges import charge_cells
from systems.sweep.combat.rewards import grant_reward
from systems.sweep.events import RewardFound


def true_number(cells: Cells, buried: Buried, cell: Cell) -> int:
    return sum(buried.mines.item(y, x) for x, y in counted(cells, cell))


def open_cells(
    world: World, config: Config, safe: Iterable[Cell], percent: int = 100, *, cascades: bool = True
) -> list[Cell]:
    """Open safe cells, and return all that opened. A cascade stops at ice, and even at wrong flags.

    `percent` scales the damage A that they charge.
    """
    cells, buried, opened = world.single(Cells), world.single(Buried), list(safe)
    hides = fog_hides_numbers(cells, config)
    for x, y in opened:
        cells.marks[y, x] = Mark.OPEN
    for x, y in opened:
        number, cells.tiles[y, x] = true_number(cells, buried, (x, y)), Tile.PLAIN
        if not (hides and cells.fog[y, x]):
            cells.numbers[y, x] = number
        for a, b in counted(cells, (x, y)) if cascades and not number else ():
            if cells.marks.item(b, a) in DIGGABLE and cells.tiles.item(b, a) != Tile.ICE:
                cells.marks[b, a] = Mark.OPEN
                opened.append((a, b))
    cells.dug += len(opened)
    charge_cells(world, config, len(opened), percent)
    for x, y in opened:
        if buried.rewards[y, x] != NO_REWARD:
            world.emit(RewardFound((x, y), reward := buried.names[buried.rewards[y, x]]))
            cells.found.append(reward)
            grant_reward(world, config, config.reward[reward])
    return opened
