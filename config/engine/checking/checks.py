"""Checks all the tables together: each by itself, then references to rows, then the rules."""

import marshal
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache, partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, NamedTuple

from config.engine.checking.drafts import Draft, draft_table
from config.engine.collector import Collector
from config.engine.diagnostics import KeyPath, Problem, has_errors
from config.engine.phrases import MOST_GUESSES, nearest, shown, suggestion, way_out
from config.engine.reading.folder import LARGEST_REMEMBERED, MOST_REMEMBERED
from config.engine.schema.allowed import marker, value_at
from config.engine.schema.fields import Checked, RefersTo, Text
from config.engine.schema.table import Rule, Section, file_of, rules_of

if TYPE_CHECKING:
    from config.engine.model import Tables

_MOST_ALIKE = 2
"""A missing row that is named more often than this was probably renamed, and gets one message."""
_EQUAL_DATA_IN_EQUAL_BYTES = 2
"""The last version of marshal's format that does not depend on which objects are shared."""
_PLAIN = str, int, float
"""Most values are of these types, which are far quicker to test for than a model's class is."""

Sections = Iterable[tuple[KeyPath, Section]]
Use = tuple[RefersTo, str, KeyPath]
"""A reference to a row: its marker, the name that it gives, and its path."""


class _Survey(NamedTuple):
    """All that can be known of a table without the other tables."""

    draft: Draft
    uses: list[Use]
    rules: list[tuple[Rule, object, KeyPath]]
    """Each rule that is still to be run, with what it checks and the path of that."""


def check_tables(
    model: "type[Tables]", documents: dict[str, Any], collector: Collector
) -> dict[str, Draft]:
    """Check parsed files together. The caller reports any that are absent."""
    surveys = {name: _survey_once(model, name, data) for name, data in documents.items()}
    drafts = {n: each.draft.copied(n, documents[n], collector) for n, each in surveys.items()}
    tables = {name: draft for name, draft in drafts.items() if draft.value is not None}
    config = SimpleNamespace(**{name: draft.value for name, draft in tables.items()})
    crashes: list[Exception] = []  # expected of a rule that reads a faulty or missing value
    for name, draft in tables.items():
        draft.problems += _dangling_names(model, surveys[name].uses, tables)
        for rule, subject, path in surveys[name].rules:
            try:
                for problem in rule(subject, config):
                    draft.problems.append(problem.under(path))
            except (AttributeError, LookupError) as error:
                crashes.append(error)
    is_faulty = any(has_errors(draft.problems) for draft in drafts.values())
    if crashes and not is_faulty and len(tables) == len(model.schemas()):
        raise crashes[0]  # the tables are valid, so the rule itself is at fault
    for draft in drafts.values():
        draft.cut_short()
    return drafts


def check_against(config: "Tables", draft: Draft) -> None:
    """Check a section that is not a table, such as a scenario, against valid tables."""
    sections = list(_sections((), draft.value))
    tables = {name: Draft({}, getattr(config, name)) for name in config.schemas()}
    draft.problems += _dangling_names(type(config), _uses(draft, sections), tables)
    for path, section in reversed(sections):  # the inner ones first, as the outer rely on them
        for rule in _section_rules(type(section)):
            try:
                draft.problems.extend(each.under(path) for each in rule(section, config))
            except (AttributeError, LookupError):
                if not draft.problems:  # so the rule itself is at fault
                    raise
    draft.cut_short()


def names_in(config: "Tables", tables: Iterable[str], target: str) -> set[str]:
    """The keys of the rows of `target` that any of these tables refer to."""
    wholes = (getattr(config, name) for name in tables)
    tops = (each if isinstance(each, Section) else list(each.values()) for each in wholes)
    uses = (use for top in tops for use in _uses(Draft({}), _sections((), top)))
    return {name for reference, name, _ in uses if reference.table == target}


def texts_in(tables: "Tables") -> dict[str, str]:
    """Every text in the tables that a player reads, by its translation key."""
    return {text.key: text for name in tables.schemas() for _, text in placed_texts(tables, name)}


def placed_texts(tables: "Tables", name: str) -> Iterator[tuple[KeyPath, Text]]:
    """The texts of one table that a player reads, each with its path in the table's data."""
    table = getattr(tables, name)
    top = ((), table) if isinstance(table, Section) else (("rows",), list(table.values()))
    for path, section in _sections(*top):
        fields = vars(section).items()
        yield from (((*path, field), each) for field, each in fields if isinstance(each, Text))


