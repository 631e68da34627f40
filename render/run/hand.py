"""The part that the player has picked up in the workshop, and where it can be put down."""

from components.run.inventory import Fitted, Part
from config.engine.player.words import words
from ecs.pool import NOBODY
from render.engine.seat import Seat
from render.engine.widgets.ui import Ui
from systems.run.workshop import FitPart, RemovePart


class Hand:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self.entity = NOBODY

    @property
    def part(self) -> Part | None:
        return self._seat.world.find(self.entity, Part)

    @property
    def is_fitted(self) -> bool:
        return self._seat.world.find(self.entity, Fitted) is not None

    def is_from(self, bench: int) -> bool:
        return self._seat.world.find(self.entity, Fitted) == Fitted(bench)

    def take(self, ui: Ui, entity: int) -> None:
        self.entity = entity
        if self.part and not (self.part.durability or self.is_fitted):
            ui.notify(words("run.worn_part"))
            self.let_go()

    def let_go(self) -> None:
        self.entity = NOBODY

    def fit(self, ui: Ui, bench: int) -> None:
        if self.part and not self.is_from(bench):
            self._seat.send(ui, FitPart(self.entity, bench))
        self.let_go()

    def put_away(self, ui: Ui) -> None:
        if self.is_fitted:
            self._seat.send(ui, RemovePart(self.entity))
        self.let_go()
