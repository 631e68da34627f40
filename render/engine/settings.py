"""The page of settings. Each change takes effect, and is written, at once."""

import logging
from functools import partial

from config.engine.diagnostics import Diagnostic
from config.engine.phrases import printable
from config.engine.player.settings import SETTINGS, Language
from config.engine.player.settings_file import SETTINGS_FILE, read_settings, write_setting
from config.engine.player.words import words
from ecs.errors import FileError
from ecs.storage.home import home_folder
from render.engine.drawing import theme
from render.engine.drawing.fonts import chinese_font
from render.engine.widgets.page import page
from render.engine.widgets.ui import Action, Look, Ui

_CHOICES: dict[str, tuple[object, ...]] = {
    "language": ("en", "zh"),
    "volume": (0, 20, 40, 60, 80, 100),
    "animation_percent": (50, 100, 200),
    "reduced_motion": (False, True),
    "colour_blind": (False, True),
    "slow_needle": (False, True),
}

_log = logging.getLogger("tessera")
_mistakes: list[Diagnostic] = []
"""Those of the file, when it was last read."""


def settings_page(ui: Ui, close: Action) -> None:
    title, about = words("settings.title"), words("settings.about")
    _, area = page(ui, title, about, close, settings_trouble(), width=860)
    for (name, values), row in zip(_CHOICES.items(), area.rows(len(_CHOICES)), strict=True):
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
    path = home_folder() / SETTINGS_FILE
    try:
        write_setting(path, name, value)
    except FileError as error:
        ui.notify(str(error))
    _, _mistakes[:] = read_settings(path)


def load_settings() -> None:
    settings, _mistakes[:] = read_settings(home_folder() / SETTINGS_FILE)
    SETTINGS.adopt(settings)
    for mistake in _mistakes:
        _log.warning(_line(mistake))
    if SETTINGS.language == "zh" and not chinese_font():
        SETTINGS.language = Language.EN
        _log.warning(words("settings.no_font"))


def settings_trouble() -> str:
    """The file's first mistake, in English as all errors in files are. Empty if it has none."""
    if not _mistakes:
        return ""
    return _line(_mistakes[0]) + f" (and {len(_mistakes) - 1} more)" * (len(_mistakes) > 1)


def _line(mistake: Diagnostic) -> str:
    place = f"{mistake.file}, line {mistake.line}" if mistake.line else mistake.file
    return printable(f"{place}: {mistake.message}")


def _label(value: object) -> str:
    if isinstance(value, bool):
        return words("settings.on" if value else "settings.off")
    return words(f"settings.{value}") if isinstance(value, str) else f"{value}%"
