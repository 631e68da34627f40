"""Checks all the tables together: each on its own, then names of other rows, then the rules."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from config.engine.checking.dangling import dangling_names
from config.engine.checking.drafts import Draft, draft_table
from config.engine.collector import Collector
from config.engine.diagnostics import (
    MOST_MISTAKES,
    Category,
    KeyPath,
    Problem,
    Severity,
    has_errors,
)
from config.engine.schema.table import Rule, Section, rules_of
from config.schemas import SCHEMAS


def check_tables(documents: dict[str, Any], collector: Collector) -> dict[str, Draft]:
    """Check parsed files together. The caller reports any that are absent."""
    drafts = {name: draft_table(name, data, collector) for name, data in documents.items()}
    tables = {name: draft for name, draft in drafts.items() if draft.value is not None}
    config = SimpleNamespace(**{name: draft.value for name, draft in tables.items()})
    stumbles: list[Exception] = []

    def apply(rule: Rule, subject: object, path: KeyPath, draft: Draft) -> None:
        try:
            draft.problems.extend(each.under(path) for each in rule(subject, config))
        except (AttributeError, LookupError) as error:
            stumbles.append(error)

    for name, draft in tables.items():
        top = (("rows",), draft.rows) if draft.rows else ((), draft.value)
        sections = list(_sections(*top))
        draft.problems += dangling_names(draft, sections, tables)
        for path, section in sections:
            for rule in rules_of(type(section), "section"):
                apply(rule, section, path, draft)
        for rule in rules_of(SCHEMAS[name], "table"):
            apply(rule, draft.rows, ("rows",), draft)
    excused = len(tables) < len(SCHEMAS) or any(has_errors(d.problems) for d in drafts.values())
    if stumbles and not excused:
        raise stumbles[0]  # the rule itself is at fault
    for draft in drafts.values():
        _cut_short(draft)
    return drafts


def _cut_short(draft: Draft) -> None:
    errors = [each for each in draft.problems if each.severity is Severity.ERROR]
    if len(errors) > MOST_MISTAKES:
        message = (
            f"this file has more mistakes than the limit of {MOST_MISTAKES:,} that are listed; "
            "mend these, and check again"
        )
        draft.problems = [Problem(Category.TOO_LARGE, (), message), *errors[:MOST_MISTAKES]]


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
