"""`Mod`: one mod as it was read, which can point at any line of its own files."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from config.engine.diagnostics import Category, ConfigError, Diagnostic, Problem
from config.engine.model import Tables
from config.engine.mods.files import MANIFEST_FILE, TEXT_FOLDER, files_at, files_in_zip, zip_of
from config.engine.mods.manifest import Manifest, read_manifest
from config.engine.phrases import nearest
from config.engine.reading import toml as reading
from config.engine.reading.positions import Positions
from config.engine.schema.table import file_of
from config.engine.versions import KEY, Versions


class Additions(list[Any]):
    """A list that a migration has made out of an old mod's other fields.

    The mod did not set that list, so these entries are added to those that the row already has.
    """


@dataclass(frozen=True)
class ModFile:
    path: Path
    """The path that messages show. It may lead into a zip."""
    source: reading.TextFile
    data: dict[str, Any]

    @cached_property
    def positions(self) -> Positions:
        return Positions(self.source.text)

    def diagnose(self, problem: Problem) -> Diagnostic:
        return self.positions.diagnose(problem, str(self.path))


@dataclass(frozen=True, eq=False)
class Mod:
    place: Path
    """Its folder or its zip."""
    manifest: Manifest
    files: dict[str, ModFile]
    """Its files, by their names within the mod."""
    changes: dict[str, dict[str, Any]]
    """Its changes, by table, migrated to today's format."""
    tables_version: int
    """The `schema_version` for which it was written."""

    @property
    def mod_id(self) -> str:
        return self.manifest.mod_id

    def __str__(self) -> str:
        return f"{self.mod_id} {self.manifest.version}"

    @property
    def languages(self) -> dict[str, ModFile]:
        """Its files of text, by the language that each is named after."""
        paths = map(PurePosixPath, self.files)
        return {path.stem: self.files[str(path)] for path in paths if _is_text(path)}

    def file_for(self, table: str) -> ModFile:
        """The file that changes a table, or mod.toml if the changes came from a migration."""
        return self.files.get(file_of(table), self.files[MANIFEST_FILE])

    def is_named_by(self, diagnostic: Diagnostic) -> bool:
        return Path(diagnostic.file).is_relative_to(self.place)

    def contents(self) -> dict[str, bytes]:
        """Its files, with the tables' version stated, so that a later game can migrate them."""
        files = {name: file.source.data for name, file in self.files.items()}
        if KEY not in (own := self.files[MANIFEST_FILE]).data:
            stated = f"{own.source.text.rstrip()}\n{KEY} = {self.tables_version}\n"
            files[MANIFEST_FILE] = own.source.encode(stated)
        return files

    def zipped(self) -> bytes:
        return zip_of(self.contents())


def read_mod(model: type[Tables], path: Path) -> Mod:
    """Read a folder or a zip.

    Raises ConfigError. Its values are checked later, when it is applied.
    """
    return mod_of(model, files_at(path), path)


def read_mods(model: type[Tables], paths: Iterable[Path]) -> list[Mod]:
    """Read several mods. Raises one ConfigError that lists the faults of all of them."""
    mods, found = [], list[Diagnostic]()
    for path in paths:
        try:
            mods.append(read_mod(model, path))
        except ConfigError as error:
            found += error.diagnostics
    if found:
        raise ConfigError(found)
    return mods


def read_zipped_mod(model: type[Tables], data: bytes, name: str) -> Mod:
    """`name` is what messages call the zip."""
    return mod_of(model, files_in_zip(data, name), Path(name))


def mod_of(model: type[Tables], contents: dict[str, bytes], place: Path) -> Mod:
    found = list(_misnamed(model, contents, place))
    files = {} if found else _parsed(contents, place, found)
    if found:
        raise ConfigError(found)
    own, versions = files[MANIFEST_FILE], model.versions()
    problems: list[Problem] = []
    manifest = read_manifest(own.data, problems)
    found += map(own.diagnose, problems)
    tables = {name: files[file_of(name)] for name in model.schemas() if file_of(name) in files}
    for file in (own, *tables.values()):
        if problem := _version_problem(versions, file.data):
            found.append(file.diagnose(problem))
    if found or not manifest:
        raise ConfigError(found)
    version = int(own.data.get(KEY, versions.latest))
    documents = {name: {KEY: version} | file.data for name, file in tables.items()}
    return Mod(place, manifest, files, _upgraded(versions, documents), version)


def _upgraded(versions: Versions, documents: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """Migrate an old mod's changes by the same steps as an old folder's tables."""
    upgraded = versions.upgraded(documents)
    for name, document in documents.items():
        if versions.is_older(document):
            _mark_additions(document, upgraded[name])
    return {name: {k: v for k, v in each.items() if k != KEY} for name, each in upgraded.items()}


def _mark_additions(before: dict[str, Any], after: dict[str, Any]) -> None:
    """Mark each list that the migration made as `Additions`, unless it was only renamed."""
    rows = [each.get("rows", [each]) for each in (before, after)]
    for old, new in zip(*rows, strict=False) if all(isinstance(r, list) for r in rows) else ():
        for field, value in new.items() if isinstance(old, dict) else ():
            if isinstance(value, list) and field not in old and value not in old.values():
                new[field] = Additions(value)


def _version_problem(versions: Versions, data: dict[str, Any]) -> Problem | None:
    return versions.problem(data) if KEY in data and not versions.is_older(data) else None


def _parsed(contents: dict[str, bytes], place: Path, found: list[Diagnostic]) -> dict[str, ModFile]:
    files = {}
    for name, data in contents.items():
        path = place / name
        try:
            source = reading.decode_file(path, data)
            files[name] = ModFile(path, source, reading.parse(path, source.text))
        except ConfigError as error:
            found += (replace(each, file=str(path)) for each in error.diagnostics)
    return files


def _is_text(path: PurePosixPath) -> bool:
    return path.parent.name == TEXT_FOLDER and path.suffix == ".toml"


def _misnamed(model: type[Tables], contents: dict[str, bytes], place: Path) -> Iterator[Diagnostic]:
    known = {MANIFEST_FILE, *map(file_of, model.schemas())}
    for path in map(PurePosixPath, contents):
        if str(path) in known or _is_text(path):
            continue
        stem = path.name.partition(".")[0]
        if path.parent.name == TEXT_FOLDER:
            message = f"no language has this name; rename it to {stem}.toml"
        elif path.name in known:
            message = f"a mod's tables lie beside {MANIFEST_FILE}; move this file there"
        elif guess := nearest(stem, model.schemas()):
            message = f"no table has this name; did you mean {file_of(guess)}?"
        else:
            message = "no table has this name; move the file out of the mod, or give --game"
        yield Diagnostic(Category.UNKNOWN_FILE, str(place / path), message)
