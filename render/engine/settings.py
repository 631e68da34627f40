"""The page of settings. Each change takes effect, and is written, at once."""

import logging
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from config.engine.diagnostics import Diagnostic
from config.engine.mods.installed import InstalledMods
from config.engine.mods.text import code_of
from config.engine.phrases import printable
from config.engine.player.settings import SETTINGS, Language, Settings, settings_with
from config.engine.player.settings_file import SETTINGS_FILE, read_settings, write_setting
from config.engine.player.words import added_languages, is_language, words
from ecs.errors import FileError
from ecs.product import Product
from ecs.storage.home import player_folder
from render.engine.drawing import theme
from render.engine.drawing.fonts import chinese_font
from render.engine.drawing.rect import Rect
from render.engine.widgets.page import page
from render.engine.widgets.ui import Action, Look, Ui

_CHOICES: dict[str, tuple[object, ...]] = {
    "volume": (0, 20, 40, 60, 80, 100),
    "music_volume": (0, 20, 40, 60, 80, 100),
    "animation_percent": (50, 100, 200),
}
"""Every other setting but the language is on or off."""
_MOST_LANGUAGES = 3
"""The most languages that get a button each. With more, arrows step through them."""

_log = logging.getLogger("tessera")


class _File:
    """The settings file of the product whose window is open."""

    path: Path
    switches: tuple[str, ...]
    languages: set[str]
    """The languages that the mods seen so far have added."""
    schema: type[Settings]
    mistakes: Sequence[Diagnostic] = ()
    """The mistakes that the file had when it was last read."""


def settings_page(ui: Ui, close: Action) -> None:
    title, about = words("settings.title"), words("settings.about")
    _, area = page(ui, title, about, close, settings_trouble(), width=860)
    names = dict.fromkeys(["language", *_CHOICES, *_File.schema.model_fields])
    for name, row in zip(names, area.rows(len(names), gap=4), strict=True):
        ui.canvas.box(row, theme.FIELD)
        buttons, text = row.inset(14, 0).cut_right(360)
        buttons = Rect.around(buttons.x, buttons.y, buttons.width, min(row.height - 8, 34))
        upper, lower = Rect.around(text.x, text.y, text.width, 42).rows(2, gap=0)
        ui.canvas.text(words(f"settings.{name}"), upper, theme.BODY_BOLD)
        ui.canvas.text(words(f"settings.{name}_about"), lower, theme.SMALL, theme.MUTED)
        if name == "language":
            _languages(ui, buttons)
        else:
            values = _CHOICES.get(name, (False, True))
            _choices(ui, name, values, getattr(SETTINGS, name), buttons)


def _choices(ui: Ui, name: str, values: Sequence[object], chosen: object, area: Rect) -> None:
    for value, place in zip(values, area.columns(len(values), 6), strict=True):
        lacks_font = value == "zh" and not chinese_font()
        ui.button(
            place,
            words("settings.chinese") if lacks_font else _label(value),
            partial(change, ui, name, value),
            why_not=words("settings.no_font") if lacks_font else None,
            look=Look.CHOSEN if chosen == value else Look.PLAIN,
        )


def _languages(ui: Ui, area: Rect) -> None:
    """English stands in for a language whose mod is off."""
    codes = [*map(str, Language), *added_languages()]
    chosen = SETTINGS.language if SETTINGS.language in codes else Language.EN
    if len(codes) > _MOST_LANGUAGES:
        codes = [code for code in codes if code != "zh" or chinese_font() or code == chosen]
        (back, area), here = area.cut_left(48, gap=6), codes.index(chosen)
        on, area = area.cut_right(48, gap=6)
        for place, arrow, step in ((back, "←", -1), (on, "→", 1)):
            code = codes[(here + step) % len(codes)]
            ui.button(place, arrow, partial(change, ui, "language", code))
        codes = [chosen]
    _choices(ui, "language", codes, chosen, area)


def change(ui: Ui, name: str, value: object) -> None:
    setattr(SETTINGS, name, value)
    _allow_languages(added_languages())
    try:
        write_setting(_File.path, name, value, _File.schema)
    except FileError as error:
        ui.notify(str(error))
    _, _File.mistakes = read_settings(_File.path, _File.schema)


def load_settings(product: Product) -> None:
    _File.path = player_folder(product) / SETTINGS_FILE
    _File.switches, _File.languages = product.screen.switches, set()
    _allow_languages(added_languages())
    settings, _File.mistakes = read_settings(_File.path, _File.schema)
    if any(each.field == "language" for each in _File.mistakes):  # its mod may be off just now
        mods = (each.mod for each in InstalledMods.of(product).read() if each.mod)
        _allow_languages(code_of(name) for mod in mods for name in mod.languages)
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


def _allow_languages(codes: Iterable[str]) -> None:
    _File.languages.update(filter(is_language, codes))
    _File.schema = settings_with(_File.switches, sorted(_File.languages))


def _line(mistake: Diagnostic) -> str:
    place = f"{mistake.file}, line {mistake.line}" if mistake.line else mistake.file
    return printable(f"{place}: {mistake.message}")


def _label(value: object) -> str:
    if isinstance(value, bool):
        return words("settings.on" if value else "settings.off")
    if isinstance(value, str):
        return added_languages().get(value) or words(f"settings.{value}")
    return f"{value}%"
