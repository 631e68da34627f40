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
    """By an aid or an ability."""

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
    """None for a cell that is already known to be safe, one number, or the wider and narrower."""
