"""Pools: dense arrays of records, for things that come in thousands."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numpy as np

from ecs.arrays import Ints
from ecs.compiled.raw import move_words
from ecs.compiled.rows import DROPPED, DROPS, ID, STAGED, drop_gone
from ecs.kernel import routine
from ecs.records import OfEntity, Pooled, Record, Records, view
from ecs.state.store import ADDRESS, COUNT, WORD_BYTES, Store

P = TypeVar("P", bound=Pooled)

NOBODY = 0
"""The id that no pooled entity has."""

NO_ROW = int.from_bytes(b"\x80" * 8, signed=True)
"""The row of an entity that has none. Unlike -1, it is an error when used as an index.

All its bytes are equal, so an array can be filled with it quickly.
"""


class Pool(Store[P]):
    """The saved rows of one kind of record, in the order of adding or, for entities, of id."""

    def __init__(self, kind: type[P], exists: Callable[[int], bool]) -> None:
        super().__init__(kind)
        self.has_ids = issubclass(kind, OfEntity)
        self.staged = Store(kind)
        """New rows, kept apart while a compiled system may be reading the pool."""
        self.dropped = Store(kind)
        """The rows that the last compaction removed."""
        self._exists = exists
        self._linked: list[Store[Any]] = []
        self.link(STAGED, self.staged)
        self.link(DROPPED, self.dropped)

    def link(self, word: int, store: Store[Any]) -> None:
        """Note another store's header in this one's, and keep that store alive."""
        self.header[word] = store.address
        self._linked.append(store)

    @property
    def rows(self) -> Records[P]:
        rows: Any = self.array[: self.header[COUNT]].view(_LiveRows)
        rows.pool = self
        return rows  # type: ignore[no-any-return]

    @property
    def ids(self) -> Ints:
        ids: Ints = self.array["id"][: len(self)]
        return ids

    @property
    def drops(self) -> int:
        """A count that rises whenever a compaction drops rows."""
        return self.header[DROPS]

    def row_of(self, entity: int) -> int:
        ids, count = self.ints[ID :: self.width], len(self)
        row = bisect_left(ids, entity, hi=count)
        return row if row < count and ids[row] == entity else NO_ROW

    def view_of(self, row: int) -> P:
        start = row * self.width
        return view(self.kind, self, start, self.ints[start + ID] if self.has_ids else NOBODY)

    def start_of(self, record: Record) -> int:
        start, entity = record._start, record._entity
        if start >= self.header[COUNT] * self.width or self.ints[start + ID] != entity:
            if (row := self.row_of(entity)) == NO_ROW:
                raise LookupError(f"{self.kind.__name__} {entity} no longer exists")
            start = record._start = row * self.width
        return start

    def place(self, entity: int, record: P) -> None:
        """Give an entity a copy of the record, in place of any that it has."""
        count = len(self)
        row = bisect_left(self.ints[ID :: self.width], entity, hi=count)
        words = memoryview(bytes(record)).cast("q")
        if row == count or self.ints[row * self.width + ID] != entity:
            self.reserve(count + 1)
            self._shift(row, by=1)
        self.ints[row * self.width : (row + 1) * self.width] = words
        self.ints[row * self.width + ID] = entity

    def discard(self, entity: int) -> bool:
        """Remove an entity's row at once. Returns whether it had one."""
        if (row := self.row_of(entity)) != NO_ROW:
            self._shift(row + 1, by=-1)
        return row != NO_ROW

    def compact(self) -> Records[P]:
        """Drop the rows marked `gone`, keeping the order.

        Returns them, valid until the next call.
        """
        drop_gone(self.address)
        return self.dropped.rows

    def order_staged(self, _: int) -> int:
        """Called by `merge_staged`. Sorts by id, and keeps only each entity's last record."""
        latest_first: Any = self.staged.rows[::-1]
        ordered = latest_first[np.unique(latest_first["id"], return_index=True)[1]]
        self.staged.clear()
        self.staged.extend(ordered)
        return 0

    def require_entity(self, entity: int) -> int:
        """Called by `merge_staged` for an id that is in no pool.

        Raises unless the entity exists.
        """
        if entity == NOBODY or not self._exists(entity):
            self.staged.clear()
            raise LookupError(
                f"{self.kind.__name__}.id is {entity}, and there is no such entity; "
                "give it the id of the living entity that it belongs to"
            )
        return 0

    def _shift(self, row: int, by: int) -> None:
        """Move the rows from this one on, which opens or closes a gap."""
        if following := len(self) - row:
            source, size = self.header[ADDRESS], self.width * WORD_BYTES
            move_words(source + (row + by) * size, source + row * size, following * self.width)
        self.header[COUNT] += by


class _LiveRows(np.ndarray[Any, Any]):
    """A pool's array. Its rows are live views, so a write is kept even if the pool has grown."""

    pool: Pool[Any] | None = None
    """None in a copy or a slice, which behaves as an ordinary array."""

    def __getitem__(self, key: Any) -> Any:
        if self.pool is None:
            return super().__getitem__(key)
        if isinstance(key, int | np.integer):
            count = min(len(self), len(self.pool))
            if not -count <= key < count:
                raise IndexError(f"there is no row {key}; the pool has {count}")
            return self.pool.view_of(int(key) % count)
        return self.pool.array[: len(self)][key]

    def __setitem__(self, key: Any, value: Any) -> None:
        if self.pool is None:
            super().__setitem__(key, value)
        elif isinstance(key, str):
            self.pool.array[: len(self)][key] = value
        else:
            raise TypeError("a pool's row cannot be replaced whole; set its fields one by one")

    def __iter__(self) -> Iterator[Any]:
        if self.pool is None:
            return super().__iter__()
        return iter([self.pool.view_of(row) for row in range(min(len(self), len(self.pool)))])


@routine
def find_row(rows: Records[OfEntity], entity: int) -> int:
    """The row of an entity, or NO_ROW. It is valid until the pool next drops or gains rows."""
    if entity == NOBODY or len(rows) == 0:
        return NO_ROW
    row, span = 0, len(rows)
    while span > 1:
        half = span >> 1
        row += half * (rows[row + half].id <= entity)
        span -= half
    return row if rows[row].id == entity else NO_ROW


@routine
def last_id(rows: Records[OfEntity]) -> int:
    """The highest id in a pool, or NOBODY if it is empty."""
    return rows[len(rows) - 1].id if len(rows) else NOBODY


def new_memo(rows: int) -> Ints:
    """A cache of row numbers for about this many entities, for `note_row` and `recall_row`."""
    return np.zeros(2 << rows.bit_length(), np.int64)


@routine
def note_row(memo: Ints, entity: int, row: int) -> None:
    memo[entity & (len(memo) - 1)] = row


@routine
def recall_row(rows: Records[OfEntity], entity: int, memo: Ints) -> int:
    """Like `find_row`, but tries the memo before searching. A stale memo only costs time."""
    row: int = memo[entity & (len(memo) - 1)]
    if not (0 <= row < len(rows) and rows[row].id == entity):
        row = find_row(rows, entity)
        note_row(memo, entity, row)
    return row
