"""A world's pools, and what ties them together: an entity's records go when it does."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ecs.arrays import Ints
from ecs.compiled.rows import ATTACHED, BODIES, merge_staged, remove_rows, require_owners
from ecs.pool import NO_ROW, Pool
from ecs.records import Attached, Pooled, PooledEntity, Record
from ecs.state.entities import Entities
from ecs.state.store import Store


class _Header(Record):
    address: int


class Pools(dict[type[Pooled], Pool[Any]]):
    """The pool for each kind of record. A pool is made when it is first asked for."""

    def __init__(self, entities: Entities) -> None:
        self._entities = entities
        self._bodies, self._attached = Store(_Header), Store(_Header)
        """The pools of `PooledEntity` and of `Attached` records, for compiled code."""
        self._with_components: dict[type[Pooled], set[int]] = {}
        """The pooled entities that have plain components too, which only Python can remove."""
        self._drops_seen = 0

    def __missing__(self, kind: type[Pooled]) -> Pool[Any]:
        if not (isinstance(kind, type) and issubclass(kind, Pooled)):
            raise TypeError(f"{getattr(kind, '__name__', kind)} is not a pooled record")
        pool = self[kind] = Pool(kind, self._entities.handles.__contains__)
        if issubclass(kind, PooledEntity):
            self._bodies.append(_Header(address=pool.address))
            pool.link(ATTACHED, self._attached)
        elif issubclass(kind, Attached):
            self._attached.append(_Header(address=pool.address))
            pool.link(BODIES, self._bodies)
        self._entities.keep(pool)
        return pool

    def copy_from(self, other: "Pools", keeps: Callable[[type], bool]) -> None:
        for kind, pool in other.items():
            if len(pool) and keeps(kind):
                self[kind].copy_rows(pool)
                self._with_components[kind] = set(other._with_components.get(kind, ()))
        self._with_components = {kind: ids for kind, ids in self._with_components.items() if ids}

    def body_of(self, entity: int) -> type[Pooled] | None:
        """The kind of the entity's `PooledEntity` record."""
        for kind, pool in self.items():
            if issubclass(kind, PooledEntity) and pool.row_of(entity) != NO_ROW:
                return kind
        return None

    def records_of(self, entity: int) -> Iterator[Pooled]:
        for pool in self.values():
            if pool.has_ids and (row := pool.row_of(entity)) != NO_ROW:
                yield pool.view_of(row)

    def attach(self, kind: type[Attached], entities: Ints, columns: dict[str, Any]) -> None:
        pool, columns = self[kind], columns | {"id": entities}
        if np.all(np.diff(entities, prepend=pool.ids[-1:]) > 0):  # they all go at the end
            require_owners(pool.address, entities)
            pool.extend_from(len(entities), columns)
        else:
            pool.staged.extend_from(len(entities), columns)
            merge_staged(pool.address)

    def detach(self, kind: type[Attached], entities: Ints) -> None:
        remove_rows(self[kind].address, np.sort(entities))

    def discard(self, entity: int) -> None:
        for kind, pool in self.items():
            if pool.has_ids and pool.discard(entity) and kind in self._with_components:
                self._with_components[kind].discard(entity)

    def note_components(self, entity: int) -> None:
        """Call this when an entity may have come to have both a pooled body and plain
        components."""
        if entity in self._entities and (kind := self.body_of(entity)):
            self._with_components.setdefault(kind, set()).add(entity)

    def follow_drops(self) -> None:
        """Delete the plain components of the entities whose rows have been dropped."""
        if not self._with_components:
            return
        drops = sum(pool.drops for pool in self.values())
        if drops != self._drops_seen:
            self._drops_seen = drops
            for kind, entities in self._with_components.items():
                ids = np.fromiter(entities, np.int64, len(entities))
                for entity in ids[~np.isin(ids, self[kind].ids)].tolist():
                    entities.remove(entity)
                    self._entities.delete(entity)
