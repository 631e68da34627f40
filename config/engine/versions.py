"""The version of the tables' format, and the steps by which older tables reach it."""

from collections.abc import Callable, Iterable, Mapping, MutableMapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import tomli

from config.engine.diagnostics import Category, Problem
from config.engine.phrases import shown
from ecs.migration import Migration, SnapshotEdit, StepTables, change_field

Document = MutableMapping[str, Any]
"""One file, as tomli or tomlkit parses it."""

KEY = "schema_version"


@dataclass(frozen=True, slots=True, kw_only=True)
class TableChanges:
    """The part of a step that changes the tables, in a folder, a save or a replay."""

    version: int
    """The `schema_version` to which they lead."""
    new_tables: Mapping[str, str] = field(default_factory=dict)
    """By name, the TOML that older data gets. It is frozen: the shipped table moves on alone."""
    edits: Mapping[str, Callable[[Document], None]] = field(default_factory=dict)
    """By table. Each changes a file's data in place."""

    def __call__(self, tables: dict[str, Document]) -> None:
        """Change all the tables of a save or a replay."""
        for name, document in tables.items():
            if document[KEY] == self.version - 1:
                self.edit(name, document)
        for name, text in self.new_tables.items():
            tables.setdefault(name, tomli.loads(text) | {KEY: self.version})

    def edit(self, table: str, document: Document) -> None:
        if edit := self.edits.get(table):
            with suppress(AttributeError, LookupError, TypeError):  # the checks will say why
                edit(document)
        document[KEY] = self.version


def follow_rows(component: str, name: str, table: str, key: str) -> SnapshotEdit:
    """Keep a field that holds a row's place on the same row, wherever the step moves that."""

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
        """Those that did not exist when the oldest of these files was written."""
        oldest = min(map(_stated, filter(self.is_older, documents)), default=self.latest)
        return [name for step in self._steps[oldest - 1 :] for name in step.new_tables]

    def new_table(self, name: str) -> str:
        """What an older folder gets for one of those: its frozen text, after any later steps."""
        import tomlkit  # it is slow to import, and few folders need it

        step = next(each for each in self._steps if name in each.new_tables)
        document = tomlkit.parse(step.new_tables[name])
        document[KEY] = step.version
        self.upgrade(name, document)
        return tomlkit.dumps(document)

    def upgrade(self, table: str, document: Document) -> None:
        """For a file that `is_older`."""
        for step in self._steps[_stated(document) - 1 :]:
            step.edit(table, document)


def _stated(document: Document) -> int:
    """0 if it states none that makes sense."""
    version = document.get(KEY)
    if isinstance(version, float) and version.is_integer():
        return int(version)
    return version if isinstance(version, int) and not isinstance(version, bool) else 0
