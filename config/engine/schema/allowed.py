"""What a field allows, read from its schema and put in words."""

import math
import sys
from collections.abc import Iterator, Mapping
from enum import Enum
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from annotated_types import MaxLen, MinLen
from pydantic.fields import FieldInfo

from config.engine.diagnostics import KeyPath
from config.engine.phrases import either, shown
from config.engine.schema.fields import RefersTo, Spelt
from config.engine.schema.table import Section, file_of
from config.engine.schema.word import Word

T = TypeVar("T")

_PLAIN = {int: "a whole number", float: "a number", bool: "true or false", str: "text in quotes"}


def allowed(field: FieldInfo) -> str:
    """What a field allows, in words that can follow "it must be"."""
    if is_list(field):
        fewest, most = lengths(field)
        count = f" of {fewest:,} to {most:,} entries" * (most < sys.maxsize)
        return f"a list{count}, each {allowed_entry(field)}"
    if get_origin(field.annotation) is Mapping:
        return f"a table of names, each set to {allowed_entry(field)}"
    return allowed_entry(field)


def allowed_entry(field: FieldInfo) -> str:
    """What one entry of a list or mapping allows, or what the field does if it has one value."""
    if get_origin(field.annotation) is Mapping:  # its names have a type of their own
        return allowed_entry(FieldInfo.from_annotation(get_args(field.annotation)[1]))
    known = facts(field)
    if "const" in known:
        return f"{shown(known['const'])} (frozen)"
    if choices := choices_of(field):
        return either(map(shown, choices))
    if target := marker(field, RefersTo):
        return f"the name of a row of {file_of(target.table)}"
    if spelt := marker(field, Spelt):
        return spelt.words
    if word := held(field, Word):
        return f"{word.sort}, as a table"
    if inner := held(field, Section):
        return f"a table of {', '.join(inner.model_fields)}"
    kind = next(_PLAIN[each] for each in _parts(field.annotation) if each in tuple(_PLAIN))
    return f"{kind} {_range(known)}".rstrip()


def facts(field: FieldInfo) -> dict[str, Any]:
    """A field's range, unit or frozen value, under their names in JSON Schema."""
    known = (marker(field, FieldInfo) or field).json_schema_extra
    return known if isinstance(known, dict) else {}


def choices_of(field: FieldInfo) -> list[str]:
    return [each.value for each in held(field, Enum) or ()]


def is_list(field: FieldInfo) -> bool:
    return get_origin(field.annotation) is tuple


def lengths(field: FieldInfo) -> tuple[int, int]:
    """The fewest and the most entries of a list."""
    fewest, most = marker(field, MinLen), marker(field, MaxLen)
    return fewest.min_length if fewest else 0, most.max_length if most else sys.maxsize


def check_fields(schema: type[Section]) -> None:
    """Raise TypeError for a field of a type that the table check could not explain to a
    designer."""
    for name, field in schema.model_fields.items():
        if not _is_supported(field.annotation):
            raise TypeError(
                f"{schema.__name__}.{name} cannot be a field of a table; annotate it with Whole, "
                "Number, Flag, Name, Label, Prose, an enum or a Section, alone or as X | None, "
                "tuple[X, ...] or Mapping[Name, X]"
            )
        if (inner := held(field, Section)) and inner is not schema:
            check_fields(inner)


def _is_supported(hint: Any, is_entry: bool = False) -> bool:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Annotated, Union, UnionType):
        kinds = parts[:1] if origin is Annotated else [p for p in parts if p is not type(None)]
        return len(kinds) == 1 and _is_supported(kinds[0], is_entry)
    if origin is Mapping or (origin is tuple and parts[1:] == (...,)):
        return not is_entry and _is_supported(parts[origin is Mapping], is_entry=True)
    return not origin and isinstance(hint, type) and issubclass(hint, (*_PLAIN, Enum, Section))


def held(field: FieldInfo, base: type[T]) -> type[T] | None:
    """The subclass of `base` that a field holds, alone, optionally or among its entries."""
    classes = (each for each in _parts(field.annotation) if isinstance(each, type))
    return next((each for each in classes if issubclass(each, base)), None)


def marker(field: FieldInfo, kind: type[T]) -> T | None:
    """The marker of this class in a field's annotation, such as its `RefersTo`, if it has one."""
    parts = (*field.metadata, *_parts(field.annotation))
    return next((each for each in parts if isinstance(each, kind)), None)


def kinds_of(schema: type[Section], name: str) -> list[type[Section]]:
    """The classes of section that a field may hold: one class, or each of its words."""
    inner = held(schema.model_fields[name], Section)
    return [*schema.words_for(name).values()] or ([inner] if inner else [])


def field_at(schema: type[Section], path: KeyPath, data: Any = None) -> FieldInfo | None:
    """The field at a path into a row, or None if any step of the path is unknown.

    Where a field holds a word, the row's `data` tells which word it is.
    """
    field, words = None, dict[str, Any]()
    inner: Any = schema
    for step in path:
        if isinstance(step, str) and inner:
            if words and isinstance(picked := inner.pick(words, data), type):
                inner = picked
            if not (field := inner.model_fields.get(step)):
                return None
            inner, words = held(field, Section), dict(inner.words_for(step))
        data = value_at(data, (step,))
    return field


def value_at(data: Any, path: KeyPath) -> Any:
    """The value at a path in some data, or None if the path leads nowhere."""
    try:
        for step in path:
            data = data[step]
    except (LookupError, TypeError):
        return None
    return data


def ends(known: dict[str, Any]) -> tuple[float, float]:
    """The two ends of the range in a field's `facts`, whether or not they are included."""
    low = known.get("minimum", known.get("exclusiveMinimum", -math.inf))
    return low, known.get("maximum", known.get("exclusiveMaximum", math.inf))


def _range(known: dict[str, Any]) -> str:
    if "unit" not in known:
        return ""
    low, high = (f"{each:,.15g}" for each in ends(known))
    start = f"from {low}" if "minimum" in known else f"above {low}, up"
    end = f"to {high}" if "maximum" in known else f"to just under {high}"
    return f"{start} {end} {known['unit']}".replace(" %", " percent")


def _parts(hint: Any) -> Iterator[Any]:
    """The types and markers in a type hint, outermost first."""
    if get_origin(hint) is not Annotated:
        yield hint
    for argument in get_args(hint):
        yield from _parts(argument)
