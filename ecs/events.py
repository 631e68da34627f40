"""What happened in one tick, in order. Sound, animation and logs are made from it."""

from collections.abc import Iterator
from typing import Any, TypeVar

from ecs.pool import Buffer
from ecs.records import R, Records

E = TypeVar("E")


class Events:
    """Objects emitted from Python and rows written by kernels, good until the next tick."""

    __slots__ = ("_buffers", "_log")

    def __init__(self) -> None:
        # Each entry is a type, then a buffer's span of rows or a list of one object.
        self._log: list[tuple[type, Any]] = []
        self._buffers = _Buffers()

    def emit(self, event: object) -> None:
        self._log.append((type(event), [event]))

    def room(self, kind: type[R], count: int) -> Records[R]:
        """At least `count` rows for a kernel to write events into. Follow with `publish`."""
        return self._buffers[kind].room(count)

    def publish(self, kind: type[R], count: int) -> None:
        """Report the first `count` rows of the room just given."""
        if count:
            buffer = self._buffers[kind]
            start = len(buffer.rows)
            buffer.resize(start + count)
            self._log.append((kind, buffer.rows[start:] if start else buffer.rows))

    def rows(self, kind: type[R]) -> Records[R]:
        """All of a kernel's events of one kind, as an array."""
        return self._buffers[kind].rows

    def of(self, kind: type[E]) -> list[E]:
        """All events of one kind, one by one."""
        return [event for each, event in self if each is kind]

    def __iter__(self) -> Iterator[tuple[type, Any]]:
        """Each event with its type, in the order of happening."""
        return ((kind, event) for kind, batch in self._log for event in batch)

    def clear(self) -> None:
        if self._log:
            for kind, _ in self._log:
                if kind in self._buffers:
                    self._buffers[kind].resize(0)
            self._log.clear()


class _Buffers(dict[type, Buffer[Any]]):
    def __missing__(self, kind: type) -> Buffer[Any]:
        self[kind] = Buffer(kind)
        return self[kind]
