"""What a fight reports, beside the steps of its log."""

from dataclasses import dataclass

from components.amounts import Cell


@dataclass(frozen=True, slots=True)
class BoardInstalled:
    start: Cell


@dataclass(frozen=True, slots=True)
class Dug:
    cell: Cell


@dataclass(frozen=True, slots=True)
class Cracked:
    cell: Cell


@dataclass(frozen=True, slots=True)
class CellsChanged:
    """An aid or an ability has changed these cells."""

    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class RewardFound:
    cell: Cell
    reward: str


@dataclass(frozen=True, slots=True)
class Deduction:
    """A forced move. As an event, it is a hint."""

    cell: Cell
    is_mine: bool
    clues: tuple[Cell, ...]
    """The numbers that force it: none if the cell is marked safe, one for the single rule, or the
    wider and then the narrower for the subset rule."""
