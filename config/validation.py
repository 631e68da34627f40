"""Checks data field by field, keeps what is sound, and says in plain words what is not."""

import math
from collections.abc import Iterator
from enum import Enum
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_origin

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from config.diagnostics import Category, KeyPath, Problem, nearest, shown, way_out
from config.schemas.table import Section

S = TypeVar("S", bound=Section)

_EXPECTED = {
    "int_type": "a whole number",
    "float_type": "a number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "tuple_type": "a list in [brackets]",
}


def salvage(schema: type[S], data: Any, path: KeyPath, problems: list[Problem]) -> S:
    """The section that `data` describes. Its bad fields are left out, and added to `problems`."""
    try:
        return schema.model_validate(data)
    except ValidationError:
        draft = schema.model_construct()
    if not isinstance(data, dict):
        message = f"expected a table of fields, not {shown(data)}"
        problems.append(Problem(Category.WRONG_TYPE, path, message))
        vars(draft).clear()
        return draft
    unknown, meant = unknown_fields(data, list(schema.model_fields))
    problems += [problem.under(path) for problem in unknown]
    for name, field in schema.model_fields.items():
        if name in data:
            vars(draft).pop(name, None)
            vars(draft).update(_salvage_field(schema, data[name], (*path, name), problems))
        elif name in meant:
            vars(draft).pop(name, None)
        elif field.is_required():
            message = f"{name} is missing. {field.description}"
            problems.append(Problem(Category.MISSING_FIELD, (*path, name), message))
    return draft


def unknown_fields(data: dict[str, Any], known: list[str]) -> tuple[list[Problem], set[str]]:
    """A problem for each key that is not known, and the absent fields that they stand for."""
    absent = [name for name in known if name not in data]
    strays = {key: nearest(key, absent) for key in data if key not in known}
    problems = [
        Problem(
            Category.UNKNOWN_FIELD,
            (key,),
            f"unknown field {shown(key)}; {way_out(key, [guess] if guess else known)}",
        )
        for key, guess in strays.items()
    ]
    return problems, {guess for guess in strays.values() if guess}


def _salvage_field(
    schema: type[Section], value: Any, path: KeyPath, problems: list[Problem]
) -> dict[str, Any]:
    """The field by name if anything of it can be kept."""
    name = str(path[-1])
    field = schema.model_fields[name]
    try:
        return {name: _adapter(schema, name).validate_python(value)}
    except ValidationError as error:
        details = error.errors()
    inner = _inside(field.annotation, Section)
    is_list = get_origin(field.annotation) is tuple
    if inner and not is_list:
        return {name: salvage(inner, value, path, problems)}
    if is_list and isinstance(value, list):
        fewest, most = _limits(field, "min_length", "max_length")
        if not fewest <= len(value) <= most:
            category = Category.TOO_LARGE if len(value) > most else Category.OUT_OF_RANGE
            message = f"{name} must have {fewest} to {most} entries, not {len(value)}"
            problems.append(Problem(category, path, message))
            return {}
        if inner:
            items = (salvage(inner, each, (*path, n), problems) for n, each in enumerate(value))
            return {name: tuple(items)}
        details = [each for each in details if each["loc"]]
    problems += [Problem(*_explain(name, field, each)).under(path) for each in details]
    return {}


def _explain(name: str, field: FieldInfo, error: ErrorDetails) -> tuple[Category, KeyPath, str]:
    kind, value, path = error["type"], error["input"], error["loc"]
    if choices := kind == "enum" and _inside(field.annotation, Enum):
        category = Category.OUT_OF_RANGE if isinstance(value, str) else Category.WRONG_TYPE
        advice = way_out(value if isinstance(value, str) else "", [each.value for each in choices])
        return category, path, f"{name} cannot be {shown(value)}; {advice}"
    if kind == "value_error":
        allowed = str(error["ctx"]["error"])
    elif kind in _EXPECTED and not (kind in ("int_type", "float_type") and _is_extreme(value)):
        message = f"{name} must be {_EXPECTED[kind]}, not {shown(value)}"
        if isinstance(value, str) and kind in ("int_type", "float_type", "bool_type"):
            message += "; write it without quotes"
        return Category.WRONG_TYPE, path, message
    elif isinstance(field.json_schema_extra, dict):
        low, high = _limits(field, "ge", "le")
        allowed = f"from {low:,.15g} to {high:,.15g} {field.json_schema_extra['unit']}".rstrip()
    else:
        return Category.WRONG_TYPE, path, f"{name} cannot be {shown(value)}: {error['msg'].lower()}"
    return Category.OUT_OF_RANGE, path, f"{name} must be {allowed}, not {shown(value)}"


def _is_extreme(value: object) -> bool:
    """Whether a value that pydantic refuses as a number is one, but beyond any range."""
    return type(value) is int or (isinstance(value, float) and not math.isfinite(value))


def _limits(field: FieldInfo, *names: str) -> list[float]:
    return [getattr(each, name) for name in names for each in field.metadata if hasattr(each, name)]


def _inside(hint: Any, base: type) -> Any:
    """The subclass of `base` that a field holds, alone, optionally or in a list."""
    return next((each for each in _classes(hint) if issubclass(each, base)), None)


def _classes(hint: Any) -> Iterator[type]:
    if isinstance(hint, type):
        yield hint
    for argument in get_args(hint):
        yield from _classes(argument)


@cache
def _adapter(schema: type[Section], name: str) -> TypeAdapter[Any]:
    field = schema.model_fields[name]
    hint: Any = Annotated[(field.annotation, *field.metadata, None)]
    holds_section = _inside(field.annotation, Section)
    return TypeAdapter(hint, config=None if holds_section else ConfigDict(allow_inf_nan=False))
