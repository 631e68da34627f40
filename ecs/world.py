"""The world: entities, components and pools, kept in one esper world of its own.

Each pool is one esper component. A pooled entity has an esper entity only while it has plain
components too: making one for each would cost a seventh of a crowded tick.
"""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike

from ecs.compiled.loop import NEXT_ID, PLACE, TICK
from ecs.pool import NO_ROW, P
from ecs.records import Attached, OfEntity, Pooled, PooledEntity, Records
from ecs.rng import RngService
from ecs.state.entities import Entities
from ecs.state.events import Events
from ecs.state.pools import Pools
from ecs.state.store import Slot

A = TypeVar("A")
B = TypeVar("B")
D = TypeVar("D")

ROOT = 0
"""The entity that holds the components of which there is only one."""


class World:
    """All the state of a session. Entity ids are ours and not esper's, and are never used twice."""

    def __init__(
        self, rng: RngService, game: str, entities: Mapping[int, list[Any]] | None = None
    ) -> None:
        """`entities` is for copying a world. It gives the plain components of each entity by id."""
        self.rng = rng
        self.events = Events()
        self.counters = np.zeros(PLACE + 1, np.int64)
        """The tick and the next id, where compiled code can reach them."""
        self._counters, self.counters_address = self.counters.data, self.counters.ctypes.data
        self.next_id = ROOT + 1
        self.commands = 0
        """How many commands have been accepted."""
        self.game = game
        """The game whose systems and commands are in force."""
        self.node: str | None = None
        """The game that was last entered. Its state stays until another game is entered."""
        self.hand_over: str | None = None
        """The game that `enter` asked for, or "" after `leave`, until the session changes game."""
        self.derived: dict[object, object] = {}
        """For each `derive` system, what it depended on when it last ran."""
        self.address_lists: dict[object, array[int]] = {}
        """For each compiled system, the addresses of its parameters, none of which ever changes."""
        self.handed: dict[object, Any] = {}
        """What systems are given besides components, such as `Calls`. A copy does not get these."""

        self.entities = Entities()
        self.stores = Pools(self.entities)
        entities = entities or {ROOT: []}
        self._singles: dict[type, Any] = {type(each): each for each in entities[ROOT]}
        self._slots: dict[type, Slot] = {}
        self.entities.create_all(entities)

    @property
    def tick(self) -> int:
        return self._counters[TICK]

    @tick.setter
    def tick(self, tick: int) -> None:
        self._counters[TICK] = tick

    @property
    def next_id(self) -> int:
        return self._counters[NEXT_ID]

    @next_id.setter
    def next_id(self, entity: int) -> None:
        self._counters[NEXT_ID] = entity

    @property
    def in_node(self) -> bool:
        """Whether a node's game is being played."""
        return self.game == self.node

    # Entities

    def spawn(self, *components: object) -> int:
        """Make an entity. Pooled records are copied to their pools; `get` gives live views."""
        kinds = [type(each) for each in components]
        if len(set(kinds)) < len(kinds):
            twice = next(kind for kind in kinds if kinds.count(kind) > 1)
            raise TypeError(f"an entity can have only one {twice.__name__}, but is given two")
        entity, rows = self.next_id, [each for each in components if isinstance(each, Pooled)]
        if not rows:
            self.entities.create(entity, components)
        else:
            has_body = _has_one_body([type(each) for each in rows])
            plain = [each for each in components if not isinstance(each, Pooled)]
            if plain or not has_body:
                self.entities.create(entity, plain)
            for row in rows:
                self.stores[type(row)].place(entity, row)
            self.stores.note_components(entity)
        self.next_id = entity + 1
        return entity

    def spawn_many(self, kind: type[PooledEntity], /, **fields: ArrayLike) -> range:
        """Make many entities, from an array or one number for each field. Returns their ids."""
        if not issubclass(kind, PooledEntity) or "id" in fields:
            raise TypeError("`spawn_many` takes a kind of PooledEntity, and gives the ids itself")
        arrays = map(np.asarray, fields.values())
        count = max((len(each) for each in arrays if each.ndim), default=1)
        ids = range(self.next_id, self.next_id + count)
        self.stores[kind].extend_from(count, fields | {"id": np.arange(ids.start, ids.stop)})
        self.next_id = ids.stop
        return ids

    def despawn(self, entity: int) -> None:
        """Remove an entity at once."""
        self._require(entity)
        self.stores.discard(entity)
        if entity in self.entities:
            self.entities.delete(entity)

    def exists(self, entity: int) -> bool:
        return entity in self.entities or self.stores.body_of(entity) is not None

    def outside_pools(self) -> Iterator[tuple[int, tuple[object, ...]]]:
        """In order of id, each entity that is more than a row, with its plain components."""
        return self.entities.with_components()

    # Components

    def add(self, entity: int, component: object) -> None:
        """Give an entity a component or an `Attached` record, in place of any of the same type."""
        self._require(entity)
        if isinstance(component, Attached) and entity != ROOT:
            self.stores[type(component)].place(entity, component)
        elif isinstance(component, Pooled):
            raise TypeError("a pooled record is spawned, appended, or `Attached` to an entity")
        elif entity in self.entities:
            self.entities.refuse_if_held(component, entity)
            if entity == ROOT:
                self._set_single(type(component), component)
            self.entities.add(entity, component)
        else:
            self.entities.create(entity, [component])
            self.stores.note_components(entity)

    def add_many(self, entities: ArrayLike, kind: type[Attached], /, **fields: ArrayLike) -> None:
        """Give each entity a record, from an array or one number for each field."""
        self.stores.attach(kind, _as_ids(entities, kind), fields)

    def remove(self, entity: int, kind: type) -> None:
        if issubclass(kind, PooledEntity):
            raise TypeError(f"a {kind.__name__} is the entity itself; `despawn` it")
        self.get(entity, kind)
        if issubclass(kind, Attached):
            self.stores[kind].discard(entity)
            return
        self.entities.remove(entity, kind)
        if entity == ROOT:
            self._set_single(kind, None)

    def remove_many(self, entities: ArrayLike, kind: type[Attached]) -> None:
        """Take this record from each of the entities that has one."""
        self.stores.detach(kind, _as_ids(entities, kind))

    def get(self, entity: int, kind: type[A]) -> A:
        component = self.find(entity, kind)
        if component is None:
            raise LookupError(f"entity {entity} has no {kind.__name__}")
        return component

    def find(self, entity: int, kind: type[A]) -> A | None:
        """An entity's component, or None if it has none or does not exist."""
        if not issubclass(kind, OfEntity):
            return self.entities.find(entity, kind)
        pool = self.stores[kind]
        return None if (row := pool.row_of(entity)) == NO_ROW else pool.view_of(row)

    def components(self, entity: int) -> tuple[object, ...]:
        self._require(entity)
        return (*self.stores.records_of(entity), *self.entities.components(entity))

    @overload
    def query(self, a: type[A], /) -> list[tuple[int, A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> list[tuple[int, A, B]]: ...
    @overload
    def query(self, a: type[A], b: type[B], d: type[D], /) -> list[tuple[int, A, B, D]]: ...
    def query(self, *kinds: type) -> list[Any]:
        """The entities that have all these components, with them, in order of id."""
        pooled = [self.stores[kind] for kind in kinds if issubclass(kind, OfEntity)]
        if not pooled:
            return self.entities.query(kinds)
        ids = min(pooled, key=len).ids.tolist()
        found = ((entity, *(self.find(entity, kind) for kind in kinds)) for entity in ids)
        return [each for each in found if all(part is not None for part in each)]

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

    def slot(self, kind: type) -> Slot:
        """Where compiled systems find the `Single` or the scratch tuple of this kind."""
        if kind not in self._slots:
            slot = Slot(kind)
            slot.describe(self._singles.get(kind))
            self._slots[kind] = slot
        return self._slots[kind]

    # Pools

    def pool(self, kind: type[P]) -> Records[P]:
        """A pool's live rows.

        A column taken from them is valid until the pool next changes size.
        """
        return self.stores[kind].rows

    def pools(self) -> Iterator[tuple[type[Pooled], Records[Pooled]]]:
        return ((kind, pool.rows) for kind, pool in self.stores.items() if len(pool))

    def append(self, record: Pooled) -> None:
        """Add a row that is not an entity to its pool."""
        if isinstance(record, OfEntity):
            raise TypeError("an entity's record joins its pool through `spawn` or `add`")
        self.stores[type(record)].append(record)

    def compact(self, kind: type[P]) -> Records[P]:
        """Drop the rows marked `gone`, and their entities. Returns those rows."""
        dropped = self.stores[kind].compact()
        self.stores.follow_drops()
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

    def _require(self, entity: int) -> None:
        if not self.exists(entity):
            raise LookupError(f"there is no entity {entity}")

    def _set_single(self, kind: type, component: object | None) -> None:
        if kind in self._slots:
            self._slots[kind].describe(component)
        if component is None:
            del self._singles[kind]
        else:
            self._singles[kind] = component


def _has_one_body(kinds: Iterable[type]) -> bool:
    """Whether one of an entity's records is a `PooledEntity`. The others must be `Attached`."""
    bodies = [kind for kind in kinds if not issubclass(kind, Attached)]
    if len(bodies) > 1 or not all(issubclass(kind, PooledEntity) for kind in bodies):
        raise TypeError(
            f"an entity cannot be given {' and '.join(kind.__name__ for kind in bodies)}: of its "
            "records one may be a PooledEntity, and the others must be Attached"
        )
    return bool(bodies)


def _as_ids(entities: ArrayLike, kind: type) -> Any:
    if not issubclass(kind, Attached):
        raise TypeError(f"{kind.__name__} is not an Attached record")
    if isinstance(entities, range):
        return np.arange(entities.start, entities.stop, entities.step, dtype=np.int64)
    ids = np.atleast_1d(entities)
    if ids.dtype == bool:
        raise TypeError('give entities\' ids, not a mask; such as `rows["id"][mask]`')
    return ids.astype(np.int64, casting="safe" if ids.size else "unsafe")
