"""What sort of tower does well against a boss or an affix."""

from typing import Annotated

from config.engine.schema.fields import AnyCase, Flag, Name, Number, RefersTo, Whole
from config.engine.schema.table import Section, about, listed, ranged
from config.schemas.run.parts import Attack


class Answer(Section):
    """A tower is an answer if it meets any one of these. This is advice, and changes no rule."""

    range_cells: Number | None = ranged(
        "A tower counts if its range is at least this.", 0.5, 64, "cells", None
    )
    armour_piercing: Number | None = ranged(
        "A tower counts if it ignores at least this share of armour.", 0.01, 1, default=None
    )
    pellets: Whole | None = ranged(
        "A tower counts if its shot lands at least this many hits.", 2, 12, default=None
    )
    ignores_shields: Flag = about(
        "If true, a tower counts if its hits pass through shields.", False
    )
    attacks: tuple[Annotated[Attack, AnyCase], ...] = listed(
        "A tower counts if it has one of these attacks.", 0, len(Attack)
    )
    applies: Annotated[tuple[Name, ...], RefersTo("status")] = listed(
        "A tower counts if one of its abilities applies one of these statuses.", 0, 4
    )
