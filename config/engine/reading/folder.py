"""Reads a folder of tables, as far as it can be read."""

import os
import pickle
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from config.engine.diagnostics import Category, ConfigError, Diagnostic
from config.engine.mods.applied import MANIFEST
from config.engine.phrases import nearest, shown
from config.engine.reading import toml as reading
from config.engine.schema.table import file_of

if TYPE_CHECKING:
    from config.engine.model import Tables

MOST_REMEMBERED = 256
"""How many versions of tables are kept as parsed, and as checked, to make the next load quick."""
LARGEST_REMEMBERED = 1 << 17
"""In characters or bytes. With the number above, it bounds the memory that they take."""

_INIT = "tessera config init DIR"


@dataclass(slots=True)
class Sources:
    """Tables before they are checked, by name."""

    documents: dict[str, Any]
    folder: str = ""
    files: dict[str, reading.TextFile] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    """The faults of files that are missing, unknown or unreadable."""

    @property
    def texts(self) -> dict[str, str]:
        return {name: file.text for name, file in self.files.items()}


def read_folder(model: "type[Tables]", folder: Path) -> Sources:
    files = _list(model, folder)
    present = [name for name in model.schemas() if file_of(name) in files]
    sources = Sources({}, str(folder))
    for name in present:
        path = folder / file_of(name)
        try:
            sources.files[name] = reading.read_file(path)
            sources.documents[name] = _parse_once(path, sources.files[name].text)
        except ConfigError as error:
            sources.diagnostics += error.diagnostics
    absent = _fill_in(model, sources, present)
    strays = [file for file in files if file not in map(file_of, present) and not is_litter(file)]
    sources.diagnostics += _misnamed(strays, absent)
    return sources


def read_data(model: "type[Tables]", data: Any) -> Sources:
    """Read the tables that a save or a replay holds."""
    given = data if isinstance(data, dict) else {}
    present = [name for name in model.schemas() if isinstance(given.get(name), dict)]
    sources = Sources({name: given[name] for name in present})
    absent = _fill_in(model, sources, present)
    sources.diagnostics += (_missing(name, "the file may be older than it") for name in absent)
    return sources


def _parse_once(path: Path, text: str) -> Any:
    """A file's data, which the caller is free to change."""
    if len(text) > LARGEST_REMEMBERED:
        return reading.parse(path, text)
    return pickle.loads(_pickled(path.name, text))


@lru_cache(MOST_REMEMBERED)
def _pickled(file: str, text: str) -> bytes:
    return pickle.dumps(reading.parse(Path(file), text))


def _fill_in(model: "type[Tables]", sources: Sources, present: list[str]) -> list[str]:
    """Add the tables that did not exist when the rest were written. Returns those still absent."""
    versions, absent = model.versions(), [name for name in model.schemas() if name not in present]
    younger = set(absent) & set(versions.tables_added_since(sources.documents.values()))
    sources.documents |= {n: versions.new_table(n) for n in absent if n in younger}
    return [name for name in absent if name not in younger]


def is_mod(path: Path) -> bool:
    """Whether a path looks like a mod: a zip, or a folder with a mod.toml."""
    is_zip = path.suffix.lower() == ".zip" and os.path.isfile(path)  # noqa: PTH113
    return is_zip or os.path.lexists(path / file_of(MANIFEST))


def is_litter(file: str) -> bool:
    """Whether a file is of a kind that editors and file managers leave behind."""
    endings = ("~", ".swp", ".bak", ".orig")
    return file.startswith((".", "#", "~")) or file.endswith(endings) or file == "taplo.toml"


def _missing(name: str, advice: str = f"{_INIT} writes a folder to copy it from") -> Diagnostic:
    message = f"this table is missing; {advice}"
    return Diagnostic(Category.MISSING_FILE, file_of(name), message)


def _list(model: "type[Tables]", folder: Path) -> list[str]:
    if is_mod(folder):
        message = "this is a mod, and not a whole set of tables; give it with --mod"
        raise ConfigError([Diagnostic(Category.MISSING_FILE, str(folder), message)])
    try:
        files = sorted(path.name for path in folder.iterdir())
        ours = set(map(file_of, model.schemas()))
        known, others = ours & set(files), [f for f in set(files) - ours if _is_stray(f)]
        if known and len(others) <= max(len(known), 1):
            return files
        message = f"this folder holds no tables; {_INIT} makes one that does"
        if others:
            message = "this folder holds no tables of this game; for another game's, give --game"
    except NotADirectoryError:
        message = "this is a file; name the folder that holds the tables"
    except OSError as error:
        message = f"this folder cannot be read ({error.strerror}); {_INIT} makes a new one"
    raise ConfigError([Diagnostic(Category.MISSING_FILE, str(folder), message)])


def _is_stray(file: str) -> bool:
    return file.endswith(".toml") and not is_litter(file)


def _misnamed(strays: list[str], absent: list[str]) -> list[Diagnostic]:
    """The unknown and missing files. A misspelt file is both, but is reported only once."""
    found, absent = [], list(absent)
    for file in strays:
        stem = file.partition(".")[0]
        if file.lower().endswith(".toml"):
            advice = "move the file out of the folder"
            if guess := nearest(stem, absent):
                absent.remove(guess)
                advice = f"did you mean {file_of(guess)}?"
            message = f"no table has this name; {advice}"
            found.append(Diagnostic(Category.UNKNOWN_FILE, file, message))
        elif stem in absent:
            absent.remove(stem)
            found.append(_missing(stem, f"if it is {shown(file)}, rename that to {file_of(stem)}"))
    return found + [_missing(name) for name in absent]
