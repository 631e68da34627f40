"""What happened in one tick. Sound, animation and logs are made from it."""

from typing import Any, TypeVar

import numpy as np

from ecs.records import R, Record, Records
from ecs.state.store import COUNT, EventStore

E = TypeVar("E")


class Events:
    """The events of each kind in order, kept until the next tick or command begins."""

    __slots__ = ("_objects", "_stores", "headers")

    def __init__(self) -> None:
        self._objects: dict[type, list[Any]] = {}
        self._stores: dict[type, EventStore[Any]] = {}
        self.headers = np.zeros(0, np.int64)
        """The header address of each store, so that the compiled loop can empty them."""

    def emit(self, event: object) -> None:
        if isinstance(event, Record):
            self.store(type(event)).append(event)
        else:
            self._objects.setdefault(type(event), []).append(event)

    def store(self, kind: type[R]) -> EventStore[R]:
        """Where records of one kind are kept, for compiled systems to add to and to read."""
        if kind not in self._stores:
            self._stores[kind] = EventStore(kind)
            self.headers = np.append(self.headers, self._stores[kind].address)
        return self._stores[kind]

    def rows(self, kind: type[R]) -> Records[R]:
        """All records of one kind, as an array."""
        return self.store(kind).rows

    def of(self, kind: type[E]) -> list[E]:
        """All events of one kind, one by one."""
        if kind in self._stores:
            return list(self._stores[kind].rows)
        return list(self._objects.get(kind, ()))

    def kinds(self) -> list[type]:
        return [*self._objects, *(kind for kind, store in self._stores.items() if len(store))]

    def clear(self) -> None:
        self._objects.clear()
        for store in self._stores.values():
            store.header[COUNT] = 0
