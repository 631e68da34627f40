"""Records: one annotated class gives a numpy dtype, a live view and a type for mypy.

Every field takes one 8-byte word, so the runtime can move rows without knowing their kind.
"""

import ctypes
import struct
import typing
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, ClassVar, Protocol, TypeVar, cast, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray
from pydantic_core import core_schema

# Every field is 64 bits wide: narrower numbers would overflow differently with the JIT off.
_FORMATS = {int: "q", bool: "?7x", float: "d"}
_DTYPES = {int: "<i8", bool: np.dtype("<i8", metadata={"bool": True}), float: "<f8"}
_NUMBERS = int, float, np.number, np.bool_


class Memory:
    """Words that can be read as whole numbers or as floats."""

    __slots__ = ("floats", "ints")

    def __init__(self, buffer: Any) -> None:
        self.point_at(buffer)

    def point_at(self, buffer: Any) -> None:
        octets = memoryview(buffer)
        self.ints, self.floats = octets.cast("q"), octets.cast("d")

    def start_of(self, record: "Record") -> int:
        """The word at which a record begins. A pool overrides this, since its rows can move."""
        return record._start


def whole(value: Any, label: str) -> int:
    """Convert a value for an `int` field. Raises an error if anything would be lost."""
    if type(value) is not int and (not isinstance(value, _NUMBERS) or float(value) % 1):
        raise TypeError(
            f"{label} is an int, and cannot hold {value!r}; round it, or declare it a float"
        )
    if not -(2**63) <= int(value) < 2**63:
        raise OverflowError(f"{label} cannot hold {value}, which needs more than 64 bits")
    return int(value)


def _field(label: str, place: int, hint: type) -> property:
    def read_int(record: Record) -> int:
        start = record._home.start_of(record) if record._entity else record._start
        return record._home.ints[start + place]

    def read_float(record: Record) -> float:
        start = record._home.start_of(record) if record._entity else record._start
        return record._home.floats[start + place]

    def write(record: Record, value: Any) -> None:
        home = record._home
        start = home.start_of(record) if record._entity else record._start
        try:
            value = bool(value) if hint is bool else value
            (home.floats if hint is float else home.ints)[start + place] = value
        except (TypeError, ValueError):
            if hint is float:
                raise TypeError(f"{label} is a float, and cannot hold {value!r}") from None
            home.ints[start + place] = whole(value, label)

    readers: dict[type, Callable[[Record], Any]] = {
        int: read_int,
        float: read_float,
        bool: lambda record: read_int(record) != 0,
    }
    return property(readers[hint], write)


class _Row(np.record):  # type: ignore[misc]
    """One element of an array of records. Unlike numpy's own, it refuses to truncate a fraction."""

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def __repr__(self) -> str:
        fields = zip(self.dtype.names or (), self.tolist(), strict=True)
        return f"({', '.join(f'{name}={value}' for name, value in fields)})"

    __str__ = __repr__

    def __setitem__(self, name: Any, value: Any) -> None:
        value = int(bool(value)) if self.dtype[name].metadata else value
        fits = self.dtype[name].kind == "f" or type(value) is int
        super().__setitem__(name, value if fits else whole(value, f"the field `{name}`"))


@typing.dataclass_transform(kw_only_default=True)
class _RecordType(type):
    dtype: np.dtype[Any]
    defaults: dict[str, float]
    _names: tuple[str, ...]
    _fields: frozenset[str]
    _packer: struct.Struct

    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> "_RecordType":
        kind = super().__new__(cls, name, bases, {"__slots__": (), **body})
        hints = {
            field: hint
            for field, hint in (get_type_hints(kind) if bases else {}).items()
            if get_origin(hint) is not ClassVar
        }
        kind.defaults = {
            **getattr(kind, "defaults", {}),
            **{field: body[field] for field in hints if field in body},
        }
        for place, (field, hint) in enumerate(hints.items()):
            if hint not in _FORMATS:
                raise TypeError(f"{name}.{field} must be an int or a float, or else a bool")
            if hasattr(np.record, field) or field == "defaults":
                raise TypeError(f"{name}.{field} would be hidden by a record's own `{field}`")
            setattr(kind, field, _field(f"{name}.{field}", place, hint))
        formats = [_FORMATS[hint] for hint in hints.values()]
        kind.dtype = np.dtype((_Row, [(field, _DTYPES[hint]) for field, hint in hints.items()]))
        kind._names, kind._fields = tuple(hints), frozenset(hints)
        kind._packer = struct.Struct("<" + "".join(formats))
        return kind


