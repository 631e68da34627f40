"""The manual's page on the tables. Run it with MODULE:TABLES and the file to write."""

import sys
from collections.abc import Iterator, Mapping
from inspect import getdoc
from pathlib import Path
from pkgutil import resolve_name

from pydantic.fields import FieldInfo

from config.engine.model import Tables
from config.engine.phrases import shown
from config.engine.schema.allowed import allowed, held, is_list
from config.engine.schema.table import Row, Section, file_of, rules_of
from config.engine.schema.word import Word

_OPENING = """# Table reference

This page is for designers. It lists every field of every table, with the values that it allows.
If you are new to the tables, start with [Designing](designing.md). `make docs` writes this page
from the schemas, so do not edit it by hand.

- Every file begins with `schema_version = {version}`.
- A field whose Default column is empty must be given.
- "A table" in the Allowed column means a TOML table, such as `{{ fire = 0.5 }}`.
- `a.b` is the field `b` inside the table `a`. `a[].b` is the field `b` of each table in the list
  `a`.
- The list under a file's fields gives the further rules that the check enforces.
- The words of an ability are the events, conditions, targets and actions that it is made from.
  Each word is in bold, and is followed by its own fields.
"""
_MOST_REPEATED = 4
"""A group of more fields than this is listed in only the first table that has it."""


def reference(model: type[Tables]) -> str:
    contents = " · ".join(f"[{name}](#{name}toml)" for name in model.schemas())
    lines = [_OPENING.format(version=model.versions().latest), contents]
    first_homes: dict[tuple[str, ...], str] = {}
    for name, schema in model.schemas().items():
        lines += ["", f"## {file_of(name)}", "", f"{getdoc(schema)} {_shape(schema)}", ""]
        lines += ["| Field | Allowed | Default | Meaning |", "|---|---|---|---|"]
        lines += _fields_once(name, schema, first_homes)
        if rules := list(dict.fromkeys(_rules(schema))):
            lines += ["", *(f"- {each}" for each in rules)]
        for field in filter(schema.words_for, schema.model_fields):
            lines += _words(name, field, schema)
    return "\n".join(lines) + "\n"


def _fields_once(
    table: str, schema: type[Section], first_homes: dict[tuple[str, ...], str]
) -> Iterator[str]:
    """A table's fields. A long group that an earlier table has, such as a picture, is a link."""
    for field in schema.model_fields:
        line, *inner = _field(schema, field, "")
        home = first_homes.setdefault(tuple(inner), table)
        if home == table or len(inner) <= _MOST_REPEATED or schema.words_for(field):
            yield from (line, *inner)
        else:
            link = f"[{file_of(home)}](#{home}toml)"
            yield f"{line.removesuffix('|')}Its fields are listed under {link}. |"


def _words(table: str, field: str, schema: type[Section]) -> Iterator[str]:
    """Each word that a field may hold, and under it the fields that are its own."""
    base = held(schema.model_fields[field], Section) or Section
    yield from ("", f"### The words of `{field}` in {file_of(table)}", "")
    yield from ("| Word or field | Allowed | Default | Meaning |", "|---|---|---|---|")
    words = schema.words_for(field)
    lines = [set(_own_fields(word, base)) for word in words.values()]
    shared = set.intersection(*lines) if len(lines) > 2 else set()
    if shared:
        yield "| Any word | | | These fields go with each of those below. |"
        yield from (
            line for line in _own_fields(next(iter(words.values())), base) if line in shared
        )
    for name, word in words.items():
        yield f"| **`{name}`** | | | {' '.join(str(getdoc(word)).split())} |"
        yield from (line for line in _own_fields(word, base) if line not in shared)
    rules = (each for word in schema.words_for(field).values() for each in _rules(word))
    if listed := [f"- {each}" for each in dict.fromkeys(rules)]:
        yield from ("", *listed)


def _own_fields(word: type[Section], base: type[Section]) -> list[str]:
    lines = zip(word.model_fields, _fields(word, ""), strict=True)
    return [line for name, line in lines if name not in base.model_fields]


def _shape(schema: type[Section]) -> str:
    if not issubclass(schema, Row):
        return "It has no rows, so its fields go at the top of the file."
    return f"The key of its `[[rows]]` is {', '.join(f'`{each}`' for each in schema.key_fields)}."


def _fields(schema: type[Section], prefix: str, usual: Section | None = None) -> Iterator[str]:
    for name in schema.model_fields:
        yield from _field(schema, name, prefix, usual)


def _field(
    schema: type[Section], name: str, prefix: str, usual: Section | None = None
) -> Iterator[str]:
    """A field's own line, and then the lines of any fields inside it."""
    field = schema.model_fields[name]
    default = getattr(usual, name, field.default)
    given = _spelt(default) if usual or not field.is_required() else ""
    yield f"| `{prefix}{name}` | {_allowed(field)} | {given} | {field.description} |"
    if inner := held(field, Section):
        within = f"{prefix}{name}{'[]' * is_list(field)}."
        yield from _fields(inner, within, default if isinstance(default, Section) else None)


def _allowed(field: FieldInfo) -> str:
    is_plain_table = held(field, Section) and not held(field, Word)
    words = allowed(field).partition(" table of ")[0] + " table" if is_plain_table else ""
    return words or allowed(field)


def _spelt(value: object) -> str:
    if isinstance(value, Section):
        return "as below"
    if isinstance(value, Mapping):
        return ", ".join(f"`{key} = {shown(each)}`" for key, each in value.items()) or "none"
    if isinstance(value, tuple):
        return f"`[{', '.join(map(shown, value))}]`"
    return "none" if value is None else f"`{shown(value)}`"


def _rules(schema: type[Section]) -> Iterator[str | None]:
    yield from map(getdoc, rules_of(schema, "section") + rules_of(schema, "table"))
    for field in schema.model_fields.values():
        if inner := held(field, Section):
            yield from _rules(inner)


if __name__ == "__main__":
    Path(sys.argv[2]).write_text(reference(resolve_name(sys.argv[1])), encoding="utf-8")
