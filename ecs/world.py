"""The world: entities, components and pools, kept in one esper world of its own.

A pooled entity gets its esper entity, with a live view of its row, when Python first asks for it.
Most never need one, and making them all would cost a seventh of a large battle's tick.
"""

import itertools
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar, overload

import esper

from ecs.events import Events
from ecs.pool import NO_ROW, P, Pool
from ecs.records import Pooled, PooledEntity, Records, records, view
from ecs.rng import RngService

A = TypeVar("A")
B = TypeVar("B")
D = TypeVar("D")

ROOT = 0
"""The entity that holds the components of which there is only one."""

_NO_HANDLE = -1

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
        self._pools: dict[type, Pool[Any]] = {}
        self._processors: list[type[esper.Processor]] = []
        self.revive(ROOT)

    @property
    def in_node(self) -> bool:
        """Whether a node's game is being played."""
        return self.game == self.node

    # Entities

    def spawn(self, *components: object) -> int:
        """Make an entity. A pooled record is copied to its pool, and a view takes its place."""
        entity = self.next_id
        pooled = [each for each in components if isinstance(each, PooledEntity)]
        if len(pooled) > 1:
            raise TypeError("an entity can be in one pool only")
        self.next_id += 1
        if pooled:
            pool = self._pool(type(pooled[0]))
            pool.extend(records(pool.kind, pooled))
            pool.rows[-1].id = entity
        else:
            self.revive(entity)
        for component in components:
            if not isinstance(component, PooledEntity):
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
        return self._handle(entity) != _NO_HANDLE

    def outside_pools(self) -> Iterator[tuple[int, list[object]]]:
        """In order of id, each entity that is more than a row, with its other components."""
        for entity in sorted(self._handles):
            components = self.components(entity)
            others = [each for each in components if not isinstance(each, Pooled)]
            if others or not components:
                yield entity, others

    # Components

    def add(self, entity: int, component: object) -> None:
        """Give an entity a component, in place of any of the same type."""
        if isinstance(component, Pooled):
            raise TypeError("a pooled record joins its pool through `spawn` or `append`")
        esper.add_component(self._existing(entity), component)
        if entity == ROOT:
            self._singles[type(component)] = component

    def remove(self, entity: int, kind: type) -> None:
        esper.remove_component(self._existing(entity), kind)
        if entity == ROOT:
            del self._singles[kind]

    def get(self, entity: int, kind: type[A]) -> A:
        component = self.find(entity, kind)
        if component is None:
            raise LookupError(f"entity {entity} has no {kind.__name__}")
        return component

    def find(self, entity: int, kind: type[A]) -> A | None:
        """An entity's component, or None if it has none or does not exist."""
        return esper.try_component(self._handle(entity), kind)

    def components(self, entity: int) -> tuple[object, ...]:
        return esper.components_for_entity(self._existing(entity))

    @overload
    def query(self, a: type[A], /) -> list[tuple[int, A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> list[tuple[int, A, B]]: ...
    @overload
    def query(self, a: type[A], b: type[B], d: type[D], /) -> list[tuple[int, A, B, D]]: ...
    def query(self, *kinds: type) -> list[Any]:
        """The entities that have all these components, with them, in order of id."""
        self._activate()
        for kind in kinds:
            if issubclass(kind, PooledEntity):
                for entity in self.pool(kind)["id"].tolist():
                    self._handle(entity)
        found: list[tuple[int, Any]] = esper.get_components(*kinds)
        return sorted([(self._ids[handle], *parts) for handle, parts in found]) if found else []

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
        try:
            return self._pools[kind].rows
        except KeyError:
            return self._pool(kind).rows

    def pools(self) -> Iterator[tuple[type[Pooled], Records[Pooled]]]:
        return ((pool.kind, pool.rows) for pool in self._pools.values() if len(pool.rows))

    def append(self, record: Pooled) -> None:
        """Add one row that is no entity."""
        if isinstance(record, PooledEntity):
            raise TypeError("an entity's record joins its pool through `spawn`")
        self._pool(type(record)).extend(records(type(record), [record]))

    def room(self, kind: type[P], count: int) -> Records[P]:
        """At least `count` rows for a kernel to fill. Follow with `admit`."""
        return (self._pools.get(kind) or self._pool(kind)).room(count)

    def admit(self, kind: type[Pooled], count: int) -> None:
        """Keep the first `count` rows of the room. Entities' ids must run on from `next_id`."""
        pool = self._pools[kind]
        pool.admit(count)
        if pool.has_entities:
            self.next_id += count

    def refill(self, kind: type[P], rows: Records[P]) -> None:
        """Fill an empty pool with rows whose ids have been issued, as a snapshot asks."""
        self._pool(kind).extend(rows)

    def compact(self, kind: type[P]) -> Records[P]:
        """Drop the rows marked `gone`, and their entities. Returns those rows."""
        pool = self._pools.get(kind) or self._pool(kind)
        dropped = pool.compact()
        if pool.viewed and len(dropped):
            viewed = pool.viewed.intersection(dropped["id"].tolist())
            pool.viewed -= viewed
            self._delete(viewed)
        return dropped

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

    def _pool(self, kind: type[P]) -> Pool[P]:
        """Each pool is a component of an esper entity that has no id, made on first need."""
        if kind not in self._pools:
            self._activate()
            self._pools[kind] = Pool(kind)
            esper.create_entity(self._pools[kind])
        return self._pools[kind]

    def _handle(self, entity: int) -> int:
        """esper's id for an entity, with this world made esper's current one."""
        self._activate()
        if entity not in self._handles:
            for pool in self._pools.values():
                if pool.has_entities and pool.row_of(entity) != NO_ROW:
                    self.revive(entity)
                    esper.add_component(self._handles[entity], view(pool.kind, pool, entity))
                    pool.viewed.add(entity)
        return self._handles.get(entity, _NO_HANDLE)

    def _existing(self, entity: int) -> int:
        if (handle := self._handle(entity)) == _NO_HANDLE:
            raise LookupError(f"there is no entity {entity}")
        return handle

    def _delete(self, entities: Iterable[int]) -> None:
        self._activate()
        for entity in entities:
            handle = self._handles.pop(entity)
            del self._ids[handle]
            esper.delete_entity(handle, immediate=True)
