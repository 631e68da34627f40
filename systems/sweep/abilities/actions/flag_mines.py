"""The action `flag_mines`."""

from components.amounts import Cell
from components.sweep.board import Cells, Mark
from components.sweep.log import Deed
from systems.sweep.abilities.actions.on_board import BoardAction
from systems.sweep.abilities.events import Now
from systems.sweep.board.sight import forced_moves


class FlagMines(BoardAction):
    """Puts free flags on cells that the numbers prove to be mines. They are judged as any are."""

    word, needs_time_to_act = "flag_mines", True

    def change(self, now: Now) -> list[Cell]:
        cells = now.world.single(Cells)
        mines = [move.cell for move in forced_moves(cells) if move.is_mine][: self.cells]
        for x, y in mines:
            cells.marks[y, x] = Mark.FLAG
        return mines

    def deed(self, now: Now) -> Deed:
        return Deed.PLANT
