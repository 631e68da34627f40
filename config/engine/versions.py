"""The version of the tables' format, and the steps by which older tables reach it."""

import tomllib
from collections.abc import Iterable
from typing import Any

from config.engine.diagnostics import Category, Problem
from config.engine.migrating import KEY as KEY
from config.engine.migrating import Document, TableChanges
from config.engine.phrases import shown
from config.migrations import MIGRATIONS

STEPS = tuple(each.tables for each in MIGRATIONS if isinstance(each.tables, TableChanges))
"""What the chain does to tables. The first leads from version 1 to version 2."""

SCHEMA_VERSION = len(STEPS) + 1


def is_newer(document: Document) -> bool:
    return _stated(document) > SCHEMA_VERSION


def is_older(document: Document) -> bool:
    return 0 < _stated(document) < SCHEMA_VERSION


def version_problem(document: Document) -> Problem | None:
    if _stated(document) == SCHEMA_VERSION:
        return None
    if is_newer(document):
        message = (
            f"{KEY} {shown(document[KEY])} is newer than this Tessera's, {SCHEMA_VERSION}; "
            "upgrade Tessera"
        )
    else:
        found = (
            f"must be a whole number from 1, not {shown(document[KEY])}"
            if KEY in document
            else "is missing"
        )
        message = f"{KEY} {found}; begin the file with {KEY} = {SCHEMA_VERSION}"
    return Problem(Category.VERSION, (KEY,), message)


def tables_added_since(documents: Iterable[Document]) -> list[str]:
    """Those that did not exist when the oldest of these files was written."""
    oldest = min((_stated(each) for each in documents if is_older(each)), default=SCHEMA_VERSION)
    return [name for step in STEPS[oldest - 1 :] for name in step.new_tables]


def new_table(name: str) -> dict[str, Any]:
    """What an older folder gets for one of those."""
    return tomllib.loads(new_table_text(name))


def new_table_text(name: str) -> str:
    """Its frozen contents, comments and all, after any later steps."""
    import tomlkit  # it is slow to import, and few folders need it

    document = tomlkit.parse(next(s.new_tables[name] for s in STEPS if name in s.new_tables))
    upgrade(name, document)
    return tomlkit.dumps(document)


def upgrade(table: str, document: Document) -> None:
    """For a file that `is_older`."""
    for step in STEPS[_stated(document) - 1 :]:
        step.edit(table, document)


def _stated(document: Document) -> int:
    """0 if it states none that makes sense."""
    version = document.get(KEY)
    if isinstance(version, float) and version.is_integer():
        return int(version)
    return version if isinstance(version, int) and not isinstance(version, bool) else 0
