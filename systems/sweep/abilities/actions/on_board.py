"""The base of the actions that change the board."""

from abc import abstractmethod
from typing import ClassVar

from components.amounts import Cell
from components.sweep.fight import HERO
from components.sweep.log import Deed
from config.engine.abilities.grammar import Setting
from config.engine.abilities.runner import Rehearsal
from config.engine.abilities.words import Action
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from systems.sweep.abilities.actions import credit
from systems.sweep.abilities.events import FightEvent, Now
from systems.sweep.combat.fighters import log_step
from systems.sweep.events import CellsChanged


class BoardAction(Action):
    """An action on the board.

    The forecast cannot see what is buried, so it only logs the most cells.
    """

    acts_on: ClassVar[tuple[str, ...]] = ()
    needs_time_to_act: ClassVar[bool] = False

    cells: Whole = ranged("The most cells that it changes.", 1, 64, "cells")

    def why_not(self, setting: Setting) -> str | None:
        event = setting.event
        if (
            self.needs_time_to_act
            and isinstance(event, FightEvent)
            and not event.leaves_time_to_act
        ):
            return (
                f"the event {event.word} can come when the round is over, too late for "
                f"{self.word}; use another, such as round_starts"
            )
        return None

    def act(self, now: Now, who: int) -> None:
        if now.world.has(Rehearsal):
            self._log(now, self.cells)
        elif changed := self.change(now):
            now.world.emit(CellsChanged(tuple(changed)))
            self._log(now, len(changed))

    def _log(self, now: Now, cells: int) -> None:
        cause, by = now.details["cause"], now.holder.who
        log_step(now.world, cause, self.deed(now), HERO, cells, name=credit(now), by=by)

    @abstractmethod
    def change(self, now: Now) -> list[Cell]:
        """Returns the cells that it has changed."""

    @abstractmethod
    def deed(self, now: Now) -> Deed: ...
