"""Entities and their plain components, as esper holds them, under ids that a save can keep.

esper keeps its worlds in module globals. Each of ours borrows them, and gives them back.
"""

import itertools
import threading
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from operator import itemgetter
from typing import Any, TypeVar, cast

import esper

_lock = threading.RLock()
_serials = itertools.count()
# The names of worlds whose owners were garbage-collected. They are deleted when the next world is
# made, and not at once, because the collector may run in the middle of one of esper's own calls.
_abandoned: list[str] = []
A = TypeVar("A")


class EsperWorld:
    """One esper world. Inside `with`, it is esper's current world and other threads must wait."""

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
    """A class for the processor at this index, since esper tells processors apart by class."""
    return type("System", (esper.Processor,), {})


class Entities:
    """The entities that have plain components, which are those outside pools."""

    def __init__(self) -> None:
        self.esper = EsperWorld()
        self.handles: dict[int, int] = {}
        """esper's id for each of ours."""
        self._ids: dict[int, int] = {}
        self._holders: dict[int, int] = {}
        """The entity that holds each mutable component, by the component's `id()`."""
        self._queries: dict[tuple[type, ...], list[Any]] = {}

    def __contains__(self, entity: int) -> bool:
        return entity in self.handles

    def create(self, entity: int, components: Sequence[object] = ()) -> None:
        for component in components:
            self.refuse_if_held(component, entity)
        with self.esper:
            self.handles[entity] = handle = esper.create_entity(*components)
        self._ids[handle] = entity
        for component in components:
            self._gained(entity, component)

    def create_all(self, entities: Mapping[int, Sequence[object]]) -> None:
        """Fill an empty world quickly. No other entity may hold any of these components."""
        with self.esper:
            for entity, components in entities.items():
                self.handles[entity] = handle = esper.create_entity(*components)
                self._ids[handle] = entity
                self._holders |= {id(each): entity for each in components if _can_change(each)}

    def keep(self, component: object) -> None:
        """Put a component, such as a pool, on an esper entity that has no id of ours."""
        with self.esper:
            esper.create_entity(component)

    def delete(self, entity: int) -> None:
        with self.esper:
            handle = self.handles.pop(entity)
            del self._ids[handle]
            components: tuple[object, ...] = esper.components_for_entity(handle)
            for component in components:
                self._lost(component)
            esper.delete_entity(handle, immediate=True)

    def add(self, entity: int, component: object) -> None:
        with self.esper:
            self._lost(esper.try_component(self.handles[entity], type(component)))
            esper.add_component(self.handles[entity], component)
        self._gained(entity, component)

    def remove(self, entity: int, kind: type) -> None:
        with self.esper:
            self._lost(esper.remove_component(self.handles[entity], kind))

    def find(self, entity: int, kind: type[A]) -> A | None:
        with self.esper:
            return esper.try_component(self.handles.get(entity, -1), kind)

    def components(self, entity: int) -> tuple[object, ...]:
        with self.esper:
            return esper.components_for_entity(self.handles[entity]) if entity in self else ()

    def with_components(self) -> Iterator[tuple[int, tuple[object, ...]]]:
        with self.esper:
            handles = sorted(self.handles.items())
            return iter([(entity, esper.components_for_entity(each)) for entity, each in handles])

    def query(self, kinds: tuple[type, ...]) -> list[Any]:
        """The entities with all these components, sorted by id, since esper's order is
        arbitrary."""
        if kinds not in self._queries:
            ids = self._ids
            one, several = cast(Any, esper.get_component), cast(Any, esper.get_components)
            with self.esper:
                if len(kinds) == 1:
                    found: list[Any] = [(ids[handle], part) for handle, part in one(*kinds)]
                else:
                    found = [(ids[handle], *parts) for handle, parts in several(*kinds)]
            found.sort(key=itemgetter(0))
            self._queries[kinds] = found
        return self._queries[kinds].copy()

    def refuse_if_held(self, component: object, entity: int) -> None:
        """Refuse a mutable component that another entity has. A save would split it into two."""
        if (holder := self._holders.get(id(component), entity)) != entity:
            raise TypeError(
                f"this very {type(component).__name__} is already a component of entity {holder}; "
                "give each entity its own, or make the class a frozen dataclass"
            )

    def _gained(self, entity: int, component: object) -> None:
        if _can_change(component):
            self._holders[id(component)] = entity
        if self._queries:
            self._forget_queries(type(component))

    def _lost(self, component: object) -> None:
        self._holders.pop(id(component), None)
        if self._queries:
            self._forget_queries(type(component))

    def _forget_queries(self, kind: type) -> None:
        for kinds in [each for each in self._queries if kind in each]:
            del self._queries[kinds]


def _can_change(component: object) -> bool:
    return not (isinstance(component, tuple) or is_frozen_dataclass(type(component)))


def is_frozen_dataclass(kind: type) -> bool:
    return bool(getattr(getattr(kind, "__dataclass_params__", None), "frozen", False))
