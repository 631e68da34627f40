"""All that a player reads, in their language.

A text's key is its place in a language file, such as `window.title`. The files are the engine's
own, and each `en.toml` or `zh.toml` in the product's `text` folder. The text of mods lies over
those. English fills any gap.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from config.engine.checking.checks import texts_in
from config.engine.diagnostics import ConfigError
from config.engine.model import Tables
from config.engine.mods.applied import AppliedMod
from config.engine.player.blanks import fault_in_text
from config.engine.player.phrasing import pairs_up
from config.engine.player.settings import SETTINGS, Language
from config.engine.reading.toml import read_toml
from config.engine.schema.fields import Text
from ecs.errors import SessionError

if TYPE_CHECKING:
    from ecs.game import Refusal
    from ecs.storage.home import Trouble

ROWS = "rows."
"""The prefix of the keys under which the tables' texts are translated."""
LANGUAGE_NAME = "language_name"
"""The key under which a language that a mod adds says what it calls itself."""

_ENGINES_OWN = Path(__file__).parent / "text"

_model: type[Tables] | None = None
_mods: tuple[AppliedMod, ...] = ()
_mods_of_rows: tuple[AppliedMod, ...] = ()


def use_text(model: type[Tables]) -> None:
    """From now on, `words` has the text that lies beside these tables."""
    global _model
    _model = model


def use_mods(mods: tuple[AppliedMod, ...], for_rows: Iterable[AppliedMod] = ()) -> None:
    """Use these mods' text from now on, a later one's first. `for_rows` serve only `local`."""
    global _mods, _mods_of_rows
    _mods, _mods_of_rows = mods, (*for_rows, *mods)


def is_language(code: str) -> bool:
    return bool(re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8}){0,2}", code))


def added_languages() -> dict[str, str]:
    """The names of the languages that only mods provide, by their codes."""
    codes = (code for mod in _mods for code in mod.text if is_language(code))
    added = (code for code in codes if code not in map(str, Language))
    return {code: _of_mods(_mods, code, LANGUAGE_NAME, None) or code for code in added}


def words(key: str, /, **details: object) -> str:
    """The text under a key, with its blanks filled in."""
    return _filled(_model, key, details)


def explain(refusal: "Refusal", tables: Tables | None = None) -> str:
    """A refusal's text. Give `tables` if their product may not be the one whose text is in use.

    If the text is missing, it returns the error message, since a rare refusal should not end a run.
    """
    try:
        return _filled(type(tables) if tables else _model, refusal.reason, dict(refusal.details))
    except SessionError as error:
        return str(error)


def tell(trouble: "Trouble | None") -> str:
    """The text for a trouble with the player's files, or "" if there is none."""
    return words(trouble.key, **trouble.details) if trouble else ""


def listed(items: Iterable[str]) -> str:
    return words("between.items").join(items)


def local(text: str | None) -> str:
    """A table's text, as the language has it under `rows.TABLE.ROW.FIELD`.

    A translation is of one text, the shipped one or a mod's. A text that has been changed since is
    shown as it was written.
    """
    if not (isinstance(text, Text) and _model):
        return text or ""
    key = ROWS + text.key
    mods = [each for each in _mods_of_rows if each.originals.get(text.key) == text]
    if translated := _of_mods(mods, SETTINGS.language, key, None):
        return translated
    translated = texts_of(_model.folder, SETTINGS.language).get(key)
    if translated and _shipped_texts(_model.load).get(text.key) == text:
        return translated
    return _of_mods(mods, "en", key, None) or text


@cache
def texts_of(folder: Path | None, language: str) -> dict[str, str]:
    """Every text of a language, by key. `folder` is that of a product's `Tables`."""
    folders = [_ENGINES_OWN, *([folder / "text"] if folder else [])]
    files = (file for each in folders for file in sorted(each.rglob(f"{language}.toml")))
    return {key: text for file in files for key, text in _flattened(read_toml(file))}


def unfilled(model: type[Tables], key: str) -> str | None:
    """A product's text with its blanks still unfilled, or None if it has no such text.

    A mod's text whose brackets are unbalanced gives way to the English.
    """
    text = _in_some_language(model.folder, key)[1]
    return text if text is None or pairs_up(text) else texts_of(model.folder, "en").get(key)


def _filled(model: type[Tables] | None, key: str, details: dict[str, object]) -> str:
    folder = model.folder if model else None
    language, text = _in_some_language(folder, key)
    blanks = {blank: local(v) if isinstance(v, Text) else v for blank, v in details.items()}
    with suppress(LookupError, ValueError):
        if text is not None:
            return text.format(**blanks)
    allowed = "".join(f" {{{blank}}}" for blank in details) or " none"
    raise SessionError(
        f"text/{language}.toml lacks {key}, or it has a bad blank. Its blanks may be:{allowed}"
    )


def _in_some_language(folder: Path | None, key: str) -> tuple[str, str | None]:
    for language in (SETTINGS.language, "en"):
        text = (
            _of_mods(_mods, language, key, texts_of(folder, "en").get(key, "")) if _mods else None
        )
        if text is not None or (text := texts_of(folder, language).get(key)) is not None:
            return language, text
    return "en", None


def _of_mods(
    mods: Sequence[AppliedMod], language: str, key: str, english: str | None
) -> str | None:
    """The latest mod's text for a key. One with outdated blanks, from an old save, is skipped."""
    texts = (each.text.get(language, {}).get(key) for each in reversed(mods))
    return next((each for each in texts if each is not None and _fits(each, english)), None)


@lru_cache(maxsize=4096)
def _fits(text: str, english: str | None) -> bool:
    return not fault_in_text(text, english)


def _flattened(data: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in data.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, str(value)


@cache
def _shipped_texts(load: Callable[[], Tables]) -> dict[str, str]:
    try:
        return texts_in(load())
    except ConfigError:  # they are being edited
        return {}
