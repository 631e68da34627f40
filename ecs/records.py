"""Records: one annotated class gives a numpy dtype, a live view and a type for mypy."""

from collections.abc import Iterator
from typing import (
    Any,
    ClassVar,
    Protocol,
    TypeVar,
    cast,
    dataclass_transform,
    get_origin,
    get_type_hints,
    overload,
)

import numpy as np
from numpy.typing import NDArray

# Narrower numbers overflow and promote differently with the JIT off.
_FORMATS = {int: "<i8", float: "<f8"}


class _Home(Protocol):
    """Where a view finds its row."""

    def find(self, entity: int) -> Any: ...


class _Loose:
    """The home of a record that is in no pool yet."""

    def __init__(self, row: np.record) -> None:
        self._row = row

    def find(self, entity: int) -> np.record:
        return self._row


def _field(name: str) -> property:
    def read(view: "Record") -> Any:
        return view.row[name].item()

    def write(view: "Record", value: float) -> None:
        view.row[name] = value

    return property(read, write)


@dataclass_transform(kw_only_default=True)
class _RecordType(type):
    dtype: np.dtype[Any]
    defaults: dict[str, float]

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
        for field, hint in hints.items():
            if hint not in _FORMATS:
                raise TypeError(f"{name}.{field} must be an int or a float")
            if hasattr(np.record, field) or field in ("row", "defaults"):
                raise TypeError(f"{name}.{field} would be hidden by a record's own `{field}`")
            setattr(kind, field, _field(field))
        kind.dtype = np.dtype((np.record, [(f, _FORMATS[hint]) for f, hint in hints.items()]))
        return kind


class Record(metaclass=_RecordType):
    """A row of int and float fields that kernels can read. Subclass it and annotate the fields."""

    __slots__ = ("_entity", "_home")

    def __init__(self, **values: float) -> None:
        kind = type(self)
        values = kind.defaults | values
        names = field_names(kind)
        if wrong := sorted(values.keys() ^ set(names)):
            raise TypeError(f"{kind.__name__} has missing or unknown fields: {', '.join(wrong)}")
        self._home: _Home = _Loose(np.array([tuple(values[f] for f in names)], kind.dtype)[0])
        self._entity = 0

    @property
    def row(self) -> Any:
        """The numpy record behind this view, good until its pool next changes size."""
        return self._home.find(self._entity)

    def __repr__(self) -> str:
        fields = (f"{name}={getattr(self, name)}" for name in field_names(type(self)))
        return f"{type(self).__name__}({', '.join(fields)})"


class Pooled(Record):
    """A record that is saved state. Setting `gone` drops it at its pool's next compaction."""

    gone: int = 0


class PooledEntity(Pooled):
    """A pooled record that is also an entity. The world fills in `id`."""

    id: int = 0


R = TypeVar("R", bound=Record)
R_co = TypeVar("R_co", bound=Record, covariant=True)


class Records(Protocol[R_co]):
    """A numpy array of records, as mypy should see it: rows have the record's fields."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[R_co]: ...
    @overload
    def __getitem__(self, row: int, /) -> R_co: ...
    @overload
    def __getitem__(self, field: str, /) -> NDArray[Any]: ...
    @overload
    def __getitem__(self, rows: slice | NDArray[Any], /) -> "Records[R_co]": ...


def field_names(kind: type[Record]) -> tuple[str, ...]:
    return kind.dtype.names or ()


def records(kind: type[R], items: list[R]) -> Records[R]:
    """Pack loose records into an array for a kernel."""
    return cast(Records[R], np.array([item.row for item in items], kind.dtype))


def view(kind: type[R], home: _Home, entity: int) -> R:
    """A component that reads and writes an entity's row, wherever compaction moves it."""
    component = object.__new__(kind)
    component._home = home
    component._entity = entity
    return component
