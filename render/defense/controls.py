"""What the player has picked, and how clicks and keys become commands."""

import numpy as np

from components.amounts import Cell
from components.defense.towers import Targeting, Tower
from config.engine.player.words import words
from config.schemas import Config
from ecs.pool import NOBODY
from ecs.session import Session
from render.api import Ui
from render.defense.board import Array, Board
from render.engine.widgets.cursor import Cursor
from render.engine.widgets.slots import Slots
from render.run.seat import Seat
from systems.defense.events import Pressed
from systems.defense.items import UseBattleItem
from systems.defense.map.blocking import PlaceBarricade, SellBarricade, has_barricade
from systems.defense.towers.activating import ActivateTower
from systems.defense.towers.building import PlaceTower, SetTargeting, tower_at


class Controls(Seat):
    def __init__(self, session: Session[Config], board: Board, watching: bool) -> None:
        super().__init__(session, watching)
        self.board = board
        self.slot: int | None = None
        """The carried tower that a click would place."""
        self.barricading = False
        self.items: Slots[str] = Slots()
        self._selected = NOBODY
        self._cursor = Cursor()

    @property
    def tower(self) -> Tower | None:
        """The placed tower that is selected."""
        return self.world.find(self._selected, Tower)

    @property
    def is_building(self) -> bool:
        return self.slot is not None or self.barricading

    def cell(self, ui: Ui) -> Cell | None:
        """Under the pointer, or under the keyboard's cursor if that moved last."""
        return self._cursor.cell(ui) or self.board.cell_at(ui.pointer)

    def choose(self, slot: int) -> None:
        self.slot, self._selected = None if slot == self.slot else slot, NOBODY
        self.barricading = False

    def toggle_barricades(self) -> None:
        self.slot, self._selected, self.barricading = None, NOBODY, not self.barricading

    def let_go(self) -> None:
        self.slot, self._selected, self.barricading = None, NOBODY, False

    def use(self, ui: Ui, cell: Cell | None) -> None:
        """Select the tower on a cell, or build the chosen one there."""
        if cell is None:
            return
        self._selected = tower_at(self.world, cell)
        if self._selected != NOBODY:
            self.slot, self.barricading = None, False
        elif self.barricading:
            stands = has_barricade(self.world, self.config, cell)
            self.send(ui, SellBarricade(cell) if stands else PlaceBarricade(cell))
        elif self.slot is not None:
            self.send(ui, PlaceTower(self.slot, cell))
        elif self.board.is_spot(cell):
            ui.notify(self.why_not() or words("hint.choose_first"))

    def move_cursor(self, ui: Ui, step: tuple[int, int]) -> bool:
        """To the next build spot that way. Returns whether there was one."""
        if spot := next_spot(self.board.spots(), self.cell(ui), step):
            self._cursor.move_to(ui, spot)
        return spot is not None

    def use_item(self, ui: Ui, slot: int, place: int) -> None:
        """`slot` is the item's index on the belt, and `place` is its index in the satchel."""
        if self.send(ui, UseBattleItem(place)):
            self.items.empty(slot)

    def activate(self, ui: Ui, command: ActivateTower) -> None:
        if self.send(ui, command) and not self.world.events.of(Pressed)[-1].has_acted:
            ui.notify(words("inspector.no_effect"))

    def cycle_targeting(self, ui: Ui, tower: Tower) -> None:
        following = Targeting((tower.targeting + 1) % len(Targeting))
        self.send(ui, SetTargeting(tower.id, following, bool(tower.locked)))

    def toggle_lock(self, ui: Ui, tower: Tower) -> None:
        self.send(ui, SetTargeting(tower.id, Targeting(tower.targeting), not tower.locked))


def next_spot(spots: Array, here: Cell | None, step: tuple[int, int]) -> Cell | None:
    """Where an arrow leads. The arrows reach every spot, however the spots lie.

    Up and down go to the next row that has a spot. Left and right keep to their row if they can.
    """
    offsets = spots - (here or (0, 0))
    ahead, aside = offsets @ step, np.abs(offsets @ step[::-1])
    if not len(options := np.flatnonzero(ahead > 0 if here else aside >= 0)):
        return None
    row_first = np.abs(ahead) if step[1] else aside > 0
    best = np.lexsort(((np.abs(ahead) + 2 * aside)[options], row_first[options]))[0]
    x, y = spots[options[best]].tolist()
    return x, y
