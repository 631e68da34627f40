"""The cell that the player is on, the aid in their hand, and how input becomes commands."""

from components.amounts import Cell
from components.sweep.board import Cells, Mark
from config.schemas import Config
from ecs.game import Refusal
from ecs.session import Session
from render.api import Ui, words
from render.engine.widgets.cursor import Cursor
from render.engine.widgets.slots import Slots
from render.run.seat import Seat
from render.sweep.camera import Camera
from systems.sweep.board.aids import UseAid
from systems.sweep.board.digging import Chord, Dig
from systems.sweep.board.flags import Flag, Pull
from systems.sweep.board.sight import mark_at


class Controls(Seat):
    def __init__(self, session: Session[Config], watching: bool, camera: Camera) -> None:
        super().__init__(session, watching)
        self.camera = camera
        self.aid: str | None = None
        """The item that the next click on the board would use."""
        self.items: Slots[tuple[str, bool]] = Slots()
        """The items on the number keys, each as its name and whether it is an aid."""
        self._cursor = Cursor()

    def why_not(self, refusal: Refusal | None = None) -> str | None:
        return super().why_not(refusal) if self.world.in_node else words("hint.over")

    def cell(self, ui: Ui) -> Cell | None:
        """The cell under the pointer, or under the keyboard's cursor if that moved last."""
        return self._cursor.cell(ui) or self.camera.cell_at(ui.pointer)

    def move_cursor(self, ui: Ui, step: Cell) -> bool:
        """Returns whether it moved, which it does not past the board's edge."""
        (width, height), view = self.camera.size, self.camera.in_view
        x, y = self.cell(ui) or (int(view.x) - step[0], int(view.y) - step[1])
        cell = min(max(x + step[0], 0), width - 1), min(max(y + step[1], 0), height - 1)
        self._cursor.move_to(ui, cell)
        self.camera.reveal(cell)
        return cell != (x, y)

    def hold(self, aid: str | None) -> None:
        self.aid = None if aid == self.aid else aid

    def dig(self, ui: Ui, cell: Cell | None) -> None:
        if cell and self.aid:
            self.aid = None if self.send(ui, UseAid(self.aid, cell)) else self.aid
        elif cell:
            is_open = mark_at(self.world.single(Cells), cell) is Mark.OPEN
            self.send(ui, Chord(cell) if is_open else Dig(cell))

    def chord(self, ui: Ui, cell: Cell | None) -> None:
        """Dig around a number, and do nothing anywhere else."""
        if cell and mark_at(self.world.single(Cells), cell) is Mark.OPEN:
            self.send(ui, Chord(cell))

    def flag(self, ui: Ui) -> None:
        if self.aid:
            self.aid = None
        elif cell := self.cell(ui):
            flagged = mark_at(self.world.single(Cells), cell) in (Mark.FLAG, Mark.LOCKED)
            self.send(ui, Pull(cell) if flagged else Flag(cell))
