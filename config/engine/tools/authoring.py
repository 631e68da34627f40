"""Writes folders of tables: a fresh or changed copy, its schemas, or an older one migrated."""

import itertools
import json
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

import tomli

from config.engine.collector import Collector
from config.engine.loader import build
from config.engine.model import Tables
from config.engine.overrides import Override, overridden
from config.engine.reading.folder import Sources, read_folder
from config.engine.reading.toml import TextFile, read_file
from config.engine.rewriting.document import rewritten
from config.engine.schema.json_schema import json_schema
from config.engine.schema.table import file_of
from config.engine.tools.output import ANY_TABLE, NOTHING, Kind, Output, check_outputs
from ecs.storage.writing import write_file, writing_to

Model = type[Tables]

_SCHEMAS_FOLDER = "schemas"
_LARGEST_SCHEMA_BYTES = 1 << 20


def write_copy(model: Model, folder: Path, edited: Mapping[str, str] | None = None) -> int:
    """Copy the shipped tables, and return how many. `edited` has texts to write in their place."""
    check_outputs(table_outputs(model, "FOLDER", folder, NOTHING), in_folder=True)
    texts = {name: read_file(model.shipped() / file_of(name)).text for name in model.schemas()}
    texts |= edited or {}
    write_tables(model, folder, {name: (_heading(name) + texts[name]).encode() for name in texts})
    return len(model.schemas())


def table_outputs(model: Model, flag: str, folder: Path, kind: Kind) -> list[Output]:
    """Every file that `write_tables` writes. `kind` says which existing tables it may replace."""
    tables = [Output(flag, folder / file_of(name), kind) for name in model.schemas()]
    return tables + _schema_outputs(model, flag, folder / _SCHEMAS_FOLDER)


def write_tables(model: Model, folder: Path, tables: dict[str, bytes]) -> None:
    write_schemas(model, folder / _SCHEMAS_FOLDER)
    for name, data in tables.items():
        write_file(folder / file_of(name), data)


def changed_tables(
    model: Model, sources: Sources, overrides: Sequence[Override] = (), with_schemas: bool = True
) -> dict[str, bytes]:
    """Each table's file in today's format, with these settings written into it.

    Comments, encodings, byte-order marks and line ends stay as they were.
    """
    documents = overridden(model.versions().upgraded(sources.documents), overrides)
    tables = {}
    for name, schema in model.schemas().items():
        file = sources.files.get(name, TextFile())
        text = file.text or _added(model, name, with_schemas)
        old = sources.documents[name] if file.text else tomli.loads(text)
        if old != documents[name]:
            keys = getattr(schema, "key_fields", ())
            text = rewritten(text, old, documents[name], keys, renames=True)
        tables[name] = file.encode(text)
    return tables


def write_schemas(model: Model, folder: Path) -> int:
    check_outputs(_schema_outputs(model, "FOLDER", folder), in_folder=True)
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
    for name in model.schemas():
        text = json.dumps(json_schema(model, name), indent=2, ensure_ascii=False) + "\n"
        write_file(folder / _schema_file(name), text.encode())
    return len(model.schemas())


def migrate_folder(model: Model, folder: Path) -> Path | None:
    """Migrate a valid folder in place. Returns the backup, or None if it was up to date."""
    sources, versions = read_folder(model, folder), model.versions()
    build(model, sources, Collector())
    if not any(map(versions.is_older, sources.documents.values())):
        return None
    with_schemas = (folder / _SCHEMAS_FOLDER).is_dir()
    changed, files = changed_tables(model, sources, with_schemas=with_schemas), sources.files
    # The older files are written last, so that an interrupted migration can be run again.
    names = sorted(changed, key=lambda name: versions.is_older(sources.documents[name]))
    is_same = {name: changed[name] == file.encode(file.text) for name, file in files.items()}
    tables = {name: changed[name] for name in names if not is_same.get(name)}
    outputs = [Output("FOLDER", folder / file_of(name), ANY_TABLE) for name in tables]
    schemas = _schema_outputs(model, "FOLDER", folder / _SCHEMAS_FOLDER) if with_schemas else []
    check_outputs(outputs + schemas)
    backup = _back_up(folder, list(sources.files))
    for name, data in tables.items():
        write_file(folder / file_of(name), data)
    if with_schemas:
        write_schemas(model, folder / _SCHEMAS_FOLDER)
    return backup


def _schema_outputs(model: Model, flag: str, folder: Path) -> list[Output]:
    kind = Kind("the schema of a table", _is_schema)
    return [Output(flag, folder / _schema_file(name), kind) for name in model.schemas()]


def _is_schema(path: Path) -> bool:
    """Whether a file is one of our schemas, which has its table's file name as its title."""
    table = file_of(path.name.partition(".")[0])
    with path.open("rb") as file:
        return f'"title": "{table}"'.encode() in file.read(_LARGEST_SCHEMA_BYTES)


def _back_up(folder: Path, names: list[str]) -> Path:
    places = (folder / f"backup-{number}" for number in itertools.count(1))
    backup = next(place for place in places if not place.exists())
    with writing_to(backup):
        backup.mkdir()
        for file in map(file_of, names):
            shutil.copy2(folder / file, backup / file)
    return backup


def _added(model: Model, name: str, with_schema: bool) -> str:
    """The starting text of a table that did not exist when the folder was written."""
    return _heading(name) * with_schema + model.versions().first_text(name)


def _heading(name: str) -> str:
    return f"#:schema ./{_SCHEMAS_FOLDER}/{_schema_file(name)}\n"


def _schema_file(name: str) -> str:
    return f"{name}.schema.json"
