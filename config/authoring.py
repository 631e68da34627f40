"""Writes folders of tables: a fresh or changed copy, its schemas, or an older one migrated."""

import itertools
import json
import shutil
from collections.abc import Sequence
from pathlib import Path

import tomlkit

from config import versions
from config.collector import Collector
from config.folder import SHIPPED_TABLES, Sources, read_folder
from config.json_schema import json_schema
from config.loader import build
from config.output import OutputError, write_file, writing_to
from config.overrides import Override
from config.schemas import SCHEMAS, file_of

_SCHEMAS_FOLDER = "schemas"


def write_copy(folder: Path) -> int:
    """Returns how many tables it wrote."""
    check_holds_no_tables(folder)
    write_schemas(folder / _SCHEMAS_FOLDER)
    for name in SCHEMAS:
        write_file(folder / file_of(name), _shipped(name, with_schema=True).encode())
    return len(SCHEMAS)


def check_holds_no_tables(folder: Path) -> None:
    with writing_to(folder):
        if taken := [file for file in map(file_of, SCHEMAS) if (folder / file).exists()]:
            raise OutputError(f"{folder} already holds {taken[0]}; name a new folder")


def write_changed(folder: Path, sources: Sources, overrides: Sequence[Override]) -> None:
    """A copy of some tables, comments and all, with these settings written into it."""
    write_schemas(folder / _SCHEMAS_FOLDER)
    for name in SCHEMAS:
        text = sources.texts[name] if name in sources.texts else _shipped(name, with_schema=True)
        changes = [each for each in overrides if each.table == name]
        if changes or versions.is_older(sources.documents[name]):
            document = tomlkit.parse(text)
            if versions.is_older(document):
                versions.upgrade(name, document)
            for change in changes:
                change.apply(document)
            text = tomlkit.dumps(document)
        write_file(folder / file_of(name), text.encode())


def write_schemas(folder: Path) -> int:
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
    for name in SCHEMAS:
        text = json.dumps(json_schema(name), indent=2, ensure_ascii=False) + "\n"
        write_file(folder / _schema_file(name), text.encode())
    return len(SCHEMAS)


def migrate_folder(folder: Path) -> Path | None:
    """Returns the backup, or None if there was nothing to do. A faulty folder is left alone."""
    sources = read_folder(folder)
    build(sources, Collector())
    older = [name for name in sources.texts if versions.is_older(sources.documents[name])]
    if not older:
        return None
    with_schemas = (folder / _SCHEMAS_FOLDER).is_dir()
    # New tables go first: they count as younger only while an older file is left.
    texts = {name: _shipped(name, with_schemas) for name in SCHEMAS if name not in sources.texts}
    for name in older:
        document = tomlkit.parse(sources.texts[name])
        versions.upgrade(name, document)
        texts[name] = tomlkit.dumps(document)
    backup = _back_up(folder, list(sources.texts))
    for name, text in texts.items():
        write_file(folder / file_of(name), text.encode())
    if with_schemas:
        write_schemas(folder / _SCHEMAS_FOLDER)
    return backup


def _back_up(folder: Path, names: list[str]) -> Path:
    places = (folder / f"backup-{number}" for number in itertools.count(1))
    backup = next(place for place in places if not place.exists())
    with writing_to(backup):
        backup.mkdir()
        for file in map(file_of, names):
            shutil.copy2(folder / file, backup / file)
    return backup


def _shipped(name: str, with_schema: bool) -> str:
    heading = f"#:schema ./{_SCHEMAS_FOLDER}/{_schema_file(name)}\n" * with_schema
    return heading + (SHIPPED_TABLES / file_of(name)).read_text(encoding="utf-8")


def _schema_file(name: str) -> str:
    return f"{name}.schema.json"
