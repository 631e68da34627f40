"""Pools: dense record arrays, in spawn order, for things that come in thousands."""

from bisect import bisect_left
from typing import Any, Generic, TypeVar

import numpy as np

from ecs.arrays import IntGrid, Ints
from ecs.kernel import kernel, routine
from ecs.records import Pooled, PooledEntity, R, Record, Records, field_names

P = TypeVar("P", bound=Pooled)

NOBODY = 0
"""The id that no pooled entity has."""

NO_ROW = -1

# Every pooled record starts with these columns, so one kernel serves all pools.
_GONE, _ID = range(2)


class Buffer(Generic[R]):
    """Rows in use, then spare rows for a kernel to fill. It grows and never drops a row."""

    __slots__ = ("_spare", "_store", "kind", "rows")

    def __init__(self, kind: type[R]) -> None:
        self.kind = kind
        self.rows: Records[R]
        self._spare: Records[R]
        self._allocate(0)
        self.resize(0)

    def room(self, count: int) -> Records[R]:
        """At least `count` spare rows. They hold old values: a writer sets every field."""
        if len(self._spare) < count:
            rows = self.rows
            self._allocate((len(rows) + count) * 3 // 2)
            self._store[: len(rows)] = rows
            self.resize(len(rows))
        return self._spare

    def resize(self, count: int) -> None:
        self.rows = self._store[:count]
        self._spare = self._store[count:]

    def _allocate(self, capacity: int) -> None:
        kind: type[Record] = self.kind
        self._store: Any = np.zeros(capacity, kind.dtype)


class Pool(Buffer[P]):
    """The saved rows of one kind of record."""

    __slots__ = ("_cells", "_dropped", "has_entities")

    def __init__(self, kind: type[P]) -> None:
        super().__init__(kind)
        self.has_entities = issubclass(kind, PooledEntity)

    def find(self, entity: int) -> Any:
        row = bisect_left(self._cells[:, _ID], entity, hi=len(self.rows))
        if row == len(self.rows) or self._cells[row, _ID] != entity:
            raise LookupError(f"{self.kind.__name__} {entity} no longer exists")
        return self.rows[row]

    def extend(self, rows: Records[P]) -> None:
        start, end = len(self.rows), len(self.rows) + len(rows)
        self.room(len(rows))
        self._store[start:end] = rows
        self.resize(end)

    def compact(self) -> list[int]:
        """Drop the rows that are gone, keeping the order. Returns the ids of dropped entities."""
        count = len(self.rows)
        dropped = _compact(self._cells, count, self._dropped, self.has_entities)
        self.resize(count - dropped)
        ids: list[int] = self._dropped[:dropped].tolist() if self.has_entities else []
        return ids

    def _allocate(self, capacity: int) -> None:
        super()._allocate(capacity)
        self._cells = self._store.view(np.int64).reshape(capacity, len(field_names(self.kind)))
        self._dropped = np.zeros(capacity, np.int64)


@routine
def find_row(rows: Records[PooledEntity], entity: int) -> int:
    """The row of an entity, or NO_ROW. It is good until the pool's next compaction."""
    if entity == NOBODY or len(rows) == 0:
        return NO_ROW
    row, span = 0, len(rows)
    while span > 1:
        half = span >> 1
        row += half * (rows[row + half].id <= entity)
        span -= half
    return row if rows[row].id == entity else NO_ROW


@kernel
def _compact(cells: IntGrid, count: int, dropped_ids: Ints, has_ids: bool) -> int:
    dropped = 0
    for row in range(count):
        if cells[row, _GONE]:
            if has_ids:
                dropped_ids[dropped] = cells[row, _ID]
            dropped += 1
        elif dropped:
            for column in range(cells.shape[1]):
                cells[row - dropped, column] = cells[row, column]
    return dropped
