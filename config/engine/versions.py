"""The version of the tables' format, and the steps by which older tables reach it."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomli

from config.engine.diagnostics import Category, Problem
from config.engine.phrases import shown
from ecs.migration import Migration, SnapshotEdit, StepTables, change_field

Document = dict[str, Any]
"""The data of one file."""

KEY = "schema_version"

Moved = Mapping[str, list[dict[str, Any]]]
"""New rows for other tables, by table, that an edit made from fields it took out of its own."""


@dataclass(frozen=True, slots=True, kw_only=True)
class TableChanges:
    """The part of a step that changes the tables, in a folder, a save or a replay."""

    version: int
    """The `schema_version` that these changes lead to."""
    new_tables: Mapping[str, str | Path] = field(default_factory=dict)
    """The TOML, or its file, that older data gets for each table it lacks.

    It is frozen here, so that later edits of the shipped table do not change old games.
    """
    edits: Mapping[str, Callable[[Document], Moved | None]] = field(default_factory=dict)
    """An edit for each table.

    It changes the data in place, and may return rows for other tables.
    """

    def __call__(self, tables: dict[str, Document]) -> None:
        """Apply this one step to all the tables of a save or a replay.

        Those go a step at a time, in turn with the snapshots. A folder goes through
        `Versions.upgrade` instead, since each of its files may be of another version.
        """
        older = [name for name, document in tables.items() if document[KEY] == self.version - 1]
        for name in self.new_tables:
            tables.setdefault(name, tomli.loads(self.text_of(name)) | {KEY: self.version})
        for name in older:
            for table, rows in self.edit(name, tables[name]).items():
                _add_rows(tables[table], rows)

    def text_of(self, table: str) -> str:
        text = self.new_tables[table]
        return text.read_text(encoding="utf-8") if isinstance(text, Path) else text

    def edit(self, table: str, document: Document) -> Moved:
        moved = None
        if edit := self.edits.get(table):
            with suppress(AttributeError, LookupError, TypeError):  # the checks will say why
                moved = edit(document)
        document[KEY] = self.version
        return moved or {}


def _add_rows(document: Document, rows: list[dict[str, Any]]) -> None:
    """Append rows. Each replaces any row with the same key, which is its first field."""
    if not rows:
        return
    key = next(iter(rows[0]))
    with suppress(AttributeError, TypeError):  # the checks will say why
        added = {str(row.get(key)): row for row in rows}
        kept = [row for row in document.get("rows", ()) if str(row.get(key)) not in added]
        document["rows"] = [*kept, *added.values()]


def follow_rows(component: str, name: str, table: str, key: str) -> SnapshotEdit:
    """An edit that updates a field holding a row's index, if the step has moved that row."""

    def edit(snapshot: dict[str, Any], tables: StepTables) -> None:
        before, after = ([row[key] for row in each[table]["rows"]] for each in tables)
        if before != after:
            places = {row: place for place, row in enumerate(after)}
            change_field(component, name, lambda place: places[before[place]])(snapshot, tables)

    return edit


class Versions:
    """What a product's chain of migrations does to its tables."""

    def __init__(self, migrations: Iterable[Migration]) -> None:
        self._steps = [each.tables for each in migrations if isinstance(each.tables, TableChanges)]
        self.latest = len(self._steps) + 1
        if [step.version for step in self._steps] != list(range(2, self.latest + 1)):
            raise TypeError("the first TableChanges leads to version=2, the next to 3, and so on")

    def is_newer(self, document: Document) -> bool:
        return _stated(document) > self.latest

    def is_older(self, document: Document) -> bool:
        return 0 < _stated(document) < self.latest

    def problem(self, document: Document) -> Problem | None:
        """What is wrong with a file's version, or None if it is today's."""
        if _stated(document) == self.latest:
            return None
        if self.is_newer(document):
            fault = f"{shown(document[KEY])} is newer than this game's, {self.latest}; upgrade it"
        elif KEY in document:
            fault = f"must be a whole number from 1, not {shown(document[KEY])}"
        else:
            fault = "is missing"
        advice = f"; begin the file with {KEY} = {self.latest}" * (not self.is_newer(document))
        return Problem(Category.VERSION, (KEY,), f"{KEY} {fault}{advice}")

    def tables_added_since(self, documents: Iterable[Document]) -> list[str]:
        """The tables that did not exist when the oldest of these files was written."""
        oldest = min(map(_stated, filter(self.is_older, documents)), default=self.latest)
        return [name for step in self._steps[oldest - 1 :] for name in step.new_tables]

    def first_text(self, name: str) -> str:
        """The frozen text of an added table, as the step that added it gives it."""
        return self._step_adding(name).text_of(name)

    def new_table(self, name: str) -> Document:
        """The data that an older folder gets for an added table, after any later steps."""
        document = tomli.loads(self.first_text(name)) | {KEY: self._step_adding(name).version}
        self.upgrade({name: document})
        return document

    def _step_adding(self, name: str) -> TableChanges:
        return next(each for each in self._steps if name in each.new_tables)

    def upgraded(self, documents: Mapping[str, Any]) -> dict[str, Any]:
        """The files brought up to date, without changing those that are given."""
        documents = dict(documents)
        if any(map(self.is_older, documents.values())):
            self.upgrade(documents := deepcopy(documents))
        return documents

    def upgrade(self, documents: dict[str, Any]) -> None:
        """Bring the files that are older up to date, in place. Rows may move to other tables."""
        for name in [name for name, document in documents.items() if self.is_older(document)]:
            for step in self._steps[_stated(documents[name]) - 1 :]:
                edited = step.edit(name, documents[name]).items()
                moved: Any = {table: {KEY: step.version, "rows": rows} for table, rows in edited}
                self.upgrade(moved)
                for table, each in moved.items():
                    _add_rows(documents.setdefault(table, {KEY: self.latest}), each["rows"])


def _stated(document: Document) -> int:
    """The version that a file states, or 0 if it states none that makes sense."""
    version = document.get(KEY)
    if isinstance(version, float) and version.is_integer():
        return int(version)
    return version if isinstance(version, int) and not isinstance(version, bool) else 0
