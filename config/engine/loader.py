"""The one place where tables are built and checked, whether from a folder, a save or a replay."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from config.engine.checking.checks import check_tables
from config.engine.checking.drafts import Draft
from config.engine.collector import Collector
from config.engine.diagnostics import ConfigError, Diagnostic, KeyPath, has_errors
from config.engine.phrases import shown
from config.engine.reading.folder import Sources
from config.engine.reading.positions import Positions
from config.engine.schema.allowed import field_at, value_at
from config.engine.schema.table import Row, Section, file_of

if TYPE_CHECKING:
    from config.engine.model import Tables

T = TypeVar("T", bound="Tables")


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pause the garbage collector, for timed work or work that makes many objects and no cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@gc_paused()
def build(model: type[T], sources: Sources, collector: Collector) -> tuple[T, list[Diagnostic]]:
    """The tables and the warnings about them.

    `collector` gets the warnings that come up in play.
    """
    versions = model.versions()
    documents = versions.upgraded(sources.documents)
    drafts = check_tables(model, documents, collector)
    found = [
        each
        for name, draft in drafts.items()
        if draft.problems
        for each in diagnose(name, model.schemas()[name], draft, sources.texts.get(name))
    ]
    if len(found) > 1 and all(map(versions.is_newer, documents.values())):
        found = [replace(found[0], about="The other files are newer too.")]
    else:
        found = sorted(sources.diagnostics + found, key=lambda each: (each.file, each.line or 0))
    found = [replace(each, folder=sources.folder) for each in found]
    if has_errors(found):
        raise ConfigError(found)
    return model(**{name: draft.value for name, draft in drafts.items()}), found


def diagnose(
    name: str, schema: type[Section], draft: Draft, text: str | None
) -> Iterator[Diagnostic]:
    """A draft's problems, each at its line of `text`, which is None for the tables of a save."""
    positions = Positions(text or "")
    for problem in draft.problems:
        found = positions.diagnose(problem, file_of(name))
        line = None if text is None else found.line
        yield with_context(
            replace(found, line=line, path=problem.path), schema, draft, problem.path
        )


def with_context(
    found: Diagnostic, schema: type[Section], draft: Draft, path: KeyPath
) -> Diagnostic:
    """Add the row, the value and the field's description at a path of a draft."""
    to_row = path[:2] if issubclass(schema, Row) and len(path) > 1 else ()
    field = field_at(schema, path[len(to_row) :], value_at(draft.document, to_row))
    value = value_at(draft.document, path) if path else None
    return replace(
        found,
        row=draft.row_at(path),
        value=None if value is None else shown(value),
        about=field.description if field else None,
    )
