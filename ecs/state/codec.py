"""Turns components, commands and pools into JSON data and back, from their types alone."""

import json
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import GenericAlias
from typing import Annotated, Any, TypeVar, get_type_hints

import numpy as np
from annotated_types import Interval
from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import CoreConfig, PydanticSerializationError, SchemaValidator

from ecs.errors import StateError
from ecs.records import Pooled, Records, field_names

T = TypeVar("T")

# Far beyond any real value, and small enough that a kernel's sums and squares stay finite.
_LARGEST = {"i": 2**53, "f": 1e100}
_RULES = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


def encode(value: object) -> Any:
    """A dataclass as JSON data, with its fields by name, exactly as it will be after a load."""
    return round_trip(value)[0]


def round_trip(value: T) -> tuple[Any, T]:
    """The JSON data that `encode` gives, and the value that `decode` would make of that data."""
    kind: type = type(value)
    serializer = _adapter(kind).serializer
    # Reading it back refuses now what could not be loaded later, and turns a 0 into a 0.0.
    try:
        text = _to_json(serializer.to_python((value,), warnings=False))
    except (TypeError, ValueError, AttributeError) as error:
        raise StateError(f"{_faulty_field(value)} cannot be saved: {error}") from None
    loaded = _validate(kind, text, kind.__name__)
    return serializer.to_python(loaded, mode="json")[0], loaded[0]


def compact(value: object) -> bytes:
    """JSON that is the same before and after a load. It checks less than `encode`, and is quick."""
    kind: type = type(value)
    serializer = _adapter(kind).serializer
    try:
        return serializer.to_json((value,), warnings="error")
    except PydanticSerializationError:  # such as a numpy number in an `int` field
        return serializer.to_json((round_trip(value)[1],))


def decode(kind: type[T], data: Any, label: str) -> T:
    """The reverse of `encode`. A field that the data lacks takes its default."""
    value: T = _validate(kind, json.dumps([data]), label)[0]
    return value


def encode_pool(kind: type[Pooled], rows: Records[Pooled]) -> dict[str, list[float]]:
    columns = {name: rows[name].tolist() for name in field_names(kind)}
    decode_pool(kind, columns, kind.__name__)  # refuses now what could not be loaded later
    return columns


def decode_pool(kind: type[Pooled], columns: dict[str, list[Any]], label: str) -> Any:
    """The reverse of `encode_pool`, checked against the bounds that the fields declare."""
    if unknown := sorted(columns.keys() - set(field_names(kind))):
        raise StateError(f"{label} has an unknown field, {unknown[0]!r}")
    lengths = {len(column) for column in columns.values()}
    if len(lengths) != 1:
        raise StateError(f"the fields of {label} differ in length")
    if lacking := [n for n in field_names(kind) if n not in columns and n not in kind.defaults]:
        raise StateError(f"{label} lacks its field {lacking[0]!r}")  # before room is made for it
    rows = np.zeros(lengths.pop(), kind.dtype)
    for name in field_names(kind):
        if name in columns:
            values = decode(_column_types(kind)[name], columns[name], f"{label}.{name}")
            if max(map(abs, values), default=0) > _LARGEST[rows[name].dtype.kind]:
                raise StateError(f"{label}.{name} holds a number that is too large")
            rows[name] = values
        else:
            rows[name] = kind.defaults[name]
    return rows


@cache
def _column_types(kind: type[Pooled]) -> dict[str, Any]:
    """The type of each column of a stored pool, where a bool is kept as 0 or 1."""
    bit = Annotated[int, Interval(ge=0, le=1)]
    hints = get_type_hints(kind, include_extras=True).items()
    return {name: GenericAlias(list, bit if hint is bool else hint) for name, hint in hints}


def _faulty_field(value: Any) -> str:
    """The first field that JSON cannot hold, as `Class.field`."""
    kind: type = type(value)
    for field in fields(value) if is_dataclass(value) else ():
        try:
            only = {0: {field.name}}
            _to_json(_adapter(kind).serializer.to_python((value,), include=only, warnings=False))
        except (TypeError, ValueError, AttributeError):
            return f"{kind.__name__}.{field.name}"
    return kind.__name__


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    # pydantic takes a config for a container, and applies it to the dataclasses inside.
    return TypeAdapter(tuple[kind], config=_RULES)


@cache
def _validator(kind: Any) -> SchemaValidator:
    """A validator that stops at a container's first bad item. Listing all could fill the memory."""

    def failing_fast(schema: Any) -> Any:
        if isinstance(schema, list):
            return list(map(failing_fast, schema))
        if not isinstance(schema, dict):
            return schema
        is_container = schema.get("type") in ("list", "tuple", "dict")
        kept = ("default", "metadata")  # these hold data, not schemas
        inside = {key: each if key in kept else failing_fast(each) for key, each in schema.items()}
        return inside | {"fail_fast": True} if is_container else inside

    config = CoreConfig(strict=True, extra_fields_behavior="forbid", allow_inf_nan=False)
    return SchemaValidator(failing_fast(_adapter(kind).core_schema), config)


def _validate(kind: Any, text: str, label: str) -> tuple[Any]:
    try:
        value: tuple[Any] = _validator(kind).validate_json(text)
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        where = ".".join(str(step) for step in (label, *first["loc"][1:]))
        if first["type"] == "unexpected_keyword_argument":
            raise StateError(f"{where} is an unknown field") from None
        reason = first["msg"].removeprefix("Value error, ").lower()
        raise StateError(f"{where} is wrong: {reason}") from None
    return value


def _plain(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Enum):
        return value.value
    raise TypeError(f"it holds a {type(value).__name__}")


_to_json = json.JSONEncoder(default=_plain).encode
