"""Checks whole tables: their versions and keys, names of other rows, and the schemas' rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from types import SimpleNamespace
from typing import Any

from config import versions
from config.allowed import marker
from config.collector import Collector
from config.diagnostics import Category, KeyPath, Problem, has_errors
from config.phrases import nearest, shown, suggestion
from config.schemas import SCHEMAS, file_of
from config.schemas.fields import RefersTo
from config.schemas.progress import ProgressRow, ProgressTable
from config.schemas.table import Row, Rule, Section, Table, rules_of
from config.validation import salvage, unknown_fields

_MOST_GUESSES = 25
"""For each table. A guess reads all its names, so guessing without end would be quadratic."""


@dataclass(slots=True)
class Draft:
    """As much of one table as could be understood."""

    value: Any = None
    """The `Table` or the single row."""
    rows: list[Row] = field(default_factory=list)
    """As the file has them, with any that repeat a key or lack one."""
    lost_a_key: bool = False
    """Whether some row's true key is unknown, so that a name which dangles may be that row's."""
    guesses: dict[str, str | None] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)


def check_tables(documents: dict[str, Any], collector: Collector) -> dict[str, Draft]:
    """Check parsed files together. The caller reports any that are absent."""
    drafts = {name: _draft(name, data, collector) for name, data in documents.items()}
    tables = {name: draft for name, draft in drafts.items() if draft.value is not None}
    config = SimpleNamespace(**{name: draft.value for name, draft in tables.items()})
    stumbles: list[Exception] = []

    def apply(rule: Rule, subject: object, path: KeyPath, draft: Draft) -> None:
        try:
            draft.problems.extend(each.under(path) for each in rule(subject, config))
        except (AttributeError, LookupError) as error:
            stumbles.append(error)

    for name, draft in tables.items():
        for path, section in _sections(
            *(("rows",), draft.rows) if draft.rows else ((), draft.value)
        ):
            draft.problems += [each.under(path) for each in _dangling(section, tables)]
            for rule in rules_of(type(section), "section"):
                apply(rule, section, path, draft)
        for rule in rules_of(SCHEMAS[name], "table"):
            apply(rule, draft.rows, ("rows",), draft)
    excused = len(tables) < len(SCHEMAS) or any(has_errors(d.problems) for d in drafts.values())
    if stumbles and not excused:
        raise stumbles[0]  # the rule itself is at fault
    return drafts


def _draft(name: str, document: dict[str, Any], collector: Collector) -> Draft:
    draft, schema = Draft(), SCHEMAS[name]
    data = {key: value for key, value in document.items() if key != versions.KEY}
    if not data and not versions.is_newer(document):
        message = "this table is empty; tessera config init DIR writes a full one to copy from"
        draft.problems.append(Problem(Category.EMPTY_TABLE, (), message))
        return draft
    if problem := versions.version_problem(document):
        draft.problems.append(problem)
        if versions.is_newer(document):
            return draft
        if versions.KEY not in document:
            strays = (key for key in data if key not in schema.model_fields)
            data.pop(nearest(versions.KEY, strays) or "", None)
    if issubclass(schema, Row):
        if rows := _draft_rows(schema, data, draft):
            draft.value = _table(rows, name, collector)
    else:
        draft.value = salvage(schema, data, (), draft.problems)
    return draft


def _draft_rows(schema: type[Row], data: dict[str, Any], draft: Draft) -> list[Any]:
    """Returns the rows that have keys of their own."""
    if loose := [key for key in data if key in schema.model_fields]:
        message = f"{loose[0]} is outside any row; put a [[rows]] line above it"
        draft.problems.append(Problem(Category.UNKNOWN_FIELD, (loose[0],), message))
    unknown, meant = unknown_fields({k: v for k, v in data.items() if k not in loose}, ["rows"])
    draft.problems += unknown
    draft.lost_a_key = bool(loose or unknown)
    items = data.get("rows", [])
    if not isinstance(items, list):
        message = "rows must be a list of rows; start each with [[rows]], in double brackets"
        draft.problems.append(Problem(Category.WRONG_TYPE, ("rows",), message))
        return []
    if not (items or meant or loose):
        message = "this table has no rows; add one, under a [[rows]] line"
        draft.problems.append(Problem(Category.EMPTY_TABLE, ("rows",), message))
    draft.rows = [salvage(schema, e, ("rows", n), draft.problems) for n, e in enumerate(items)]
    keyed: dict[Any, Row] = {}
    for index, row in enumerate(draft.rows):
        if not hasattr(row, "key"):
            draft.lost_a_key = True
        elif (first := keyed.setdefault(row.key, row)) is not row:
            draft.problems.append(_repeated(row).under(("rows", index)))
            titles = {getattr(each, "display_name", None) for each in (first, row)}
            draft.lost_a_key |= len(titles) > 1  # or else it is a mere copy
    return list(keyed.values())


def _repeated(row: Row) -> Problem:
    fields = ProgressRow.key_fields if isinstance(row, ProgressRow) else row.key_fields
    message = (
        f"an earlier row is also {row.address}; change this one's {' or '.join(fields)}, "
        "or delete the row"
    )
    return Problem(Category.DUPLICATE_KEY, (fields[-1],), message)


def _table(rows: list[Any], name: str, collector: Collector) -> Table[Any]:
    if isinstance(rows[0], ProgressRow):
        return ProgressTable(rows, file_of(name), collector)
    return Table(rows)


def _sections(path: KeyPath, value: object) -> Iterator[tuple[KeyPath, Section]]:
    """Those in a value, however deep."""
    if isinstance(value, Section):
        yield path, value
        for name, each in vars(value).items():
            if isinstance(each, Section | tuple):
                yield from _sections((*path, name), each)
    elif isinstance(value, list | tuple) and value and isinstance(value[0], Section):
        for index, each in enumerate(value):
            yield from _sections((*path, index), each)


def _dangling(section: Section, tables: dict[str, Draft]) -> Iterator[Problem]:
    for field_name, reference in _references(type(section)).items():
        target = tables.get(reference.table)
        for path, name in _names(getattr(section, field_name, None)):
            if target and name not in target.value:
                if name not in target.guesses and len(target.guesses) < _MOST_GUESSES:
                    target.guesses[name] = nearest(name, target.value)
                if (guess := target.guesses.get(name)) or not target.lost_a_key:
                    message = (
                        f"{file_of(reference.table)} has no row {shown(name)}; "
                        f"{suggestion(guess, target.value)}"
                    )
                    yield Problem(reference.category, (field_name, *path), message)


def _names(value: Any) -> list[tuple[KeyPath, str]]:
    if isinstance(value, tuple):
        return [((index,), name) for index, name in enumerate(value)]
    if isinstance(value, Mapping):
        return [((name,), name) for name in value]
    return [] if value is None else [((), value)]


@cache
def _references(schema: type[Section]) -> dict[str, RefersTo]:
    marked = {name: marker(each, RefersTo) for name, each in schema.model_fields.items()}
    return {name: reference for name, reference in marked.items() if reference}
