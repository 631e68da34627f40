"""The review of valid tables, for content that cannot be won, is never reached, or is ignored.

Only `config check` and the commands that hand out mods run it. So it costs a run nothing, and a new
kind of finding never stops old tables from loading.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from config.engine.checking.checks import names_in
from config.engine.diagnostics import (
    MOST_MISTAKES,
    Category,
    ConfigError,
    Diagnostic,
    Excerpt,
    KeyPath,
    Problem,
    Severity,
    has_errors,
)
from config.engine.phrases import shown
from config.engine.reading.folder import Sources, read_folder
from config.engine.reading.positions import Positions
from config.engine.schema.allowed import value_at
from config.engine.schema.table import Row, file_of

if TYPE_CHECKING:
    from config.engine.mods.stack import Stack
    from config.engine.overrides import Override
    from ecs.product import Product

_ERRORS = (Category.UNWINNABLE, Category.UNREACHABLE)


class Finding(NamedTuple):
    """What a product's `review` yields."""

    category: Category
    """`UNWINNABLE` and `UNREACHABLE` are errors. `UNUSED` and `IGNORED` are warnings."""
    table: str
    row: Any
    """A row of that table, or the table itself if it has one row."""
    path: KeyPath
    """The path to the value within the row."""
    message: str
    """The fault, then "; " and advice on how to fix it."""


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


class Reviewed(NamedTuple):
    """Valid tables, with the files, mods and overrides that they were made from."""

    config: Any
    sources: Sources
    stack: "Stack[Any] | None" = None
    overrides: "Sequence[Override]" = ()


def review_mods(game: "Product", stack: "Stack[Any]") -> list[Diagnostic]:
    """Review the shipped tables with mods applied. Returns the warnings, or raises ConfigError."""
    shipped = read_folder(game.tables, game.tables.shipped())
    found = [*stack.warnings, *review(game, Reviewed(stack.config, shipped, stack))]
    if has_errors(found):
        raise ConfigError(found)
    return found


def review(game: "Product", tables: Reviewed) -> list[Diagnostic]:
    """The product's findings, each placed where its value was written: a --set, a mod or a file."""
    placer, distinct = _Placer(tables), dict[Any, Finding]()
    for each in game.review(tables.config) if game.review else ():
        distinct.setdefault((each.table, getattr(each.row, "key", None), *each[3:]), each)
    gravest_first = sorted(distinct.values(), key=lambda each: each.category not in _ERRORS)
    found = list(map(placer.diagnose, islice(gravest_first, MOST_MISTAKES)))
    found.sort(key=lambda each: (each.file, each.line or 0))
    if more := len(distinct) - len(found):
        message = f"{more:,} more findings are not listed; mend these, and check again"
        found.append(Diagnostic(Category.TOO_LARGE, "the tables", message, Severity.WARNING))
    return found


class _Placer:
    def __init__(self, tables: Reviewed) -> None:
        self._tables, self._data = tables, tables.config.to_data()
        texts = tables.sources.texts
        self._positions = cache(lambda table: Positions(texts.get(table, "")))
        self._indexes = cache(
            lambda table: {key: n for n, key in enumerate(getattr(tables.config, table))}
        )

    def diagnose(self, finding: Finding) -> Diagnostic:
        category, table, row, within, message = finding
        start = ("rows", self._indexes(table)[row.key]) if isinstance(row, Row) else ()
        path = (*start, *within)
        severity = Severity.ERROR if category in _ERRORS else Severity.WARNING
        problem, value = (
            Problem(category, path, message, severity),
            value_at(self._data[table], path),
        )
        return replace(
            self._at_its_source(table, problem),
            row=row.address if isinstance(row, Row) else None,
            field=problem.field if within else None,
            value=None if value is None else shown(value),
        )

    def _at_its_source(self, table: str, problem: Problem) -> Diagnostic:
        tables, path = self._tables, problem.path
        found = Diagnostic(problem.category, file_of(table), problem.message, problem.severity)
        for each in reversed(tables.overrides):
            if each.table == table and path[: len(each.path)] == each.path:
                excerpt = Excerpt.of(str(each), len(each.key) + 1, len(str(each)))
                return replace(found, file="--set", excerpt=excerpt)
        if tables.stack:
            if (origin := tables.stack.origin(table, path)).mod:
                return origin.diagnose(replace(problem, path=()))
            path = origin.path
        found = replace(found, folder=tables.sources.folder)
        if not (span := self._positions(table).value(path)):
            return found
        excerpt = Excerpt.of(tables.sources.texts[table], span.start, span.end)
        return replace(found, line=span.line, column=span.column, excerpt=excerpt)
