"""`tessera config import`: a workbook's edits, merged into a folder of tables or made a mod."""

import hashlib
import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from config.engine.collector import Collector
from config.engine.diagnostics import MOST_MISTAKES, Category, ConfigError, Diagnostic
from config.engine.loader import build
from config.engine.model import Tables
from config.engine.mods.writing import write_difference
from config.engine.reading.folder import Sources, is_mod, read_folder
from config.engine.reading.toml import LARGEST_FILE_BYTES, parse
from config.engine.rewriting.document import rewritten
from config.engine.schema.table import file_of
from config.engine.tools.authoring import write_copy
from config.engine.tools.output import ANY_TABLE, Output, check_outputs
from config.engine.tools.printing import command
from config.engine.workbook.merging import Merge
from config.engine.workbook.reading import Workbook
from config.engine.workbook.rows import Data, as_seen
from config.engine.workbook.summary import Change, changes, explained
from ecs.errors import FileError
from ecs.storage.files import Format, read_document, write_document
from ecs.storage.home import home_folder
from ecs.storage.writing import write_file, writing_to

_RECEIPT = Format("import")


class Import:
    """A workbook's edits laid over a folder's tables, and checked. Nothing is written yet.

    `base` is what counts as unedited. `last` is the workbook as it was last imported there.
    """

    def __init__(
        self,
        model: type[Tables],
        book: Workbook,
        folder: Path,
        base: dict[str, Data],
        last: dict[str, Data],
    ) -> None:
        self._model, self._book = model, book
        self.sources = read_folder(model, folder)
        self.before, warnings = build(model, self.sources, Collector())
        documents = model.versions().upgraded(self.sources.documents)
        self._now = {name: as_seen(book.sheets[name], documents[name]) for name in book.tables}
        self._merges = {name: self._merge(name, base.get(name, {}), last) for name in book.tables}
        if clashes := list(self._clashes()):
            raise ConfigError(clashes[:MOST_MISTAKES])
        changed = [name for name, merge in self._merges.items() if merge.data != self._now[name]]
        self.texts = {name: self._rewritten(name) for name in changed}
        """The new text of each table that changes."""
        documents |= {name: parse(Path(file_of(name)), text) for name, text in self.texts.items()}
        self.after, warnings = self._checked(documents) if changed else (self.before, warnings)
        self.warnings = book.warnings + warnings
        for name in changed:
            self._confirm(name, documents[name])

    def changes(self) -> Iterator[Change]:
        for name in self.texts:
            keys = self._book.sheets[name].key_names
            yield from changes(self._now[name], self._merges[name].data, keys, (name,))

    def _merge(self, name: str, base: Data, last: dict[str, Data]) -> Merge:
        """Merge a table.

        The last import's edits are first undone, so they do not clash with new ones.
        """
        first, theirs = self._book.sheets[name], self._now[name]
        if name in last:
            theirs = Merge(as_seen(first, last[name]), base, theirs, first.key_names).data
        return Merge(base, self._book.tables[name], theirs, first.key_names)

    def _clashes(self) -> Iterator[Diagnostic]:
        for name, merge in self._merges.items():
            file = Path(self.sources.folder, file_of(name))
            for clash in merge.clashes:
                cell, message = self._book.cell_at(name, clash.path), explained(clash, file)
                yield Diagnostic(Category.CLASH, str(self._book.path), message, cell=cell)

    def _rewritten(self, name: str) -> str:
        if any(map(self._model.versions().is_older, self.sources.documents.values())):
            migrate = command("tessera", "config", "migrate", Path(self.sources.folder))
            raise FileError(f"{self.sources.folder} is in an older format; first run {migrate}")
        file, keys = self.sources.files[name], self._book.sheets[name].key_names
        text = rewritten(file.text, self._now[name], self._merges[name].data, keys)
        if len(file.encode(text)) > LARGEST_FILE_BYTES:
            raise FileError(f"{file_of(name)} would be too large to read; take some rows out")
        return text

    def _checked(self, documents: dict[str, Any]) -> tuple[Tables, list[Diagnostic]]:
        try:
            config, warnings = build(
                self._model, Sources(documents, self.sources.folder), Collector()
            )
        except ConfigError as error:
            raise ConfigError(
                [*self._book.warnings, *map(self._placed, error.diagnostics)]
            ) from None
        return config, list(map(self._placed, warnings))

    def _placed(self, found: Diagnostic) -> Diagnostic:
        """A diagnostic moved to its cell, unless it is about something that only the folder has."""
        name = found.file.removesuffix(".toml")
        path = self._merges[name].our_path(found.path) if name in self._merges else None
        if path is None:
            return found
        cell = self._book.cell_at(name, path)
        return replace(found, file=str(self._book.path), folder="", cell=cell)

    def _confirm(self, name: str, document: Data) -> None:
        """Refuse a rewritten text that does not read back as exactly the merged data."""
        if as_seen(self._book.sheets[name], document) != self._merges[name].data:
            raise FileError(
                f"{file_of(name)} is laid out in a way that these edits cannot be written into; "
                "make them in the file itself"
            )


def import_into(model: type[Tables], path: Path, folder: Path) -> Import:
    """A folder that is absent or empty becomes a copy of the shipped tables, with the edits."""
    if is_mod(folder):
        raise FileError(f"{folder} is a mod, and not a whole set of tables; give it with --as-mod")
    book = Workbook(model, path)
    if _is_new(folder):
        done = _over_shipped(model, book)
        write_copy(model, folder, done.texts)
    else:
        done = Import(model, book, folder, book.memo.tables, _last_import(book, folder))
        files = {
            folder / file_of(n): done.sources.files[n].encode(t) for n, t in done.texts.items()
        }
        check_outputs(Output("--into", file, ANY_TABLE) for file in files)
        for file, data in files.items():
            write_file(file, data)
    _keep_receipt(book, folder)
    return done


def import_as_mod(model: type[Tables], path: Path, folder: Path) -> Import:
    done = _over_shipped(model, Workbook(model, path))
    write_difference(done.before, done.after, folder)
    return done


def _over_shipped(model: type[Tables], book: Workbook) -> Import:
    """Every difference from the tables shipped at the export, laid over today's shipped tables."""
    return Import(model, book, model.shipped(), book.memo.tables | book.memo.shipped, {})


def _is_new(folder: Path) -> bool:
    with writing_to(folder):
        return not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))


def _receipt(book: Workbook, folder: Path) -> Path:
    """Where an import is noted, so that a designer can edit the same cell and import it again."""
    names = b"\0".join(os.fsencode(each.resolve()) for each in (book.path, folder))
    return home_folder() / "imports" / f"{hashlib.sha256(names).hexdigest()[:16]}.json"


def _export_id(book: Workbook) -> str:
    return hashlib.sha256(repr(book.memo).encode()).hexdigest()


def _last_import(book: Workbook, folder: Path) -> dict[str, Data]:
    with suppress(FileError):
        receipt = read_document(_receipt(book, folder), _RECEIPT)
        if receipt["export"] == _export_id(book):
            return dict(receipt["tables"])
    return {}


def _keep_receipt(book: Workbook, folder: Path) -> None:
    edited = {
        name: data for name, data in book.tables.items() if data != book.memo.tables.get(name)
    }
    try:
        path = _receipt(book, folder)
        with writing_to(path):
            if edited or path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                write_document(path, _RECEIPT, {"export": _export_id(book), "tables": edited})
    except FileError as error:
        logging.getLogger("tessera").warning("%s; export afresh before you edit further", error)
