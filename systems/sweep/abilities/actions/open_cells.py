"""The action `open_cells`."""

from components.amounts import Cell
from components.sweep.board import NO_REWARD, Buried, Cells
from components.sweep.log import Deed
from systems.sweep.abilities.actions.on_board import BoardAction
from systems.sweep.abilities.events import Now
from systems.sweep.board.opening import open_cells
from systems.sweep.board.sight import DIGGABLE, deductions, mark_at, safe_cells_left


class OpenCells(BoardAction):
    """Opens cells that the numbers prove safe, but none with a reward, and never the last.

    They charge, and do not cascade. Lava and ice are no hindrance.
    """

    word, needs_time_to_act = "open_cells", True

    def change(self, now: Now) -> list[Cell]:
        cells, rewards = now.world.single(Cells), now.world.single(Buried).rewards
        safe = (move.cell for move in deductions(cells) if not move.is_mine)
        bare = [c for c in safe if mark_at(cells, c) in DIGGABLE and rewards[c[::-1]] == NO_REWARD]
        most = max(min(self.cells, safe_cells_left(cells) - 1), 0)
        return open_cells(now.world, now.tables, bare[:most], cascades=False)

    def deed(self, now: Now) -> Deed:
        return Deed.OPEN
