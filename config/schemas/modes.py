"""A mode: the nodes of a run, and what the player starts with."""

from enum import StrEnum, auto
from typing import Annotated

from config.schemas.fields import AnyCase, Label, Name, RefersTo, about, listed
from config.schemas.table import Row


class NodeKind(StrEnum):
    BATTLE = auto()


class ModeRow(Row):
    """The kinds of run."""

    key_fields = ("mode_id",)

    mode_id: Name = about("What --mode calls it.")
    display_name: Label = about("What the player sees.")
    nodes: tuple[Annotated[NodeKind, AnyCase], ...] = listed("The run, in order.", 1, 1000)
    towers: Annotated[tuple[Name, ...], RefersTo("defense_tower")] = listed(
        "The towers carried from the start.", 1, 4
    )
