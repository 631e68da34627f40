"""The one door through which tables come: from a folder, or from a save or a replay."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

from config.engine import versions
from config.engine.checking.checks import check_tables
from config.engine.checking.drafts import Draft
from config.engine.collector import Collector
from config.engine.diagnostics import (
    Category,
    ConfigError,
    Diagnostic,
    Excerpt,
    has_errors,
    value_at,
)
from config.engine.phrases import shown
from config.engine.reading.folder import (
    SHIPPED_TABLES,
    Sources,
    fill_in,
    missing,
    read_folder,
    shipped_document,
)
from config.engine.schema.allowed import field_at
from config.engine.schema.table import Row, Section, Table
from config.schemas import SCHEMAS, Config, file_of

_ABOUT_A_KEY = (Category.UNKNOWN_FIELD, Category.POOLMAP_DANGLING)


def load_config(folder: Path = SHIPPED_TABLES) -> Config:
    """Read a folder of tables. Raises one ConfigError that lists everything wrong with it."""
    return build(read_folder(folder), Collector())[0]


def config_to_data(config: Config) -> dict[str, Any]:
    """Each table as JSON data, in the shape of its file."""

    def dump(table: Table[Any] | Section) -> dict[str, Any]:
        if isinstance(table, Section):
            return table.model_dump(mode="json", exclude_none=True)
        return {"rows": [dump(row) for row in table.values()]}

    head = {versions.KEY: versions.SCHEMA_VERSION}
    return {name: head | dump(getattr(config, name)) for name in SCHEMAS}


def config_from_data(data: Any) -> Config:
    """The reverse of `config_to_data`, checked as a folder is."""
    given = data if isinstance(data, dict) else {}
    sources = Sources({name: given[name] for name in SCHEMAS if isinstance(given.get(name), dict)})
    absent = fill_in(sources, [name for name in SCHEMAS if name not in sources.documents])
    sources.diagnostics += map(missing, absent)
    return build(sources, Collector())[0]


def shipped_with(tables: dict[str, Any]) -> Config:
    """The shipped tables, with some replaced by data of today's version."""
    head = {versions.KEY: versions.SCHEMA_VERSION}
    return config_from_data(
        {name: head | (tables.get(name) or shipped_document(name)) for name in SCHEMAS}
    )


@contextmanager
def _without_collection() -> Iterator[None]:
    """Checking makes many objects and no cycles, so the collector would only slow large tables."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_collection()
def build(sources: Sources, collector: Collector) -> tuple[Config, list[Diagnostic]]:
    """The tables and the warnings about them. `collector` gets those that come up in play."""
    documents = {name: _upgraded(name, each) for name, each in sources.documents.items()}
    drafts = check_tables(documents, collector)
    found = [
        each
        for name, draft in drafts.items()
        if draft.problems
        for each in _diagnose(name, draft, sources.texts.get(name))
    ]
    if len(found) > 1 and all(map(versions.is_newer, documents.values())):
        found = [replace(found[0], about="The other files are newer too.")]
    else:
        found = sorted(sources.diagnostics + found, key=lambda each: (each.file, each.line or 0))
    found = [replace(each, folder=sources.folder) for each in found]
    if has_errors(found):
        raise ConfigError(found)
    return Config(**{name: draft.value for name, draft in drafts.items()}), found


def _upgraded(name: str, document: dict[str, Any]) -> dict[str, Any]:
    if versions.is_older(document):
        document = deepcopy(document)
        versions.upgrade(name, document)
    return document


def _diagnose(name: str, draft: Draft, text: str | None) -> Iterator[Diagnostic]:
    from config.engine.reading.positions import Positions  # only a failure needs the second parser

    schema, positions = SCHEMAS[name], Positions(text or "")
    for problem in draft.problems:
        path = problem.path
        span = (positions.key if problem.category in _ABOUT_A_KEY else positions.value)(path)
        in_row = issubclass(schema, Row) and len(path) > 1
        field = field_at(schema, path[2:] if in_row else path)
        value = value_at(draft.document, path) if path else None
        yield Diagnostic(
            severity=problem.severity,
            category=problem.category,
            file=file_of(name),
            line=span.line if span else None if text is None else 1,
            column=span.column if span else None,
            row=getattr(draft.rows[int(path[1])], "address", None) if in_row else None,
            field=next((step for step in reversed(path) if isinstance(step, str)), None),
            value=None if value is None else shown(value),
            message=problem.message,
            about=field.description if field else None,
            excerpt=Excerpt.of(text, span.start, span.end) if text and span else None,
        )
