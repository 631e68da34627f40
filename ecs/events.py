"""What happened in one tick, in order. Sound, animation and logs are made from it."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar

import numpy as np

from ecs.records import R, Record, Records

E = TypeVar("E")


class Events:
    """Objects emitted from Python and rows written by kernels, good until the next tick."""

    __slots__ = ("_log", "_published", "_stores")

    def __init__(self) -> None:
        # Each entry is a type, then a span of rows or a list of one object.
        self._log: list[tuple[type, Any]] = []
        self._stores: dict[type, Any] = {}
        self._published: dict[type, Any] = {}
        """The front of each store that is in use."""

    def emit(self, event: object) -> None:
        self._log.append((type(event), [event]))

    def room(self, kind: type[R], count: int) -> Records[R]:
        """At least `count` rows for a kernel to write events into. Follow with `publish`.

        They hold old values, so the kernel sets every field.
        """
        used = len(self._published[kind]) if kind in self._published else 0
        store: Any = self._stores.get(kind)
        if store is None or len(store) < used + count:
            store = self._stores[kind] = np.zeros((used + count) * 3 // 2, kind.dtype)
            store[:used] = self.rows(kind)
        room: Records[R] = store[used:] if used else store
        return room

    def publish(self, kind: type[Record], count: int) -> None:
        """Report the first `count` rows of the room just given."""
        if count:
            used = len(self._published[kind]) if kind in self._published else 0
            rows = self._published[kind] = self._stores[kind][: used + count]
            self._log.append((kind, rows[used:] if used else rows))

    def rows(self, kind: type[R]) -> Records[R]:
        """All of the kernels' events of one kind, as an array."""
        rows: Records[R] = self._published[kind] if kind in self._published else _no_rows(kind)
        return rows

    def kinds(self) -> list[type]:
        return list(dict.fromkeys(kind for kind, _ in self._log))

    def of(self, kind: type[E]) -> list[E]:
        """All events of one kind, one by one."""
        return [event for each, batch in self._log if each is kind for event in batch]

    def __iter__(self) -> Iterator[tuple[type, Any]]:
        """Each event with its type, in the order of happening."""
        return ((kind, event) for kind, batch in self._log for event in batch)

    def clear(self) -> None:
        self._log.clear()
        self._published.clear()


@cache
def _no_rows(kind: Any) -> Any:
    return np.zeros(0, kind.dtype)