def _survey_once(model: "type[Tables]", name: str, document: dict[str, Any]) -> _Survey:
    """Most checks follow another of nearly the same tables, so the latest surveys are kept."""
    packed = b""
    with suppress(ValueError):  # it holds something that marshal lacks, such as a date
        packed = marshal.dumps(document, _EQUAL_DATA_IN_EQUAL_BYTES)
    if 0 < len(packed) <= LARGEST_REMEMBERED:
        return _remembered_survey(model, model.versions().latest, name, packed)  # type: ignore[arg-type]
    return _survey(model, name, document)


@lru_cache(MOST_REMEMBERED)
def _remembered_survey(model: "type[Tables]", version: int, name: str, packed: bytes) -> _Survey:
    """`version` is only a part of the cache's key."""
    return _survey(model, name, marshal.loads(packed))


def _survey(model: "type[Tables]", name: str, document: dict[str, Any]) -> _Survey:
    draft = draft_table(model, name, document)
    if draft.value is None:
        return _Survey(draft, [], [])
    top = ((), draft.value) if isinstance(draft.value, Section) else (("rows",), draft.rows)
    sections = list(_sections(*top))
    rules: list[tuple[Rule, object, KeyPath]] = []
    for path, section in sections:
        _key_texts(name, draft, path, section)
        rules += ((rule, section, path) for rule in _section_rules(type(section)))
    rules += ((rule, draft.rows, ("rows",)) for rule in rules_of(model.schemas()[name], "table"))
    return _Survey(draft, list(_uses(draft, sections)), rules)


def _key_texts(table: str, draft: Draft, path: KeyPath, section: Section) -> None:
    """Give each of a section's texts its translation key, such as `table.row.field`."""
    for field, value in vars(section).items():
        if isinstance(value, Text):
            row = getattr(draft.rows[int(path[1])], "address", "") if draft.rows else None
            steps = path if row is None else (row, *path[2:])
            value.key = ".".join(map(str, (table, *steps, field)))


def _sections(path: KeyPath, value: object) -> Iterator[tuple[KeyPath, Section]]:
    """Every section inside a value, at any depth, with its path."""
    if isinstance(value, Section):
        yield path, value
        for name, each in vars(value).items():
            if each and not isinstance(each, _PLAIN):
                yield from _sections((*path, name), each)
    elif isinstance(value, list | tuple) and value and isinstance(value[0], Section):
        for index, each in enumerate(value):
            yield from _sections((*path, index), each)


def _dangling_names(
    model: "type[Tables]", uses: Iterable[Use], tables: dict[str, Draft]
) -> list[Problem]:
    """A problem for each reference in a table to a row that does not exist."""
    places: dict[tuple[RefersTo, str], list[KeyPath]] = defaultdict(list)
    for reference, name, path in uses:
        if reference.table not in model.schemas():
            raise TypeError(f"RefersTo names no table: {way_out(reference.table, model.schemas())}")
        target = tables.get(reference.table)
        if target and name not in target.value and name not in target.stray_keys:
            places[reference, name].append(path)
    problems = []
    for number, ((reference, name), paths) in enumerate(places.items()):
        target = tables[reference.table]
        guess = nearest(name, target.value) if number < MOST_GUESSES else None
        fault = f"{file_of(reference.table)} has no row {shown(name)}"
        advice = suggestion(guess, target.value)
        if len(paths) > _MOST_ALIKE:
            fault += f", which this file names {len(paths)} times"
            advice, paths = f"put that row back, or change each of them: {advice}", paths[:1]
        if guess or not target.lost_a_key:
            problems += [Problem(reference.category, each, f"{fault}; {advice}") for each in paths]
    return problems


def _uses(draft: Draft, sections: Sections) -> Iterator[Use]:
    faulty = {each.path for each in draft.problems}
    for path, section in sections:
        kept = vars(section)
        for field, reference in _references(type(section)).items():
            where = (*path, field)
            # A list with one bad entry is left out of its section, so read the file's data.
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


@cache
def _section_rules(schema: type[Section]) -> list[Rule]:
    """Its own rules, and then the checks with which its references are marked."""
    marks = {name: marker(schema.model_fields[name], Checked) for name in _references(schema)}
    marked = (partial(_check_rows, name, mark) for name, mark in marks.items() if mark)
    return [*rules_of(schema, "section"), *marked]


def _check_rows(field: str, mark: Checked, section: Section, config: Any) -> Iterator[Problem]:
    if names := getattr(section, field):
        table = getattr(config, _references(type(section))[field].table)
        problems = mark.problems([table[name] for name in names], config)
        yield from (each.under((field,)) for each in problems)
