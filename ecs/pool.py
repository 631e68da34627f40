"""Pools: dense record arrays, in spawn order, for things that come in thousands."""

from bisect import bisect_left
from typing import Any, Generic, TypeVar

import numpy as np

from ecs.arrays import Ints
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

    __slots__ = ("_dropped", "_width", "_words", "has_entities")

    def __init__(self, kind: type[P]) -> None:
        self._width = len(field_names(kind))
        super().__init__(kind)
        self.has_entities = issubclass(kind, PooledEntity)

    def find(self, entity: int) -> Any:
        ids = self._words[_ID :: self._width]
        row = bisect_left(ids, entity, hi=len(self.rows))
        if row == len(self.rows) or ids[row] != entity:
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
        dropped = _compact(self._words, self._width, count, self._dropped, self.has_entities)
        self.resize(count - dropped)
        ids: list[int] = self._dropped[:dropped].tolist() if self.has_entities else []
        return ids

    def _allocate(self, capacity: int) -> None:
        super()._allocate(capacity)
        self._words = self._store.view(np.int64)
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


def new_memo(rows: int) -> Ints:
    """Somewhere to note the rows of about this many entities, for `recall_row`."""
    return np.zeros(2 << rows.bit_length(), np.int64)


@routine
def note_row(memo: Ints, entity: int, row: int) -> None:
    memo[entity & (len(memo) - 1)] = row


@routine
def recall_row(rows: Records[PooledEntity], entity: int, memo: Ints) -> int:
    """`find_row` without the search, where the memo is right. A stale one only costs time."""
    row: int = memo[entity & (len(memo) - 1)]
    if not (0 <= row < len(rows) and rows[row].id == entity):
        row = find_row(rows, entity)
        note_row(memo, entity, row)
    return row


@kernel
def _compact(words: Ints, width: int, count: int, dropped_ids: Ints, has_ids: bool) -> int:
    dropped = start = 0
    for row in range(count + 1):
        if row == count or words[row * width + _GONE]:
            if dropped:
                _shift_down(words, start * width, row * width, dropped * width)
            if row < count:
                dropped_ids[dropped] = words[row * width + _ID] if has_ids else NOBODY
                dropped += 1
                start = row + 1
    return dropped


@routine
def _shift_down(words: Ints, start: int, end: int, distance: int) -> None:
    # Unsigned indexes cannot wrap around, which lets the compiler copy many words at a time.
    source, target = np.uint64(start), np.uint64(start - distance)
    for word in range(np.uint64(end - start)):
        words[target + np.uint64(word)] = words[source + np.uint64(word)]
