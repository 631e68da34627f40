"""Checks whole tables: their versions and keys, names of other rows, and the schemas' rules."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from inspect import isfunction
from types import SimpleNamespace
from typing import Any, get_args, get_type_hints

from config.diagnostics import Category, KeyPath, Problem, shown, way_out
from config.schemas import SCHEMA_VERSION, Config
from config.schemas.fields import RefersTo
from config.schemas.table import ProgressRow, Row, Rule, Section, Table
from config.validation import salvage, unknown_fields

SCHEMAS: dict[str, type[Section]] = {
    name: (get_args(hint) or (hint,))[0] for name, hint in get_type_hints(Config).items()
}
"""For each table, the schema of its rows, or of its one row."""


@dataclass(slots=True)
class Draft:
    """As much of one table as could be understood."""

    value: Any = None
    """The `Table` or the single row. None unless every key is known."""
    sections: dict[KeyPath, Section] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)


def check_tables(documents: dict[str, Any]) -> dict[str, Draft]:
    """Check parsed files together. The caller reports any that are absent."""
    drafts = {name: _draft(SCHEMAS[name], data) for name, data in documents.items()}
    tables = {name: draft.value for name, draft in drafts.items() if draft.value is not None}
    config = SimpleNamespace(**tables)
    stumbles: list[Exception] = []
    for draft in drafts.values():
        for path, section in _nested(draft.sections):
            draft.problems += [each.under(path) for each in _dangling(section, tables)]
            for rule in _rules(type(section)):
                try:
                    draft.problems.extend(each.under(path) for each in rule(section, config))
                except (AttributeError, LookupError) as error:
                    stumbles.append(error)
    if stumbles and len(tables) == len(SCHEMAS) and not any(d.problems for d in drafts.values()):
        raise stumbles[0]  # nothing excuses it, so the rule itself is at fault
    return drafts


def _draft(schema: type[Section], data: dict[str, Any]) -> Draft:
    draft = Draft()
    data = dict(data)
    if not data:
        draft.problems.append(Problem(Category.EMPTY_TABLE, (), "the file holds no data"))
        return draft
    version = data.pop("schema_version", None)
    if isinstance(version, bool) or version != SCHEMA_VERSION:
        newer = isinstance(version, int | float) and version > SCHEMA_VERSION
        message = (
            f"schema_version {shown(version)} is newer than this Tessera's, {SCHEMA_VERSION}; "
            "upgrade Tessera"
            if newer
            else f"the file must begin with schema_version = {SCHEMA_VERSION}"
        )
        draft.problems.append(Problem(Category.VERSION, ("schema_version",), message))
        if newer:
            return draft
    if issubclass(schema, Row):
        _draft_rows(schema, data, draft)
    else:
        draft.value = draft.sections[()] = salvage(schema, data, (), draft.problems)
    return draft


def _draft_rows(schema: type[Row], data: dict[str, Any], draft: Draft) -> None:
    unknown, meant = unknown_fields(data, ["rows"])
    draft.problems += unknown
    items = data.get("rows", [])
    if not items or not isinstance(items, list):
        if not meant:
            category = Category.WRONG_TYPE if items else Category.EMPTY_TABLE
            message = "the table needs at least one row, each under a [[rows]] line"
            draft.problems.append(Problem(category, ("rows",), message))
        return
    keyed: dict[Any, tuple[KeyPath, Row]] = {}
    for index, item in enumerate(items):
        path = ("rows", index)
        row = draft.sections[path] = salvage(schema, item, path, draft.problems)
        if hasattr(row, "key") and keyed.setdefault(row.key, (path, row))[0] != path:
            message = f"an earlier row has the same {' and '.join(schema.key_fields)}"
            where = (*path, schema.key_fields[-1])
            draft.problems.append(Problem(Category.DUPLICATE_KEY, where, message))
    if len(keyed) == len(items):
        draft.value = Table(row for _, row in keyed.values())
        if issubclass(schema, ProgressRow):
            draft.problems += _missing_anchors({key: path for key, (path, _) in keyed.items()})


def _missing_anchors(paths: dict[tuple[int, int], KeyPath]) -> Iterator[Problem]:
    levels = {1: ("rows",)} | {level: path for (level, _), path in reversed(paths.items())}
    for level, path in levels.items():
        if (level, 0) not in paths:
            message = f"level {level} needs a row with node_depth = 0, for its first node"
            yield Problem(Category.MISSING_ANCHOR, path, message)


def _nested(values: dict[KeyPath, Any]) -> Iterator[tuple[KeyPath, Section]]:
    """The sections among these values, and those inside them."""
    for path, value in values.items():
        if isinstance(value, Section):
            yield path, value
            yield from _nested({(*path, name): each for name, each in vars(value).items()})
        elif isinstance(value, tuple):
            yield from _nested({(*path, index): each for index, each in enumerate(value)})


def _dangling(section: Section, tables: dict[str, Any]) -> Iterator[Problem]:
    for name, target in _references(type(section)).items():
        value = getattr(section, name, ())
        keys: list[tuple[KeyPath, str]] = (
            [((name, index), key) for index, key in enumerate(value)]
            if isinstance(value, tuple)
            else [((name,), value)]
        )
        for path, key in keys:
            if target in tables and key not in tables[target]:
                message = f"{target}.toml has no row {shown(key)}; {way_out(key, tables[target])}"
                yield Problem(Category.DANGLING_REFERENCE, path, message)


@cache
def _references(schema: type[Section]) -> dict[str, str]:
    fields = schema.model_fields.items()
    return {name: m.table for name, f in fields for m in f.metadata if isinstance(m, RefersTo)}


@cache
def _rules(schema: type[Section]) -> list[Rule]:
    members = (member for kind in schema.__mro__ for member in vars(kind).values())
    return [member for member in members if isfunction(member) and hasattr(member, "is_rule")]
