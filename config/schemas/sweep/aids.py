"""The items that counter Sweep's fog, lava and ice."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import AnyCase, Flag, Label, Name, Whole
from config.engine.schema.table import Row, about, ranged, rule
from config.schemas.run.pictures import Picture, pictured
from config.schemas.sweep.board import Ground


class ItemEffect(StrEnum):
    REVEAL_NUMBERS = auto()
    COOL_LAVA = auto()
    MELT_ICE = auto()


class ItemTarget(StrEnum):
    FOG_CELL = auto()
    LAVA_CELL = auto()
    ICE_CELL = auto()
    ANY_CELL = auto()
    BOARD = auto()


_COUNTERS = {
    ItemEffect.REVEAL_NUMBERS: Ground.FOG,
    ItemEffect.COOL_LAVA: Ground.LAVA,
    ItemEffect.MELT_ICE: Ground.ICE,
}


class AuxItemRow(Row):
    """Items that help with a Sweep board. They cost no action point."""

    key_fields = ("item_id",)

    item_id: Name = about("Its id, by which other tables name it.")
    display_name: Label = about("The name that players see.")
    picture: Picture = pictured()
    effect_kind: Annotated[ItemEffect, AnyCase] = about("What it does.")
    target: Annotated[ItemTarget, AnyCase] = about("The kind of cell that it is used on.")
    radius: Whole = ranged("How far around that cell it acts.", 0, 4, "cells")
    count_per_level: Whole = ranged("How many the hero starts a level with.", 0, 99)
    opens: Flag = about(
        "Whether it also opens each cell that it changes, if the cell is marked safe or is "
        "counted by an open 0.",
        False,
    )

    @property
    def ground(self) -> Ground:
        """The ground that it takes off the board."""
        return _COUNTERS[self.effect_kind]

    @rule
    def _suits_its_target(self, config: object) -> Iterator[Problem]:
        """It is used on a cell of what it counters or on any cell, never on the whole board."""
        if self.target not in (targets := (f"{self.ground}_cell", ItemTarget.ANY_CELL)):
            message = (
                f"{self.effect_kind} cannot be used on {self.target}; use {' or '.join(targets)}"
            )
            yield Problem(Category.TARGET_VIOLATION, ("target",), message)
