"""The condition `board_has`."""

from typing import Annotated

from components.sweep.board import Cells
from config.engine.abilities.words import Condition
from config.engine.schema.fields import AnyCase
from config.engine.schema.table import about
from config.schemas.sweep.board import Ground
from systems.sweep.abilities.events import Now
from systems.sweep.variations.grounds import hindered


class BoardHas(Condition):
    """Fog hides a number, or lava or unbroken ice lies on a closed cell."""

    word, judges = "board_has", ()

    board_has: Annotated[Ground, AnyCase] = about("The ground to look for.")

    def holds(self, now: Now, who: int) -> bool:
        return bool(hindered(now.world.single(Cells), now.tables, self.board_has).any())
