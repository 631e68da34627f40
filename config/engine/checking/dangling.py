"""Finds the names in a table that are no row of the table they point to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from config.engine.checking.drafts import Draft
from config.engine.diagnostics import KeyPath, Problem, value_at
from config.engine.phrases import nearest, shown, suggestion
from config.engine.schema.allowed import marker
from config.engine.schema.fields import RefersTo
from config.engine.schema.table import Section, file_of

_MOST_GUESSES = 25
"""For each file. A guess reads a whole table's names, so guessing without end is quadratic."""
_MOST_ALIKE = 2
"""A name that dangles more often than this is one row renamed or removed, and one message."""


def dangling_names(
    draft: Draft, sections: Iterable[tuple[KeyPath, Section]], tables: dict[str, Draft]
) -> list[Problem]:
    places: dict[tuple[RefersTo, str], list[KeyPath]] = defaultdict(list)
    for reference, name, path in _uses(draft, sections):
        target = tables.get(reference.table)
        if target and name not in target.value and name not in target.stray_keys:
            places[reference, name].append(path)
    problems = []
    for number, ((reference, name), paths) in enumerate(places.items()):
        target = tables[reference.table]
        guess = nearest(name, target.value) if number < _MOST_GUESSES else None
        fault = f"{file_of(reference.table)} has no row {shown(name)}"
        advice = suggestion(guess, target.value)
        if len(paths) > _MOST_ALIKE:
            fault += f", which this file names {len(paths)} times"
            advice, paths = f"put that row back, or change each of them: {advice}", paths[:1]
        if guess or not target.lost_a_key:
            problems += [Problem(reference.category, each, f"{fault}; {advice}") for each in paths]
    return problems


def _uses(
    draft: Draft, sections: Iterable[tuple[KeyPath, Section]]
) -> Iterator[tuple[RefersTo, str, KeyPath]]:
    faulty = {each.path for each in draft.problems}
    for path, section in sections:
        kept = vars(section)
        for field, reference in _references(type(section)).items():
            where = (*path, field)
            # A list with one bad entry is left out of its section, but its others are names.
            value = kept[field] if field in kept else value_at(draft.document, where)
            for steps, name in _names(value):
                if isinstance(name, str) and faulty.isdisjoint([where, (*where, *steps)]):
                    yield reference, name, (*where, *steps)


def _names(value: Any) -> list[tuple[KeyPath, Any]]:
    if isinstance(value, list | tuple):
        return [((index,), name) for index, name in enumerate(value)]
    if isinstance(value, Mapping):
        return [((name,), name) for name in value]
    return [((), value)]


@cache
def _references(schema: type[Section]) -> dict[str, RefersTo]:
    marked = {name: marker(each, RefersTo) for name, each in schema.model_fields.items()}
    return {name: reference for name, reference in marked.items() if reference}
