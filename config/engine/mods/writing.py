"""Writes mods: an empty one, the difference of two sets of tables, or a zip."""

import re
import zlib
from pathlib import Path

import tomli_w

from config.engine.diagnostics import ConfigError
from config.engine.model import Tables
from config.engine.mods.difference import Changes, changes_between
from config.engine.mods.files import MANIFEST_FILE, files_at
from config.engine.mods.mod import Mod, mod_of, read_mod
from config.engine.mods.stack import apply_mods
from config.engine.reading.names import normal_name
from config.engine.schema.fields import LONGEST_NAME
from config.engine.schema.table import file_of
from config.engine.tools.output import NOTHING, Kind, Output, check_outputs
from config.engine.versions import KEY
from ecs.errors import FileError
from ecs.storage.writing import write_file, writing_to

_MANIFEST = """\
{names}version = "1.0.0"
{key} = {version}  # of the tables for which it is written

# description = "What it does, in a sentence."
# needs = ["other-mod>=1.2"]
# starts = 2027-01-09T00:00:00Z
# ends = 2027-01-11T00:00:00Z

# Beside this file, put a file for each table that the mod changes, with only the changes.
# Text goes in text/en.toml, and likewise for other languages.
"""


def write_new(model: type[Tables], folder: Path) -> None:
    check_outputs([Output("FOLDER", folder / MANIFEST_FILE, NOTHING)], in_folder=True)
    _write(folder, {MANIFEST_FILE: _manifest_for(model, folder)})


def write_difference(before: Tables, after: Tables, folder: Path) -> list[str]:
    """Write the mod that turns the first tables into the second. Returns the tables that differ.

    In a folder that is already a mod, it keeps mod.toml and the text. It replaces only those tables
    that it wrote itself, and that have not been edited since.
    """
    model, changes = type(before), changes_between(before, after)
    paths = [folder / file_of(name) for name in model.schemas()]
    unedited = Kind("an unedited difference of tables", _is_unedited)
    check_outputs((Output("the mod", path, unedited) for path in paths), in_folder=True)
    fresh, head = {MANIFEST_FILE: _manifest_for(model, folder)}, {}
    if (is_a_mod := (folder / MANIFEST_FILE).exists()) and _is_older(model, folder):
        head = {KEY: model.versions().latest}
    files = {file_of(name): _marked(head | each) for name, each in changes.items()}
    mod = mod_of(model, fresh | files, folder)
    if changes_between(apply_mods(before, [mod]).config, after):
        raise FileError(f"cannot write {folder}: no mod can say how these tables differ")
    _write(folder, files if is_a_mod else fresh | files)
    with writing_to(folder):
        for path in paths:
            if path.name not in files:
                path.unlink(missing_ok=True)
    return list(changes)


def write_zip(mod: Mod, path: Path) -> None:
    def is_same_mod(other: Path) -> bool:
        try:
            return mod.mod_id.encode() in files_at(other)[MANIFEST_FILE]
        except ConfigError:
            return False

    kind = Kind(f"a zip of {mod.mod_id}", is_same_mod)
    check_outputs([Output("--out", path, kind)], [mod.place])
    write_file(path, mod.zipped())


def _manifest_for(model: type[Tables], folder: Path) -> bytes:
    """The text of a new mod.toml. The mod is named after its folder."""
    words = re.findall(r"[^\W_]+", normal_name(folder.resolve().name)) or ["my", "mod"]
    mod_id = "-".join(words).lower()[:LONGEST_NAME]
    title = " ".join(word[0].upper() + word[1:] for word in words)[:LONGEST_NAME]
    names = tomli_w.dumps({"mod_id": mod_id, "display_name": title})
    return _MANIFEST.format(names=names, key=KEY, version=model.versions().latest).encode()


def _is_older(model: type[Tables], folder: Path) -> bool:
    return read_mod(model, folder).tables_version < model.versions().latest


def _marked(changes: Changes) -> bytes:
    body = _as_toml(changes).encode()
    return _mark_of(body) + b"\n" + body


def _as_toml(changes: Changes) -> str:
    """The changes as TOML. Each row gets a [[rows]] heading, as in the tables, however short."""
    parts = [tomli_w.dumps({key: each for key, each in changes.items() if key != "rows"})]
    rows = changes.get("rows", [])
    if not (isinstance(rows, list) and rows and all(isinstance(each, dict) for each in rows)):
        return tomli_w.dumps(changes)
    parts += ("[[rows]]" + tomli_w.dumps({"rows": row}).removeprefix("[rows]") for row in rows)
    return "\n".join(filter(None, parts))


def _mark_of(body: bytes) -> bytes:
    return b"# Made as a difference of tables (%08x). Edit it as you like." % zlib.crc32(body)


def _is_unedited(path: Path) -> bool:
    mark, _, body = path.read_bytes().replace(b"\r\n", b"\n").partition(b"\n")
    return mark == _mark_of(body)


def _write(folder: Path, files: dict[str, bytes]) -> None:
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        write_file(folder / name, data)
