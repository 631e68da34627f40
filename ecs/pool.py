"""Pools: dense record arrays, in spawn order, for things that come in thousands."""

from bisect import bisect_left
from typing import Any, Generic, TypeVar

import numpy as np

from ecs.arrays import Ints
from ecs.kernel import kernel, routine
from ecs.records import Pooled, PooledEntity, Record, Records, field_names

P = TypeVar("P", bound=Pooled)

NOBODY = 0
"""The id that no pooled entity has."""

NO_ROW = -1

# Every pooled record starts with these columns, so one kernel serves all pools.
_GONE, _ID = range(2)


class Pool(Generic[P]):
    """The saved rows of one kind of record, then spare rows for a kernel to fill."""

    def __init__(self, kind: type[P]) -> None:
        self.kind = kind
        self.has_entities = issubclass(kind, PooledEntity)
        self.viewed: set[int] = set()
        """The entities for which a view has been made."""
        self._width = len(field_names(kind))
        self._allocate(0)
        self.rows: Records[P] = self._store

    def room(self, count: int) -> Records[P]:
        """At least `count` spare rows. They hold old values: a writer sets every field."""
        used = len(self.rows)
        if used + count > len(self._store):
            self._allocate((used + count) * 3 // 2)
            self._store[:used] = self.rows
            self.rows = self._store[:used]
        room: Records[P] = self._store[used:]
        return room

    def admit(self, count: int) -> None:
        self.rows = self._store[: len(self.rows) + count]

    def extend(self, rows: Records[P]) -> None:
        room: Any = self.room(len(rows))
        room[: len(rows)] = rows
        self.admit(len(rows))

    def row_of(self, entity: int) -> int:
        ids = self._words[_ID :: self._width]
        row = bisect_left(ids, entity, hi=len(self.rows))
        return row if row < len(self.rows) and ids[row] == entity else NO_ROW

    def find(self, entity: int) -> Any:
        if (row := self.row_of(entity)) == NO_ROW:
            raise LookupError(f"{self.kind.__name__} {entity} no longer exists")
        return self.rows[row]

    def compact(self) -> Records[P]:
        """Drop the rows that are gone, keeping the order. Returns them, good until next time."""
        count = len(self.rows)
        if dropped := _compact(self._words, self._width, count, self._dropped_words):
            self.rows = self._store[: count - dropped]
        rows: Records[P] = self._dropped[:dropped]
        return rows

    def _allocate(self, capacity: int) -> None:
        kind: type[Record] = self.kind
        self._store: Any = np.zeros(capacity, kind.dtype)
        self._dropped: Any = np.zeros(capacity, kind.dtype)
        self._words, self._dropped_words = self._store.view(np.int64), self._dropped.view(np.int64)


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
def _compact(words: Ints, width: int, count: int, dropped_words: Ints) -> int:
    dropped = start = 0
    for at in range(0, count * width, width):
        if words[np.uint64(at + _GONE)]:
            _copy(words, at, width, dropped_words, dropped * width)
            if dropped:
                _copy(words, start, at - start, words, start - dropped * width)
            dropped += 1
            start = at + width
    if dropped:
        _copy(words, start, count * width - start, words, start - dropped * width)
    return dropped


@routine
def _copy(source: Ints, start: int, length: int, target: Ints, to: int) -> None:
    # Unsigned indexes cannot wrap around, which lets the compiler copy many words at a time.
    for word in range(length):
        target[np.uint64(to + word)] = source[np.uint64(start + word)]
