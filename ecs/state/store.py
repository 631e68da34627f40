"""Memory that compiled code finds by a fixed address: arrays of records, and single components."""

from array import array
from functools import cache
from typing import Any, Generic

import numpy as np

from ecs.compiled.shapes import check_argument, shape_of
from ecs.records import Memory, R, Record, Records, Single, address_of, check_fields

ADDRESS, COUNT, CAPACITY, WIDTH, OWNER = range(5)
"""The words of a header: the address of the rows, their count, the room for rows, the words in a
row, and the `id()` of the `Store`, which compiled code asks for more room."""
HEADER_WORDS = 10
"""The size of a header, with the words that only a pool uses (see `ecs/compiled/rows.py`)."""

WORD_BYTES = 8


class Store(Memory, Generic[R]):
    """A growing array of records. Its header never moves, and Python and compiled code share it."""

    def __init__(self, kind: type[R]) -> None:
        self.kind = kind
        self.width = kind.dtype.itemsize // WORD_BYTES
        self.header = array("q", bytes(HEADER_WORDS * WORD_BYTES))
        self.address = self.header.buffer_info()[0]
        self.count_address = self.address + COUNT * WORD_BYTES
        self.header[WIDTH], self.header[OWNER] = self.width, id(self)
        self.array, self._octets, self.ints, self.floats, self.header[ADDRESS] = _no_rows(kind)

    def __len__(self) -> int:
        return self.header[COUNT]

    @property
    def rows(self) -> Records[R]:
        rows: Records[R] = self.array[: self.header[COUNT]]
        return rows

    def reserve(self, count: int) -> int:
        """Make room for this many rows in all. Returns the address of the first."""
        if count > len(self.array):
            larger = np.zeros(count * 3 // 2 + 32, self.kind.dtype)
            used = self._octets[: len(self) * self.width * WORD_BYTES]
            self._move_to(larger)
            self._octets[: len(used)] = used
        return self.header[ADDRESS]

    def append(self, record: R) -> None:
        self._add(bytes(record), 1)

    def extend(self, rows: Records[R]) -> None:
        array: Any = rows
        if len(array):
            self._add(np.ascontiguousarray(array).view(np.uint8).data, len(array))

    def copy_rows(self, other: "Store[R]") -> None:
        self._add(other._octets[: len(other) * self.width * WORD_BYTES], len(other))

    def extend_from(self, count: int, columns: dict[str, Any]) -> None:
        """Add rows, from an array or one number for each field that has no default."""
        kind, used = self.kind, len(self)
        arrays = {name: np.asarray(each) for name, each in (kind.defaults | columns).items()}
        check_fields(kind, arrays)
        common = np.zeros(1, kind.dtype)
        for name, column in arrays.items():
            label = f"{kind.__name__}.{name}"
            if column.shape not in ((), (count,)):
                raise ValueError(
                    f"{label} has the shape {column.shape}, but there are {count} rows"
                )
            if column.size and not np.can_cast(column.dtype, kind.dtype[name]):
                raise TypeError(f"{label} holds {kind.dtype[name]}, and cannot take {column.dtype}")
            if not column.ndim:
                common[name] = column
        self.reserve(used + count)
        rows = self.array[used : used + count]
        rows.view(np.int64).reshape(count, self.width)[:] = common.view(np.int64)
        for name, column in arrays.items():
            if column.ndim:
                rows[name] = column
        self.header[COUNT] = used + count

    def clear(self) -> None:
        self.header[COUNT] = 0

    def _add(self, data: Any, count: int) -> None:
        used, size = len(self), self.width * WORD_BYTES
        self.reserve(used + count)
        self._octets[used * size : (used + count) * size] = data
        self.header[COUNT] = used + count

    def _move_to(self, array: Any) -> None:
        self.array, self._octets = array, array.view(np.uint8).data
        self.point_at(self._octets)
        self.header[ADDRESS], self.header[CAPACITY] = array.ctypes.data, len(array)


@cache
def _no_rows(kind: type[Record]) -> tuple[Any, Any, Any, Any, int]:
    """What every empty store of a kind starts with. It has no capacity, so it is never written."""
    row = np.zeros(1, kind.dtype)
    memory = Memory(octets := row.view(np.uint8).data)
    return row[:0], octets, memory.ints, memory.floats, row.ctypes.data


class EventStore(Store[R]):
    """A store that keeps its outgrown arrays, since a system may be reading one while it adds."""

    _arrays: tuple[Any, ...] = ()

    def _move_to(self, array: Any) -> None:
        self._arrays += (array,)
        super()._move_to(array)


class Slot:
    """Words at a fixed address that tell compiled code about the current component of one kind.

    The first word is 0 while there is no such component. For a `Single` it is otherwise the
    record's address. For a scratch named tuple it is 1, and the tuple's numbers and arrays follow.
    """

    def __init__(self, kind: Any) -> None:
        self._shape = None if issubclass(kind, Single) else shape_of(kind)
        self._words = np.zeros(1 + (self._shape.size if self._shape else 0), np.int64)
        self.address = self._words.ctypes.data

    def describe(self, component: Any) -> None:
        """Point at a component, which the world must keep alive. None empties the slot."""
        if component is None:
            self._words[0] = 0
        elif self._shape:
            check_argument(self._shape, component, type(component).__name__)
            self._words[:] = [1, *self._shape.words(component)]
        else:
            self._words[0] = address_of(component)
