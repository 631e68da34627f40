"""The page of settings. Each change takes effect, and is written, at once."""

import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from config.engine.diagnostics import Diagnostic
from config.engine.phrases import printable
from config.engine.player.settings import SETTINGS, Language, Settings, settings_with
from config.engine.player.settings_file import SETTINGS_FILE, read_settings, write_setting
from config.engine.player.words import words
from ecs.errors import FileError
from ecs.product import Product
from ecs.storage.home import player_folder
from render.engine.drawing import theme
from render.engine.drawing.fonts import chinese_font
from render.engine.widgets.page import page
from render.engine.widgets.ui import Action, Look, Ui

_CHOICES: dict[str, tuple[object, ...]] = {
    "language": ("en", "zh"),
    "volume": (0, 20, 40, 60, 80, 100),
    "animation_percent": (50, 100, 200),
}
"""Every other setting is on or off."""

_log = logging.getLogger("tessera")


class _File:
    """That of the product whose window is open."""

    path: Path
    schema: type[Settings]
    mistakes: Sequence[Diagnostic] = ()
    """Those that it had when it was last read."""


def settings_page(ui: Ui, close: Action) -> None:
    title, about = words("settings.title"), words("settings.about")
    _, area = page(ui, title, about, close, settings_trouble(), width=860)
    names = dict.fromkeys([*_CHOICES, *_File.schema.model_fields])
    for name, row in zip(names, area.rows(len(names)), strict=True):
        values = _CHOICES.get(name, (False, True))
        ui.canvas.box(row, theme.FIELD)
        buttons, text = row.inset(14, 8).cut_right(360)
        upper, lower = text.rows(2, gap=0)
        ui.canvas.text(words(f"settings.{name}"), upper, theme.BODY_BOLD)
        ui.canvas.text(words(f"settings.{name}_about"), lower, theme.SMALL, theme.MUTED)
        for value, place in zip(values, buttons.inset(0, 6).columns(len(values), 6), strict=True):
            lacks_font = value == "zh" and not chinese_font()
            ui.button(
                place,
                words("settings.chinese") if lacks_font else _label(value),
                partial(change, ui, name, value),
                why_not=words("settings.no_font") if lacks_font else None,
                look=Look.CHOSEN if getattr(SETTINGS, name) == value else Look.PLAIN,
            )


def change(ui: Ui, name: str, value: object) -> None:
    setattr(SETTINGS, name, value)
    try:
        write_setting(_File.path, name, value, _File.schema)
    except FileError as error:
        ui.notify(str(error))
    _, _File.mistakes = read_settings(_File.path, _File.schema)


def load_settings(product: Product) -> None:
    _File.path = player_folder(product) / SETTINGS_FILE
    _File.schema = settings_with(product.screen.switches)
    settings, _File.mistakes = read_settings(_File.path, _File.schema)
    SETTINGS.adopt(settings)
    for mistake in _File.mistakes:
        _log.warning(_line(mistake))
    if SETTINGS.language == "zh" and not chinese_font():
        SETTINGS.language = Language.EN
        _log.warning(words("settings.no_font"))


def settings_trouble() -> str:
    """The file's first mistake, in English as all errors in files are. Empty if it has none."""
    if not (found := _File.mistakes):
        return ""
    return _line(found[0]) + f" (and {len(found) - 1} more)" * (len(found) > 1)


def _line(mistake: Diagnostic) -> str:
    place = f"{mistake.file}, line {mistake.line}" if mistake.line else mistake.file
    return printable(f"{place}: {mistake.message}")


def _label(value: object) -> str:
    if isinstance(value, bool):
        return words("settings.on" if value else "settings.off")
    return words(f"settings.{value}") if isinstance(value, str) else f"{value}%"
