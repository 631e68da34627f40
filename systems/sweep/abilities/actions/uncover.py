"""The action `uncover`."""

from typing import Annotated

from components.amounts import Cell
from components.sweep.board import Buried, Cells, Mark
from components.sweep.log import Deed
from config.engine.schema.fields import AnyCase
from config.engine.schema.table import about
from config.schemas.sweep.board import Ground
from systems.sweep.abilities.actions.on_board import BoardAction
from systems.sweep.abilities.events import Now
from systems.sweep.board.sight import cells_where, counting_any, has_mark
from systems.sweep.variations.grounds import hindered, uncover


class Uncover(BoardAction):
    """Shows numbers in fog, cools lava or melts ice, first where the open cells end."""

    word = "uncover"

    ground: Annotated[Ground, AnyCase] = about("The ground to take off.")

    def change(self, now: Now) -> list[Cell]:
        cells = now.world.single(Cells)
        covered = hindered(cells, now.tables, self.ground)
        near = covered & counting_any(cells, has_mark(cells, Mark.OPEN))
        chosen = (cells_where(near) + cells_where(covered & ~near))[: self.cells]
        uncover(cells, now.world.single(Buried), self.ground, chosen)
        return chosen

    def deed(self, now: Now) -> Deed:
        return Deed.UNCOVER
