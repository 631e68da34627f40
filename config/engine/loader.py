"""The one door through which tables come: from a folder, or from a save or a replay."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from config.engine.checking.checks import check_tables
from config.engine.checking.drafts import Draft
from config.engine.collector import Collector
from config.engine.diagnostics import Category, ConfigError, Diagnostic, Excerpt, has_errors
from config.engine.phrases import shown
from config.engine.reading.folder import Sources
from config.engine.reading.positions import Positions
from config.engine.schema.allowed import field_at, value_at
from config.engine.schema.table import Row, Section, file_of

if TYPE_CHECKING:
    from config.engine.model import Tables

T = TypeVar("T", bound="Tables")

_ABOUT_A_KEY = (Category.UNKNOWN_FIELD, Category.POOLMAP_DANGLING)


@contextmanager
def collector_off() -> Iterator[None]:
    """For work that is timed, or that makes many objects and no cycles, as checking does."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@collector_off()
def build(model: type[T], sources: Sources, collector: Collector) -> tuple[T, list[Diagnostic]]:
    """The tables and the warnings about them. `collector` gets those that come up in play."""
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
    positions = Positions(text or "")
    for problem in draft.problems:
        path = problem.path
        span = (positions.key if problem.category in _ABOUT_A_KEY else positions.value)(path)
        in_row = issubclass(schema, Row) and len(path) > 1
        field = field_at(schema, path[2 * in_row :], value_at(draft.document, path[: 2 * in_row]))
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
            path=path,
            about=field.description if field else None,
            excerpt=Excerpt.of(text, span.start, span.end) if text and span else None,
        )
