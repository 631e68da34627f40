"""What sort of tower does well against a boss or an affix."""

from typing import Annotated

from config.engine.schema.fields import AnyCase, Flag, Name, Number, RefersTo, Whole
from config.engine.schema.table import Section, about, listed, ranged
from config.schemas.run.parts import Attack


class Answer(Section):
    """A tower is an answer if it meets any one of these. This is advice, and changes no rule."""

    range_cells: Number | None = ranged("It reaches at least so far.", 0.5, 64, "cells", None)
    armour_piercing: Number | None = ranged(
        "It ignores at least this share of armour.", 0.01, 1, default=None
    )
    pellets: Whole | None = ranged("Its shot lands at least so many hits.", 2, 12, default=None)
    ignores_shields: Flag = about("Its hits pass through shields.", False)
    attacks: tuple[Annotated[Attack, AnyCase], ...] = listed(
        "It has one of these attacks.", 0, len(Attack)
    )
    applies: Annotated[tuple[Name, ...], RefersTo("status")] = listed(
        "One of its abilities applies one of these statuses.", 0, 4
    )
