"""Checks a mod's files of text against the game's English, and against the tables that it made."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from config.engine.diagnostics import (
    MOST_MISTAKES,
    Category,
    Diagnostic,
    KeyPath,
    Problem,
    Severity,
)
from config.engine.mods.mod import Mod, ModFile
from config.engine.phrases import nearest, shown
from config.engine.player.blanks import fault_in_text
from config.engine.player.words import LANGUAGE_NAME, ROWS, is_language
from config.engine.schema.allowed import value_at

MOST_TEXTS = 20_000
"""The most texts in one file."""

_MOST_GUESSES = 10
_OPEN_SECTIONS = ("mode.", "figure.")
"""Keys that a mod may add although the English lacks them, since the plain menu tries them."""


def read_text(
    mod: Mod, english: Mapping[str, str], in_tables: Mapping[str, str], found: list[Diagnostic]
) -> dict[str, dict[str, str]]:
    """A mod's valid texts, by language and then by key. `in_tables` has the tables' own texts."""
    known: dict[str, str | None] = {LANGUAGE_NAME: None, **english}
    known |= {"mod.display_name": None, "mod.description": None}
    known |= {ROWS + key: None for key in in_tables}
    texts: dict[str, dict[str, str]] = {}
    for name, file in mod.languages.items():
        language, problems = code_of(name), list[Problem]()
        if not is_language(language) or language in texts:
            message = "each language has one file, named by its code; call it such as fr.toml"
            problems.append(Problem(Category.UNKNOWN_FILE, (), message))
        else:
            texts[language] = _texts_in(file, known, problems)
        found += map(file.diagnose, problems[:MOST_MISTAKES])
    return texts


def own_text(mod: Mod, field: str, language: str) -> str:
    """A field of mod.toml in a language, from its `[mod]` section. The mod need not be in force."""
    files = (file for name, file in mod.languages.items() if code_of(name) == language)
    text = next((value_at(file.data, ("mod", field)) for file in files), None)
    return str(getattr(mod.manifest, field) or "") if fault_in_text(text, None) else str(text)


def code_of(file_stem: str) -> str:
    return file_stem.lower().replace("_", "-")


def _texts_in(
    file: ModFile, known: Mapping[str, str | None], problems: list[Problem]
) -> dict[str, str]:
    texts, entries = {}, list(islice(_entries(file.data, ()), MOST_TEXTS + 1))
    if len(entries) > MOST_TEXTS:
        message = f"this file has more texts than the limit of {MOST_TEXTS:,}; remove some"
        problems.append(Problem(Category.TOO_LARGE, (), message))
        return {}
    for path, text in entries:
        key = ".".join(map(str, path))
        if key not in known and not key.startswith(_OPEN_SECTIONS):
            guess = nearest(key, known) if len(problems) < _MOST_GUESSES else None
            advice = f"did you mean {guess}?" if guess else "remove it"
            message = f"the game has no text {shown(key)}, so this is never shown; {advice}"
            problems.append(Problem(Category.UNKNOWN_FIELD, path, message, Severity.WARNING))
        elif fault := fault_in_text(text, known.get(key, "")):
            problems.append(Problem(Category.WRONG_TYPE, path, fault))
        else:
            texts[key] = text
    return texts


def _entries(data: dict[str, Any], path: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    for key, value in data.items():
        if isinstance(value, dict):
            yield from _entries(value, (*path, key))
        else:
            yield (*path, key), value
