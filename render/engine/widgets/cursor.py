"""The keyboard's place on a board, which holds until the pointer next moves."""

from render.engine.drawing.rect import Point
from render.engine.widgets.ui import Ui

Cell = tuple[int, int]


class Cursor:
    def __init__(self) -> None:
        self._cell: Cell | None = None
        self._pointer: Point | None = None

    def cell(self, ui: Ui) -> Cell | None:
        return self._cell if ui.pointer == self._pointer else None

    def move_to(self, ui: Ui, cell: Cell) -> None:
        self._cell, self._pointer = cell, ui.pointer
