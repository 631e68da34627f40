"""Checks all the tables together: each by itself, then references to rows, then the rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from config.engine.checking.drafts import Draft, draft_table
from config.engine.collector import Collector
from config.engine.diagnostics import KeyPath, Problem, has_errors
from config.engine.phrases import MOST_GUESSES, nearest, shown, suggestion, way_out
from config.engine.schema.allowed import marker, value_at
from config.engine.schema.fields import Checked, RefersTo, Text
from config.engine.schema.table import Rule, Section, file_of, rules_of

if TYPE_CHECKING:
    from config.engine.model import Tables

_MOST_ALIKE = 2
"""A missing row that is named more often than this was probably renamed, and gets one message."""
_PLAIN = str, int, float
"""Most values are of these types, which are far quicker to test for than a model's class is."""

Sections = Iterable[tuple[KeyPath, Section]]


def check_tables(
    model: "type[Tables]", documents: dict[str, Any], collector: Collector
) -> dict[str, Draft]:
    """Check parsed files together. The caller reports any that are absent."""
    drafts = {name: draft_table(model, name, data, collector) for name, data in documents.items()}
    tables = {name: draft for name, draft in drafts.items() if draft.value is not None}
    config = SimpleNamespace(**{name: draft.value for name, draft in tables.items()})
    crashes: list[Exception] = []  # expected of a rule that reads a faulty or missing value

    def apply(rule: Rule, subject: object, path: KeyPath, draft: Draft) -> None:
        try:
            draft.problems.extend(each.under(path) for each in rule(subject, config))
        except (AttributeError, LookupError) as error:
            crashes.append(error)

    for name, draft in tables.items():
        top = ((), draft.value) if isinstance(draft.value, Section) else (("rows",), draft.rows)
        sections = list(_sections(*top))
        draft.problems += _dangling_names(model, draft, sections, tables)
        for path, section in sections:
            _key_texts(name, draft, path, section)
            for rule in rules_of(type(section), "section") + _marked_checks(type(section)):
                apply(rule, section, path, draft)
        for rule in rules_of(model.schemas()[name], "table"):
            apply(rule, draft.rows, ("rows",), draft)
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
    draft.problems += _dangling_names(type(config), draft, sections, tables)
    for path, section in reversed(sections):  # the inner ones first, as the outer rely on them
        for rule in rules_of(type(section), "section") + _marked_checks(type(section)):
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
    model: "type[Tables]", draft: Draft, sections: Sections, tables: dict[str, Draft]
) -> list[Problem]:
    """A problem for each reference in a table to a row that does not exist."""
    places: dict[tuple[RefersTo, str], list[KeyPath]] = defaultdict(list)
    for reference, name, path in _uses(draft, sections):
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


def _uses(draft: Draft, sections: Sections) -> Iterator[tuple[RefersTo, str, KeyPath]]:
    """Each reference to a row: its marker, the name that it gives, and its path."""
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
def _marked_checks(schema: type[Section]) -> list[Rule]:
    marks = {name: marker(schema.model_fields[name], Checked) for name in _references(schema)}
    return [partial(_check_rows, name, mark) for name, mark in marks.items() if mark]


def _check_rows(field: str, mark: Checked, section: Section, config: Any) -> Iterator[Problem]:
    if names := getattr(section, field):
        table = getattr(config, _references(type(section))[field].table)
        problems = mark.problems([table[name] for name in names], config)
        yield from (each.under((field,)) for each in problems)
