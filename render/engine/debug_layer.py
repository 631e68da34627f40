"""What a debug run lays over every screen: its mark, its keys, and how each reload went."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from arcade import key

from config.engine.debug import DebugConfigDB
from config.engine.player.words import words
from config.engine.reloading import Reload, reload_for, reload_into
from config.engine.scenarios import write_scenario
from config.engine.tools.printing import command, game_flag, print_diagnostics, tally
from ecs.errors import FileError
from ecs.product import Product
from ecs.session import Source
from render.engine.clock import LONGEST_FRAME_SECONDS
from render.engine.drawing import theme
from render.engine.drawing.canvas import MIDDLE, WHOLE
from render.engine.drawing.rect import Rect
from render.engine.table_errors import TableErrors
from render.engine.widgets.ui import Action, Ui

_NOTICE_SECONDS = 5


class DebugLayer:
    def __init__(self, database: DebugConfigDB[Any], saved: Callable[[], bool]) -> None:
        """`saved` is true once after each save of a table."""
        self._database, self._saved = database, saved
        self._reload: Callable[[], Reload] = lambda: Reload.REFUSED
        self._start_over: Callable[[], Reload] | None = None
        self._write_scenario: Action | None = None
        self._give_up: Action | None = None
        self._errors: TableErrors | None = None
        self._failure = "failed"
        self._notice, self._colour, self._seconds_left = "", theme.ACCENT, 0.0

    @property
    def covers(self) -> bool:
        """Whether the screen under it should stand still."""
        return self._errors is not None

    def await_mending(self, leave: Action) -> None:
        """Show errors that stop any run. Call `leave` once they are mended or the user quits."""

        def try_again() -> Reload:
            if not self._database.reload():
                return Reload.FAILED
            leave()
            return Reload.DONE

        self._reload, self._give_up = try_again, leave
        self._errors = TableErrors(self._database.diagnostics)

    def serve(
        self, product: Product, source: Source[Any], start_over: Callable[[Any], None] | None
    ) -> None:
        """Give the debug keys a run to act on. `start_over` begins it again, on other tables."""
        self._reload, self._give_up = lambda: reload_into(source.session, self._database), None
        self._start_over = partial(reload_for, start_over, self._database) if start_over else None
        self._write_scenario = (
            partial(self._capture, product, source) if product.scenarios else None
        )
        if self._database.diagnostics:
            self._tell("loaded", theme.ENERGY)

    def update(self, seconds: float) -> None:
        self._seconds_left -= min(seconds, LONGEST_FRAME_SECONDS)  # a stall uses up no notice
        if self._saved():
            self._report(self._reload())

    def compose(self, ui: Ui) -> None:
        if self._errors and self._give_up:
            title, advice = words("tables.fatal"), words("tables.mend_advice")
            self._errors.compose(ui, title, advice, words("menu.quit"), self._give_up)
        elif self._errors:
            title = words(f"tables.{self._failure}")
            advice = words(f"tables.{self._failure}_advice")
            self._errors.compose(ui, title, advice, words("tables.carry_on"), self._dismiss)
        ui.hotspot(None, lambda: self._report(self._reload()), keys=(key.F5,))
        if start_over := self._start_over:
            ui.hotspot(None, lambda: self._report(start_over(), "not_restarted"), keys=(key.F6,))
        if self._write_scenario:
            ui.hotspot(None, self._write_scenario, keys=(key.F7,))
        self._mark(ui)

    def _capture(self, product: Product, source: Source[Any]) -> None:
        """Write the run as a scenario, into the current folder."""
        try:
            path = write_scenario(product, source.session, Path())
        except FileError as error:
            self._show(words("tables.scenario_failed", reason=error), theme.DANGER)
            return
        self._show(words("tables.scenario_written", name=path), theme.ACCENT)
        play = command("tessera", *game_flag(product), "--scenario", path)
        logging.getLogger("tessera").warning(f"wrote {path}. To play it: {play}")

    def _report(self, result: Reload, failure: str = "failed") -> None:
        """`failure` is the name of the text that heads any errors."""
        found, self._failure = self._database.diagnostics, failure
        self._errors = TableErrors(found) if result is Reload.FAILED else None
        if result is Reload.FAILED:
            print_diagnostics(found)
            self._seconds_left = 0
        elif result is Reload.REFUSED:
            self._tell("refused_or_restart" if self._start_over else "refused", theme.DANGER)
        else:
            self._tell(*("warned", theme.ENERGY) if found else ("reloaded", theme.ACCENT))

    def _tell(self, name: str, colour: theme.Colour) -> None:
        self._show(words(f"tables.{name}", tally=tally(self._database.diagnostics)), colour)

    def _show(self, notice: str, colour: theme.Colour) -> None:
        self._notice, self._colour, self._seconds_left = notice, colour, _NOTICE_SECONDS

    def _dismiss(self) -> None:
        self._errors = None

    def _mark(self, ui: Ui) -> None:
        """Draw the frame and its tab. A notice takes the tab's place, and so covers nothing."""
        label = words("tables.mark_with_restart" if self._start_over else "tables.mark")
        label += words("tables.mark_scenario") if self._write_scenario else ""
        has_notice = self._seconds_left > 0
        label, colour = (self._notice, self._colour) if has_notice else (label, theme.ENERGY)
        width = min(ui.canvas.width_of(label, theme.SMALL_BOLD) + 28, WHOLE.width)
        tab = Rect.around(WHOLE.x, 0, width, 40)
        ui.canvas.box(WHOLE.inset(1), theme.ENERGY, corner=0, fill=0, stroke=2)
        ui.canvas.box(tab, colour, corner=8)
        face, _ = tab.cut_bottom(20)
        ui.canvas.text(label, face, theme.SMALL_BOLD, theme.NIGHT, MIDDLE)
        settings = (f"--set {each}" for each in self._database.overrides)
        ui.hotspot(face, tip="\n".join([words("tables.mark_tip"), *settings]))