class Record(metaclass=_RecordType):
    """A row of numbers that compiled code can read. Subclass it and annotate the fields."""

    __slots__ = ("_entity", "_home", "_start")

    def __init__(self, *unnamed: object, **values: float) -> None:
        kind = type(self)
        if unnamed:
            raise TypeError(f"give a {kind.__name__} its fields by name: {field_names(kind)}")
        values = kind.defaults | values
        names = check_fields(kind, values)
        self._start = self._entity = 0
        try:
            self._home = Memory(bytearray(kind._packer.pack(*map(values.__getitem__, names))))
        except struct.error:  # set each field, to convert what fits and name what does not
            self._home = Memory(bytearray(kind.dtype.itemsize))
            for name in names:
                setattr(self, name, values[name])

    def __bytes__(self) -> bytes:
        start = self._home.start_of(self) if self._entity else self._start
        return self._home.ints[start : start + len(field_names(type(self)))].tobytes()

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and values_of(other) == values_of(self)

    __hash__ = None  # type: ignore[assignment]

    def __reduce__(self) -> tuple[Any, ...]:
        """A copied or pickled record stands alone, outside any pool."""
        return partial(type(self), **values_of(self)), ()

    def __repr__(self) -> str:
        fields = (f"{name}={value}" for name, value in values_of(self).items())
        return f"{type(self).__name__}({', '.join(fields)})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> core_schema.CoreSchema:
        """A record is stored like a dataclass, with its fields by name."""
        hints = get_type_hints(cls, include_extras=True)
        fields = {
            name: core_schema.typed_dict_field(
                handler.generate_schema(hints[name]), required=name not in cls.defaults
            )
            for name in field_names(cls)
        }
        return core_schema.no_info_after_validator_function(
            lambda values: cls(**values),
            core_schema.typed_dict_schema(fields, extra_behavior="forbid", strict=True),
            serialization=core_schema.plain_serializer_function_ser_schema(values_of),
        )


class Single(Record):
    """A component of which a world has one, and which compiled systems may change."""


class Pooled(Record):
    """A row of a pool, which is saved state. Set `gone` to have the row dropped."""

    is_lasting: ClassVar[bool] = False
    """True if its rows stay until the node ends, so that no tick needs to look for `gone` ones."""

    gone: int = 0


class OfEntity(Pooled):
    """A pooled record that belongs to an entity. Its pool is kept in order of `id`."""

    id: int = 0


class PooledEntity(OfEntity):
    """An entity's main record, or body.

    When it is dropped, the entity's other components go too.
    """


class Attached(OfEntity):
    """An extra record of an entity, such as a status. It can be added and removed at any time."""


R = TypeVar("R", bound=Record)
R_co = TypeVar("R_co", bound=Record, covariant=True)


class Records(Protocol[R_co]):
    """A numpy array of records, as mypy should see it: rows have the record's fields."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[R_co]: ...
    @typing.overload
    def __getitem__(self, row: int, /) -> R_co: ...
    @typing.overload
    def __getitem__(self, field: str, /) -> NDArray[Any]: ...
    @typing.overload
    def __getitem__(self, rows: slice | NDArray[Any], /) -> "Records[R_co]": ...


def field_names(kind: type[Record]) -> tuple[str, ...]:
    return kind._names


def bool_fields(dtype: np.dtype[Any]) -> set[str]:
    """The names of the fields that were declared `bool`. Each is stored as the integer 0 or 1."""
    return {name for name in dtype.names or () if dtype[name].metadata}


def values_of(record: Any) -> dict[str, Any]:
    return {name: getattr(record, name) for name in field_names(type(record))}


def check_fields(kind: type[Record], values: dict[str, Any]) -> tuple[str, ...]:
    """The names of a record's fields. Raises TypeError unless `values` has exactly those."""
    names = kind._names
    if values.keys() != kind._fields:
        wrong = ", ".join(sorted(values.keys() ^ names))
        raise TypeError(f"{kind.__name__} has missing or unknown fields: {wrong}")
    return names


def records(kind: type[R], items: list[R]) -> Records[R]:
    """Pack records into an array for a kernel."""
    if stray := next((each for each in items if type(each) is not kind), None):
        raise TypeError(f"{stray!r} is not a {kind.__name__}")
    packed = bytearray(b"".join(map(bytes, items)))
    return cast(Records[R], np.frombuffer(packed, kind.dtype))


def view(kind: type[R], home: Memory, start: int, entity: int = 0) -> R:
    """A record that reads and writes the row at word `start`, or wherever its entity moves."""
    record = object.__new__(kind)
    record._home, record._start, record._entity = home, start, entity
    return record


def address_of(record: Record) -> int:
    """The address of a record's fields. The record must be in no pool, so that it never moves."""
    return ctypes.addressof(ctypes.c_char.from_buffer(record._home.ints))
