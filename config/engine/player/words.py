"""All that a player reads, in their language."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from config.engine.player.settings import SETTINGS
from config.engine.reading.toml import read_toml

_FOLDER = Path(__file__).parents[2] / "text"


def words(key: str, /, **details: object) -> str:
    """The text under a key such as `defense.no_energy`, with its blanks filled in."""
    section, _, name = key.partition(".")
    if SETTINGS.language != "en":
        details = {blank: local(v) if isinstance(v, str) else v for blank, v in details.items()}
    return _texts(SETTINGS.language)[section][name].format(**details)


def listed(items: Iterable[str]) -> str:
    return words("between.items").join(items)


def local(text: str | None) -> str:
    """A table's own text, unless the language's `[names]` has another for it."""
    return _texts(SETTINGS.language).get("names", {}).get(text, text) if text else ""


@cache
def _texts(language: str) -> dict[str, dict[str, str]]:
    return read_toml(_FOLDER / f"{language}.toml")
