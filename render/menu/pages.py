"""The settings and the reference, which open from the main menu and from a run alike."""

from functools import partial

from config.engine.player.words import words
from config.schemas import Config
from render.api import Rect, Ui, key
from render.engine.settings import settings_page
from render.menu.reference import Reference


class Pages:
    def __init__(self) -> None:
        self._open: str | None = None
        self._reference = Reference()

    @property
    def is_open(self) -> bool:
        return self._open is not None

    def buttons(self, ui: Ui, of_reference: Rect, of_settings: Rect) -> None:
        for name, place, letter in (
            ("reference", of_reference, key.G),
            ("settings", of_settings, key.O),
        ):
            ui.button(
                place,
                words(f"{name}.title"),
                partial(self._show, name),
                keys=(letter,),
                tip=words(f"{name}.tip"),
            )

    def compose(self, ui: Ui, config: Config) -> None:
        if self._open == "settings":
            settings_page(ui, partial(self._show, None))
        elif self._open == "reference":
            self._reference.compose(ui, config, partial(self._show, None))

    def _show(self, name: str | None) -> None:
        self._open = name
