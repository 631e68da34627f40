"""The part of a step that changes the tables, in a folder, a save or a replay."""

import tomllib
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ecs.migration import SnapshotEdit, Tables, change_field

Document = MutableMapping[str, Any]
"""One file, as tomllib or tomlkit parses it."""

KEY = "schema_version"


@dataclass(frozen=True, slots=True, kw_only=True)
class TableChanges:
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
            tables.setdefault(name, tomllib.loads(text))

    def edit(self, table: str, document: Document) -> None:
        if edit := self.edits.get(table):
            with suppress(AttributeError, LookupError, TypeError):  # the checks will say why
                edit(document)
        document[KEY] = self.version


def follow_rows(component: str, name: str, table: str, key: str) -> SnapshotEdit:
    """Keep a field that holds a row's place on the same row, wherever the step moves that."""

    def edit(snapshot: dict[str, Any], tables: Tables) -> None:
        before, after = ([row[key] for row in each[table]["rows"]] for each in tables)
        if before != after:
            places = {row: place for place, row in enumerate(after)}
            change_field(component, name, lambda place: places[before[place]])(snapshot, tables)

    return edit
