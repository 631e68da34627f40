"""Checks data field by field, keeps what is valid, and says in plain words what is not."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cache
from itertools import islice
from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from config.engine.diagnostics import MOST_MISTAKES, Category, KeyPath, Problem
from config.engine.phrases import nearest, shown, suggestion, way_out
from config.engine.reading.names import is_name, normal_name
from config.engine.schema.allowed import (
    allowed,
    allowed_entry,
    choices_of,
    ends,
    facts,
    held,
    is_list,
    lengths,
    marker,
)
from config.engine.schema.fields import SizeLimit, Spelt
from config.engine.schema.table import Row, Section
from config.engine.schema.word import Named, Word

S = TypeVar("S", bound=Section)

_NUMBER = r"[+-]?[0-9]{1,20}(\.[0-9]{1,20})?"


def salvage(schema: type[S], data: Any, path: KeyPath, problems: list[Problem]) -> S:
    """The section that `data` describes. Its bad fields are left out, and added to `problems`."""
    try:
        return schema.model_validate(data)
    except ValidationError:
        draft = schema.model_construct()
    if data == {} and issubclass(schema, Row):
        message = "this row is empty; fill it in, or delete its [[rows]] line"
        problems.append(Problem(Category.MISSING_FIELD, path, message))
        vars(draft).clear()
        return draft
    if not isinstance(data, dict):
        message = (
            f"{path[-1] if path and isinstance(path[-1], str) else 'this'} must be a table, "
            f"not {shown(data)}; "
            f"write {{ {' = ..., '.join(schema.model_fields)} = ... }}"
        )
        problems.append(Problem(Category.WRONG_TYPE, path, message))
        vars(draft).clear()
        return draft
    current = {key: value for key, value in data.items() if key not in schema.retired}
    unknown, meant = unknown_fields(current, schema.model_fields)
    problems += [problem.under(path) for problem in (*unknown, *_retired_fields(schema, data))]
    for name, field in schema.model_fields.items():
        if name in data:
            vars(draft).pop(name, None)
            vars(draft).update(_salvage_field(schema, data[name], (*path, name), problems))
        elif name in meant:
            vars(draft).pop(name, None)
        elif field.is_required():
            message = f"{name} is missing; add it, as {allowed(field)}"
            problems.append(Problem(Category.MISSING_FIELD, (*path, name), message))
    return draft


def unknown_fields(data: dict[str, Any], known: Collection[str]) -> tuple[list[Problem], set[str]]:
    """A problem for each unknown key, and the absent fields that those keys probably meant."""
    problems, meant = [], set()
    for key in islice((key for key in data if key not in known), MOST_MISTAKES + 1):
        if guess := _meant(key, [name for name in known if name not in data]):
            meant.add(guess)
            advice = suggestion(guess, known)
        else:
            advice = way_out(key, known)
        message = f"there is no field {shown(key)}; {advice}"
        problems.append(Problem(Category.UNKNOWN_FIELD, (key,), message))
    return problems, meant


def _retired_fields(schema: type[Section], data: dict[str, Any]) -> list[Problem]:
    blanks = defaultdict(lambda: "NAME", {k: v for k, v in data.items() if is_name(str(v))})
    return [
        Problem(Category.UNKNOWN_FIELD, (key,), f"{key} is retired; {advice.format_map(blanks)}")
        for key, advice in schema.retired.items()
        if key in data
    ]


def _meant(key: str, absent: list[str]) -> str | None:
    """The absent field that a key is a misspelling or a shortening of, if any."""
    shortened = [name for name in absent if key in name.split("_")]
    return nearest(key, absent) or (shortened[0] if len(shortened) == 1 else None)


def _salvage_field(
    schema: type[Section], value: Any, path: KeyPath, problems: list[Problem]
) -> dict[str, Any]:
    """`{name: value}` if any of the field can be kept, and otherwise an empty dict."""
    name = str(path[-1])
    field = schema.model_fields[name]
    if is_list(field) and isinstance(value, list):
        fewest, most = lengths(field)
        if not fewest <= len(value) <= most:
            problems.append(_wrong_length(path, field, len(value)))
            return {}
    if issubclass(schema, Word) and schema.names_a_number(name, value):
        return {name: Named(normal_name(value))}
    if (word := held(field, Word)) and not is_list(field):
        return {name: _salvage_word(word, schema.words_for(name), value, path, problems)}
    if word and isinstance(value, list):
        words, entries = schema.words_for(name), enumerate(value)
        return {
            name: tuple(_salvage_word(word, words, v, (*path, n), problems) for n, v in entries)
        }
    try:
        return {name: _adapter(schema, name).validate_python(value)}
    except ValidationError as error:
        details = error.errors()
    inner = held(field, Section)
    if inner and not is_list(field):
        return {name: salvage(inner, value, path, problems)}
    if inner and isinstance(value, list):
        items = (salvage(inner, each, (*path, n), problems) for n, each in enumerate(value))
        return {name: tuple(items)}
    of_entries = [each for each in details if each["loc"]]
    problems += [_explain(name, field, each).under(path) for each in of_entries or details[:1]]
    return {}


def _salvage_word(
    base: type[Word], words: Mapping[str, Any], data: Any, path: KeyPath, problems: list[Problem]
) -> Word:
    if isinstance(kind := base.pick(words, data), Problem):
        problems.append(kind.under(path))
        return base.model_construct()
    word: Word = salvage(kind, data, path, problems)
    return word


def _wrong_length(path: KeyPath, field: FieldInfo, length: int) -> Problem:
    fewest, most = lengths(field)
    if length > most:
        message = f"{path[-1]} has {length:,} entries, and the limit is {most:,}; remove some"
        return Problem(_excess(field), path, message)
    message = f"{path[-1]} must have {fewest} to {most:,} entries, not {length}; add one"
    return Problem(Category.OUT_OF_RANGE, path, f"{message}, as {allowed_entry(field)}")


def _explain(name: str, field: FieldInfo, error: ErrorDetails) -> Problem:
    kind, value, path = error["type"], error["input"], error["loc"][:1]
    if "[key]" in error["loc"]:
        message = f"{shown(value)} is not a name; use letters, digits, underscores or hyphens"
        return Problem(Category.OUT_OF_RANGE, path, message)
    if kind == "enum":
        mistyped = not isinstance(value, str)
    else:
        beyond = kind != "tuple_type" and _is_extreme(value) and "unit" in facts(field)
        mistyped = kind.endswith(("_type", "_parsing", "_from_float")) and not beyond
    subject = f"each entry of {name}" if path else name
    fault = f"{subject} must be {(allowed_entry if path else allowed)(field)}, not {shown(value)}"
    if mistyped:
        return Problem(Category.WRONG_TYPE, path, f"{fault}; {_retype(kind, field, value)}")
    category = _excess(field) if kind == "less_than_equal" else Category.OUT_OF_RANGE
    return Problem(category, path, f"{fault}; {_rein_in(field, value)}")


def _excess(field: FieldInfo) -> Category:
    return Category.TOO_LARGE if marker(field, SizeLimit) else Category.OUT_OF_RANGE


def _retype(kind: str, field: FieldInfo, value: Any) -> str:
    """The advice for a value of the wrong type."""
    if kind == "tuple_type":
        return "put its entries in brackets, as in [a, b]"
    if isinstance(value, list | dict):
        return "write it as a table" if kind == "dict_type" else "write one plain value"
    if kind == "enum":
        return "write one of those, in quotes"
    if kind == "string_type":
        return "write it in quotes"
    if kind.startswith("bool"):
        return "write true or false, without quotes"
    if isinstance(value, str) and re.fullmatch(_NUMBER, value.strip()):
        return f"write {value.strip()}, without quotes"
    if isinstance(value, str) and re.fullmatch(rf"{_NUMBER} *%", value.strip()):
        percent = float(value.strip()[:-1])
        return f"write {percent / 100 if _is_share(field) else percent:g}, with no % or quotes"
    if kind.startswith("int") and isinstance(value, float) and math.isfinite(value):
        unit = facts(field).get("unit")
        if (unit == "%" and abs(value) < 10) or (not unit and abs(value) < 1):
            return f"if that is {value * 100:g}%, write {value * 100:.0f}"
        return f"round it to {math.floor(value)} or {math.ceil(value)}"
    return "write it in digits, without quotes"


def _rein_in(field: FieldInfo, value: Any) -> str:
    """The advice for a value of the right type that is not allowed."""
    known = facts(field)
    if "const" in known:
        return f"the game is built around this, so put back {shown(known['const'])}"
    if choices := choices_of(field):
        return way_out(value, choices)
    if (spelt := marker(field, Spelt)) and spelt.advice:
        return spelt.advice
    if isinstance(value, str):
        return "shorten it, or take out the other characters" if value.strip() else "fill it in"
    if isinstance(value, float) and not math.isfinite(value):
        return "write an ordinary number"
    low, high = ends(known)
    if _is_share(field) and abs(value) >= 2 and 100 * low <= value <= 100 * high:
        return f"it is a share, so for {value:g}% write {value / 100:g}"
    if value < high:
        return f"raise it to {low:.15g} or more" if "minimum" in known else "raise it"
    return f"lower it to {high:.15g} or less" if "maximum" in known else "lower it"


def _is_share(field: FieldInfo) -> bool:
    unit = facts(field)["unit"]
    return unit == "times" or (not unit and ends(facts(field))[1] <= 1)


def _is_extreme(value: object) -> bool:
    """Whether a value that pydantic refuses as a number is a number, but a huge or infinite one."""
    return type(value) is int or (isinstance(value, float) and not math.isfinite(value))


@cache
def _adapter(schema: type[Section], name: str) -> TypeAdapter[Any]:
    field = schema.model_fields[name]
    hint: Any = Annotated[(field.annotation, *field.metadata, None)]
    own_config = None if held(field, Section) else ConfigDict(allow_inf_nan=False)
    return TypeAdapter(hint, config=own_config)
