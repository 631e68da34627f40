"""In place of the game, when its tables cannot be played."""

from collections.abc import Sequence

from config.engine.diagnostics import Diagnostic
from config.engine.player.words import words
from render.engine.table_errors import TableErrors
from render.engine.widgets.ui import Action, Ui


class FailureScreen:
    def __init__(self, diagnostics: Sequence[Diagnostic], leave: Action) -> None:
        self._errors, self._leave = TableErrors(diagnostics), leave

    def update(self, seconds: float) -> None:
        """Nothing moves."""

    def pause(self) -> None:
        """Nothing moves."""

    def compose(self, ui: Ui) -> None:
        title, advice = words("tables.fatal"), words("tables.fatal_advice")
        self._errors.compose(ui, title, advice, words("menu.quit"), self._leave)
