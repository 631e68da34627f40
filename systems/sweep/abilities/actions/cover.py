"""The action `cover`."""

from typing import Annotated

from components.amounts import Cell
from components.sweep.board import Buried, Cells
from components.sweep.log import Deed
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Name, RefersTo
from config.engine.schema.table import about
from config.schemas.sweep.board import Ground
from systems.sweep.abilities.actions.on_board import BoardAction
from systems.sweep.abilities.events import Now
from systems.sweep.variations.covering import cover


class Cover(BoardAction):
    """Lays lava or ice on the next cells to dig, or fog on numbers where it forces no guess."""

    word = "cover"

    variation: Annotated[Name, RefersTo("variation")] = about(
        "The lava, ice or number-hiding fog to lay."
    )

    def why_not(self, setting: Setting) -> str | None:
        row = setting.tables.variation[self.variation]
        if row.kind is None or (row.kind is Ground.FOG and not row.hides_numbers):
            return f"{self.variation} can cover no cell; name lava, ice, or fog that hides numbers"
        return None

    def change(self, now: Now) -> list[Cell]:
        world, row = now.world, now.tables.variation[self.variation]
        with world.rng.open_stream(now.runner.stream) as draws:
            cells, buried = world.single(Cells), world.single(Buried)
            return cover(cells, buried, now.tables, row, self.cells, draws)

    def deed(self, now: Now) -> Deed:
        return Deed(now.tables.variation[self.variation].ground)
