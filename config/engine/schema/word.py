"""A word: a small table inside a row, whose name decides which fields it has."""

import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Self, TypeVar, get_args

from pydantic import model_serializer, model_validator

from config.engine.diagnostics import Category, Problem
from config.engine.phrases import nearest, shown, suggestion
from config.engine.reading.names import is_name, normal_name
from config.engine.schema.fields import tidy
from config.engine.schema.table import Section

W = TypeVar("W", bound="Word")


class Named(str):
    """A name in a word's numeric field. The number itself is given elsewhere, under this name."""


class Word(Section):
    word: ClassVar[str]
    """What a designer calls it."""
    named_by: ClassVar[str] = ""
    """The field that holds the word's name. If empty, the name is itself one of the fields."""
    sort: ClassVar[str]
    """What messages call a word of this kind, such as "an action"."""

    @classmethod
    def limits(cls, field: str) -> tuple[float, float] | None:
        """The range of a numeric field, or None for any other field."""
        known = field in cls.model_fields and cls.model_fields[field].json_schema_extra
        if isinstance(known, dict) and {"minimum", "maximum"} <= known.keys():
            return known["minimum"], known["maximum"]  # type: ignore[return-value]
        return None

    @classmethod
    def names_a_number(cls, field: str, value: object) -> bool:
        is_a_name = isinstance(value, str) and value[:1].isalpha() and is_name(normal_name(value))
        return is_a_name and cls.limits(field) is not None

    @property
    def named(self) -> dict[str, str]:
        """The fields that hold a name in place of a number, with those names."""
        return {field: value for field, value in vars(self).items() if isinstance(value, Named)}

    def is_whole(self, field: str) -> bool:
        return _is_whole(type(self).model_fields[field].annotation)

    def with_numbers(self, numbers: Mapping[str, float]) -> Self:
        """A copy with a number for each name, brought within its field's range."""
        values = {}
        for field, name in self.named.items():
            low, high = self.limits(field) or (0, 0)
            value = min(max(numbers[name], low), high)
            values[field] = int(value) if self.is_whole(field) else float(value)
        return self.model_copy(update=values) if values else self

    @model_validator(mode="wrap")
    @classmethod
    def _keep_names(cls, data: Any, validate: Any) -> Any:
        if not isinstance(data, dict):
            return validate(data)
        named = {key: value for key, value in data.items() if cls.names_a_number(key, value)}
        word = validate(data | {key: (cls.limits(key) or (0,))[0] for key in named})
        vars(word).update({key: Named(normal_name(value)) for key, value in named.items()})
        return word

    @model_serializer
    def _as_written(self) -> dict[str, Any]:
        """Its data as a designer writes it: the name first, and no field that has its default."""
        fields = type(self).model_fields
        names = dict.fromkeys([self.named_by or self.word, *fields])
        values = ((name, getattr(self, name)) for name in names)
        return {name: _plain(value) for name, value in values if value != fields[name].default}

    @classmethod
    def pick(cls, words: Mapping[str, type[W]], data: Any) -> type[W] | Problem:
        """The word that some data names, or the problem if it names none of these."""
        example = f"{{ {cls.named_by or next(iter(words), '')} = ... }}"
        if not isinstance(data, dict):
            message = f"{cls.sort} must be a table, not {shown(data)}; write it as in {example}"
            return Problem(Category.WRONG_TYPE, (), message)
        if not cls.named_by:
            return _pick_by_field(cls.sort, words, data)
        if cls.named_by not in data:
            message = f"{cls.named_by} is missing; add it, and {suggestion(None, words)}"
            return Problem(Category.MISSING_FIELD, (cls.named_by,), message)
        name = tidy(data[cls.named_by])
        if isinstance(name, str) and name in words:
            return words[name]
        advice = suggestion(nearest(str(name), words), words)
        message = f"{shown(data[cls.named_by])} is not {cls.sort} here; {advice}"
        return Problem(Category.OUT_OF_RANGE, (cls.named_by,), message)


def _pick_by_field(
    sort: str, words: Mapping[str, type[W]], data: dict[str, Any]
) -> type[W] | Problem:
    found = [key for key in data if key in words]
    for name in found:
        if words[name].model_fields.keys() >= set(found):
            return words[name]
    if found:
        message = f"{found[0]} and {found[1]} are each {sort}; give each its own braces"
        return Problem(Category.CROSS_FIELD, (found[1],), message)
    if not data:
        return Problem(Category.MISSING_FIELD, (), f"this is empty; {suggestion(None, words)}")
    key = next((key for key in data if nearest(key, words)), next(iter(data)))
    message = f"{shown(key)} is not {sort} here; {suggestion(nearest(key, words), words)}"
    return Problem(Category.UNKNOWN_FIELD, (key,), message)


def _is_whole(hint: Any) -> bool:
    """Whether an annotation is `int`, perhaps optional or annotated."""
    return hint is int or any(map(_is_whole, get_args(hint)))


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [*map(_plain, value)]
    return str(value) if isinstance(value, str) else value  # neither an enum, nor `Named`


@cache
def words_in(package: str, base: type[W]) -> dict[str, type[W]]:
    """The words of one kind that a module or a package defines, by name."""
    words: dict[str, type[W]] = {}
    for value in _values_in(package):
        is_one = isinstance(value, type) and issubclass(value, base) and "word" in vars(value)
        if is_one and words.setdefault(value.word, value) is not value:
            raise TypeError(f"{package} has two classes for the word {value.word!r}")
    return dict(sorted(words.items()))


def _values_in(name: str) -> Iterator[Any]:
    module = import_module(name)
    yield from vars(module).values()
    for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
        yield from _values_in(f"{name}.{child.name}")
