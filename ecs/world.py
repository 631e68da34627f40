"""The world: entities, components and pools, kept in one esper world of its own."""

import itertools
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar, overload

import esper

from ecs.events import Events
from ecs.pool import P, Pool
from ecs.records import Pooled, PooledEntity, Records, records, view
from ecs.rng import RngService

A = TypeVar("A")
B = TypeVar("B")
D = TypeVar("D")

ROOT = 0
"""The entity that holds the components of which there is only one."""

_serials = itertools.count()
# esper's worlds are module globals. Those of collected `World`s are deleted when the next is
# made: the collector could strike in the middle of one of esper's own calls.
_abandoned: list[str] = []


class World:
    """All the state of a session. Ids are its own, rise, and are never used twice."""

    def __init__(self, rng: RngService, game: str) -> None:
        self.rng = rng
        self.events = Events()
        self.tick = 0
        self.commands = 0
        """How many commands have been accepted."""
        self.next_id = ROOT + 1
        self.game = game
        """The game whose systems and commands are in force."""
        self.node: str | None = None
        """The game last entered. Its state stays until another is."""
        self.hand_over: str | None = None
        """The game asked for by `enter`, or "" after `leave`, until the session obliges."""

        self._name = f"tessera-{next(_serials)}"
        self._activate()
        while _abandoned:
            esper.delete_world(_abandoned.pop())
        weakref.finalize(self, _abandoned.append, self._name)
        self._handles: dict[int, int] = {}
        self._ids: dict[int, int] = {}
        self._singles: dict[type, Any] = {}
        self._pools = _Pools(self._name)
        self._processors: list[type[esper.Processor]] = []
        self.revive(ROOT)

    # Entities

    def spawn(self, *components: object) -> int:
        """Make an entity. A pooled record is copied to its pool, and a view takes its place."""
        if sum(isinstance(component, PooledEntity) for component in components) > 1:
            raise TypeError("an entity can be in one pool only")
        entity = self.next_id
        self.next_id += 1
        self.revive(entity)
        for component in components:
            if isinstance(component, PooledEntity):
                pool = self._pools[type(component)]
                pool.extend(records(pool.kind, [component]))
                pool.rows[-1].id = entity
                esper.add_component(self._handles[entity], view(pool.kind, pool, entity))
            else:
                self.add(entity, component)
        return entity

    def revive(self, entity: int) -> None:
        """Make an empty entity under an id that has been issued, as a snapshot asks."""
        self._activate()
        self._handles[entity] = handle = esper.create_entity()
        self._ids[handle] = entity

    def despawn(self, entity: int) -> None:
        """Remove an entity at once."""
        for component in self.components(entity):
            if isinstance(component, PooledEntity):
                component.gone = 1
                self.compact(type(component))
                return
        self._delete([entity])

    def exists(self, entity: int) -> bool:
        return entity in self._handles

    def entities(self) -> list[int]:
        return sorted(self._handles)

    # Components

    def add(self, entity: int, component: object) -> None:
        """Give an entity a component, in place of any of the same type."""
        if isinstance(component, Pooled):
            raise TypeError("a pooled record joins its pool through `spawn` or `append`")
        self._activate()
        esper.add_component(self._handles[entity], component)
        if entity == ROOT:
            self._singles[type(component)] = component

    def remove(self, entity: int, kind: type) -> None:
        self._activate()
        esper.remove_component(self._handles[entity], kind)
        if entity == ROOT:
            del self._singles[kind]

    def get(self, entity: int, kind: type[A]) -> A:
        component = self.find(entity, kind)
        if component is None:
            raise LookupError(f"entity {entity} has no {kind.__name__}")
        return component

    def find(self, entity: int, kind: type[A]) -> A | None:
        """An entity's component, or None if it has none or does not exist."""
        self._activate()
        return esper.try_component(self._handles.get(entity, -1), kind)

    def components(self, entity: int) -> tuple[object, ...]:
        self._activate()
        return esper.components_for_entity(self._handles[entity])

    @overload
    def query(self, a: type[A], /) -> list[tuple[int, A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> list[tuple[int, A, B]]: ...
    @overload
    def query(self, a: type[A], b: type[B], d: type[D], /) -> list[tuple[int, A, B, D]]: ...
    def query(self, *kinds: type) -> list[Any]:
        """The entities that have all these components, with them, in order of id."""
        self._activate()
        found = [(self._ids[handle], *parts) for handle, parts in esper.get_components(*kinds)]
        return sorted(found, key=lambda each: each[0])

    def put(self, *components: object) -> None:
        """Set components of which there is only one. It uses up no id."""
        for component in components:
            self.add(ROOT, component)

    def has(self, kind: type) -> bool:
        return kind in self._singles

    def single(self, kind: type[A]) -> A:
        try:
            return self._singles[kind]  # type: ignore[no-any-return]
        except KeyError:
            raise LookupError(f"the world has no {kind.__name__}") from None

    # Pools

    def pool(self, kind: type[P]) -> Records[P]:
        """The live rows, good until the pool next changes size."""
        return self._pools[kind].rows

    def pools(self) -> Iterator[tuple[type[Pooled], Records[Pooled]]]:
        return ((pool.kind, pool.rows) for pool in self._pools.values() if len(pool.rows))

    def append(self, record: Pooled) -> None:
        """Add one row that is no entity."""
        if isinstance(record, PooledEntity):
            raise TypeError("an entity's record joins its pool through `spawn`")
        self._pools[type(record)].extend(records(type(record), [record]))

    def room(self, kind: type[P], count: int) -> Records[P]:
        """At least `count` rows for a kernel to fill. Follow with `admit`."""
        return self._pools[kind].room(count)

    def admit(self, kind: type[Pooled], count: int) -> None:
        """Keep the first `count` rows of the room. Entities' ids must run on from `next_id`."""
        pool = self._pools[kind]
        pool.resize(len(pool.rows) + count)
        if pool.has_entities:
            self._create_views(pool, range(self.next_id, self.next_id + count))
            self.next_id += count

    def refill(self, kind: type[P], rows: Records[P]) -> None:
        """Fill an empty pool with rows whose ids have been issued, as a snapshot asks."""
        pool = self._pools[kind]
        pool.extend(rows)
        if pool.has_entities:
            self._create_views(pool, rows["id"].tolist())

    def compact(self, kind: type[Pooled]) -> None:
        """Drop the rows marked `gone`, and their entities."""
        if dropped := self._pools[kind].compact():
            self._delete(dropped)

    # Time and control

    def emit(self, event: object) -> None:
        self.events.emit(event)

    def enter(self, game: str) -> None:
        """Start a node of another game, as soon as this tick or command is done."""
        self.hand_over = game

    def leave(self) -> None:
        """Return to the first game, as soon as this tick or command is done."""
        self.hand_over = ""

    def schedule(self, systems: Sequence[Callable[["World", Any], None]]) -> None:
        """Make these the world's esper processors, in this order."""
        self._activate()
        for processor in self._processors:
            esper.remove_processor(processor)
        self._processors = [
            type("System", (esper.Processor,), {"process": staticmethod(system)})
            for system in systems
        ]
        for place, processor in enumerate(self._processors):
            esper.add_processor(processor(), priority=-place)

    def process(self, config: object) -> None:
        self._activate()
        esper.process(self, config)

    def _activate(self) -> None:
        if esper.current_world != self._name:
            esper.switch_world(self._name)

    def _create_views(self, pool: Pool[Any], entities: Iterable[int]) -> None:
        self._activate()
        for entity in entities:
            self._handles[entity] = handle = esper.create_entity(view(pool.kind, pool, entity))
            self._ids[handle] = entity

    def _delete(self, entities: list[int]) -> None:
        self._activate()
        for entity in entities:
            handle = self._handles.pop(entity)
            del self._ids[handle]
            esper.delete_entity(handle, immediate=True)


class _Pools(dict[type, Pool[Any]]):
    """Each pool is a component of an esper entity that has no id, made when first asked for."""

    def __init__(self, world_name: str) -> None:
        self._world_name = world_name

    def __missing__(self, kind: type) -> Pool[Any]:
        self[kind] = pool = Pool[Any](kind)
        esper.switch_world(self._world_name)
        esper.create_entity(pool)
        return pool
