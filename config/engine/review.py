"""The review of sound tables: content that cannot be won, is never reached, or is ignored.

Only `config check` asks for it. So it costs a run nothing, and tables that once loaded still do.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from config.engine.checking.checks import names_in
from config.engine.diagnostics import (
    MOST_MISTAKES,
    Category,
    Diagnostic,
    Excerpt,
    KeyPath,
    Problem,
    Severity,
)
from config.engine.phrases import shown
from config.engine.reading.positions import Positions
from config.engine.schema.allowed import value_at
from config.engine.schema.table import Row, file_of

if TYPE_CHECKING:
    from config.engine.debug import DebugConfigDB

_ERRORS = (Category.UNWINNABLE, Category.UNREACHABLE)


class Finding(NamedTuple):
    """What a product's `review` yields."""

    category: Category
    """`UNWINNABLE` and `UNREACHABLE` are errors. `UNUSED` and `IGNORED` are warnings."""
    table: str
    row: Any
    """A row of that table, or the table itself if it has one row."""
    path: KeyPath
    """Within the row."""
    message: str
    """The fault, then "; " and the way out."""


def unused_rows(config: Any, table: str, used: Collection[Any], message: str) -> Iterator[Finding]:
    """A warning for each row of a table whose key is not among those used."""
    for key, row in getattr(config, table).items():
        if key not in used:
            yield Finding(Category.UNUSED, table, row, row.key_fields[:1], message)


def unnamed_rows(config: Any, table: str, message: str) -> Iterator[Finding]:
    """A warning for each row of a table that no other table names."""
    if getattr(config, table):
        others = (name for name in config.schemas() if name != table)
        yield from unused_rows(config, table, names_in(config, others, table), message)


def diagnose_findings(
    database: "DebugConfigDB[Any]", findings: Iterable[Finding]
) -> list[Diagnostic]:
    """Each is placed where its value was written: in a --set, a mod, or a table's file."""
    placer, distinct = _Placer(database), dict[Any, Finding]()
    for each in findings:
        distinct.setdefault((each.table, getattr(each.row, "key", None), *each[3:]), each)
    gravest_first = sorted(distinct.values(), key=lambda each: each.category not in _ERRORS)
    found = list(map(placer.diagnose, islice(gravest_first, MOST_MISTAKES)))
    found.sort(key=lambda each: (each.file, each.line or 0))
    if more := len(distinct) - len(found):
        message = f"{more:,} more findings are not listed; mend these, and check again"
        found.append(Diagnostic(Category.TOO_LARGE, "the tables", message, Severity.WARNING))
    return found


class _Placer:
    def __init__(self, database: "DebugConfigDB[Any]") -> None:
        self._database, self._data = database, database.config.to_data()
        texts = database.sources.texts
        self._positions = cache(lambda table: Positions(texts.get(table, "")))
        self._indexes = cache(
            lambda table: {key: n for n, key in enumerate(getattr(database.config, table))}
        )

    def diagnose(self, finding: Finding) -> Diagnostic:
        category, table, row, within, message = finding
        start = ("rows", self._indexes(table)[row.key]) if isinstance(row, Row) else ()
        path = (*start, *within)
        severity = Severity.ERROR if category in _ERRORS else Severity.WARNING
        value = value_at(self._data[table], path)
        return replace(
            self._at_its_source(table, Problem(category, path, message, severity)),
            row=row.address if isinstance(row, Row) else None,
            field=next((step for step in reversed(within) if isinstance(step, str)), None),
            value=None if value is None else shown(value),
        )

    def _at_its_source(self, table: str, problem: Problem) -> Diagnostic:
        database, path = self._database, problem.path
        found = Diagnostic(problem.category, file_of(table), problem.message, problem.severity)
        for each in reversed(database.overrides):
            if each.table == table and path[: len(each.path)] == each.path:
                excerpt = Excerpt.of(str(each), len(each.key) + 1, len(str(each)))
                return replace(found, file="--set", excerpt=excerpt)
        if database.stack:
            if (origin := database.stack.origin(table, path)).mod:
                return origin.diagnose(replace(problem, path=()))
            path = origin.path
        found = replace(found, folder=database.sources.folder)
        if not (span := self._positions(table).value(path)):
            return found
        excerpt = Excerpt.of(database.sources.texts[table], span.start, span.end)
        return replace(found, line=span.line, column=span.column, excerpt=excerpt)
