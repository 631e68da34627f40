"""The page of settings. Each change takes effect, and is written, at once."""

import logging
from functools import partial

from config.output import OutputError
from config.settings import SETTINGS, SETTINGS_FILE
from config.words import words
from render import theme
from render.fonts import chinese_font
from render.menu.page import page
from render.ui import Action, Look, Ui
from systems.home import home_folder

_CHOICES: dict[str, tuple[object, ...]] = {
    "language": ("en", "zh"),
    "volume": (0, 20, 40, 60, 80, 100),
    "animation_percent": (50, 100, 200),
    "reduced_motion": (False, True),
    "colour_blind": (False, True),
    "slow_needle": (False, True),
}


def settings_page(ui: Ui, close: Action) -> None:
    _, area = page(ui, words("settings.title"), words("settings.about"), close, width=860)
    for (name, values), row in zip(_CHOICES.items(), area.rows(len(_CHOICES)), strict=True):
        ui.canvas.box(row, theme.FIELD)
        buttons, text = row.inset(14, 8).cut_right(360)
        title, about = text.rows(2, gap=0)
        ui.canvas.text(words(f"settings.{name}"), title, theme.BODY_BOLD)
        ui.canvas.text(words(f"settings.{name}_about"), about, theme.SMALL, theme.MUTED)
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
        SETTINGS.save(home_folder() / SETTINGS_FILE)
    except OutputError as error:
        ui.notify(str(error))


def load_settings() -> None:
    SETTINGS.load(home_folder() / SETTINGS_FILE)
    if SETTINGS.language == "zh" and not chinese_font():
        SETTINGS.language = "en"
        logging.getLogger("tessera").warning(words("settings.no_font"))


def _label(value: object) -> str:
    if isinstance(value, bool):
        return words("settings.on" if value else "settings.off")
    return words(f"settings.{value}") if isinstance(value, str) else f"{value}%"
