"""All that a player reads, in their language.

A text's key is its place in a language file, such as `window.title`. The files are the engine's
own, and each `en.toml` or `zh.toml` in the product's `text` folder. English fills any gap.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from config.engine.checking.checks import texts_in
from config.engine.diagnostics import ConfigError
from config.engine.model import Tables
from config.engine.player.settings import SETTINGS
from config.engine.reading.toml import read_toml
from config.engine.schema.fields import Text
from ecs.errors import SessionError

if TYPE_CHECKING:
    from ecs.game import Refusal
    from ecs.storage.home import Trouble

_ENGINES_OWN = Path(__file__).parent / "text"

_model: type[Tables] | None = None


def use_text(model: type[Tables]) -> None:
    """From now on, `words` has the text that lies beside these tables."""
    global _model
    _model = model


def words(key: str, /, **details: object) -> str:
    """The text under a key, with its blanks filled in."""
    return _filled(_model, key, details)


def explain(refusal: "Refusal", tables: Tables | None = None) -> str:
    """In the text of those tables' product, if it may not be the one in use.

    A refusal with no text is rare enough to be missed by a game's maker, so it ends no run.
    """
    try:
        return _filled(type(tables) if tables else _model, refusal.reason, dict(refusal.details))
    except SessionError as error:
        return str(error)


def tell(trouble: "Trouble | None") -> str:
    return words(trouble.key, **trouble.details) if trouble else ""


def listed(items: Iterable[str]) -> str:
    return words("between.items").join(items)


def local(text: str | None) -> str:
    """A table's text, as the language has it under `rows.TABLE.ROW.FIELD`.

    Only the shipped text is translated. One that a designer has changed is shown as they wrote it.
    """
    if isinstance(text, Text) and _model:
        translated = texts_of(_model.folder, SETTINGS.language).get(f"rows.{text.key}")
        if translated and _shipped_texts(_model.load).get(text.key) == text:
            return translated
    return text or ""


@cache
def texts_of(folder: Path | None, language: str) -> dict[str, str]:
    """By key. The folder is that of a product's `Tables`."""
    folders = [_ENGINES_OWN, *([folder / "text"] if folder else [])]
    files = (file for each in folders for file in sorted(each.rglob(f"{language}.toml")))
    return {key: text for file in files for key, text in _flattened(read_toml(file))}


def unfilled(model: type[Tables], key: str) -> str | None:
    """A text of that product as it is written, if it has one."""
    texts = (texts_of(model.folder, language) for language in (SETTINGS.language, "en"))
    return next((each[key] for each in texts if key in each), None)


def _filled(model: type[Tables] | None, key: str, details: dict[str, object]) -> str:
    folder = model.folder if model else None
    language = SETTINGS.language if key in texts_of(folder, SETTINGS.language) else "en"
    blanks = {blank: local(v) if isinstance(v, Text) else v for blank, v in details.items()}
    try:
        return texts_of(folder, language)[key].format(**blanks)
    except (LookupError, ValueError):
        allowed = "".join(f" {{{blank}}}" for blank in details) or " none"
        raise SessionError(
            f"text/{language}.toml lacks {key}, or it has a bad blank. Its blanks may be:{allowed}"
        ) from None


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
