"""The version of the tables' format, and the steps by which older tables reach it."""

from collections.abc import Callable, Iterable, Mapping, MutableMapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from config.diagnostics import Category, Problem
from config.phrases import shown

Document = MutableMapping[str, Any]
"""One file, as tomllib or tomlkit parses it."""

KEY = "schema_version"


@dataclass(frozen=True, slots=True)
class Migration:
    """From one version to the next."""

    new_tables: tuple[str, ...] = ()
    """An older folder or save gets these as they are shipped."""
    edits: Mapping[str, Callable[[Document], None]] = field(default_factory=dict)
    """By table. Each changes a file's data in place."""


MIGRATIONS: tuple[Migration, ...] = ()
"""The first leads from version 1 to version 2."""

SCHEMA_VERSION = len(MIGRATIONS) + 1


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
    return [name for migration in MIGRATIONS[oldest - 1 :] for name in migration.new_tables]


def upgrade(table: str, document: Document) -> None:
    """For a file that `is_older`."""
    for migration in MIGRATIONS[_stated(document) - 1 :]:
        if edit := migration.edits.get(table):
            with suppress(AttributeError, LookupError, TypeError):  # the checks will say why
                edit(document)
    document[KEY] = SCHEMA_VERSION


def _stated(document: Document) -> int:
    """0 if it states none that makes sense."""
    version = document.get(KEY)
    if isinstance(version, float) and version.is_integer():
        return int(version)
    return version if isinstance(version, int) and not isinstance(version, bool) else 0
