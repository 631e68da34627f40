"""esper keeps its worlds in module globals. Each of ours borrows them, and gives them back."""

import itertools
import threading
import weakref
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import esper

_lock = threading.RLock()
_serials = itertools.count()
# The worlds of collected owners are deleted when the next is made: the collector could strike in
# the middle of one of esper's own calls.
_abandoned: list[str] = []


class EsperWorld:
    """Within a `with` block, it is esper's current world, and no other thread's can be."""

    def __init__(self) -> None:
        self._name = f"tessera-{next(_serials)}"
        self._before: list[str] = []
        self._processors = 0
        with self:
            while _abandoned:
                esper.delete_world(_abandoned.pop())
        weakref.finalize(self, _abandoned.append, self._name)

    def __enter__(self) -> None:
        _lock.acquire()
        self._before.append(esper.current_world)
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def __exit__(self, *exception: object) -> None:
        try:
            if (before := self._before.pop()) != self._name:
                esper.switch_world(before)
        finally:
            _lock.release()

    def schedule(self, systems: Sequence[Callable[[Any, Any], None]]) -> None:
        """Make these its processors, in this order. They must not refer to their owner."""
        with self:
            for place in range(self._processors):
                esper.remove_processor(_processor_at(place))
            self._processors = len(systems)
            for place, system in enumerate(systems):
                processor = _processor_at(place)()
                processor.process = system
                esper.add_processor(processor, priority=-place)

    def process(self, *arguments: object) -> None:
        with self:
            esper.process(*arguments)


@cache
def _processor_at(place: int) -> Any:
    """esper tells processors apart by their classes."""
    return type("System", (esper.Processor,), {})
