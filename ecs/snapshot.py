"""A whole world as JSON data, and the hash of that data."""

import hashlib
import json
import zlib
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any

from annotated_types import Interval

from ecs import codec
from ecs.catalog import Catalog, is_scratch
from ecs.errors import StateError
from ecs.records import Pooled, PooledEntity
from ecs.rng import RngService, RngState
from ecs.world import ROOT, World

Count = Annotated[int, Interval(ge=0, le=2**48)]


@dataclass(frozen=True, slots=True)
class Snapshot:
    tick: Count
    commands: Count
    next_id: Count
    game: str
    node: str | None
    rng: RngState
    entities: list[tuple[Count, dict[str, Any]]]
    """Each entity's id, and its components by saved name. Pooled records are in `pools`."""
    pools: dict[str, dict[str, list[Any]]]
    """For each pool that has rows, a list of values per field."""

    def digest(self) -> str:
        text = json.dumps(codec.encode(self), separators=(",", ":"))
        return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()

    def digests(self) -> dict[str, str]:
        """By saved name, of all the components of that kind."""
        parts: dict[str, Any] = {"rng": self.rng.counters, **self.pools}
        for entity, components in self.entities:
            for name, fields in components.items():
                parts.setdefault(name, {})[entity] = fields
        return {name: f"{zlib.crc32(json.dumps(each).encode()):x}" for name, each in parts.items()}


def take_snapshot(world: World, catalog: Catalog) -> Snapshot:
    entities = []
    for entity, components in world.outside_pools():
        kept = (each for each in components if not is_scratch(type(each)))
        saved = {catalog.name_of(type(each)): codec.encode(each) for each in kept}
        if saved or not any(isinstance(each, Pooled) for each in world.components(entity)):
            entities.append((entity, dict(sorted(saved.items()))))
    pools = {catalog.name_of(kind): codec.encode_pool(kind, rows) for kind, rows in world.pools()}
    return Snapshot(
        tick=world.tick,
        commands=world.commands,
        next_id=world.next_id,
        game=world.game,
        node=world.node,
        rng=world.rng.snapshot(),
        entities=entities,
        pools=dict(sorted(pools.items())),
    )


def rebuild_world(snapshot: Snapshot, catalog: Catalog, rng: RngService) -> World:
    """A new world in the snapshot's state, without its scratch components."""
    home = next(iter(catalog.games))
    if snapshot.node not in (None, *catalog.games) or snapshot.game not in (home, snapshot.node):
        raise StateError(f"it is of an unknown game, {snapshot.node or snapshot.game!r}")
    rng.restore(snapshot.rng)
    world = World(rng, snapshot.game)
    world.tick, world.commands = snapshot.tick, snapshot.commands
    world.next_id, world.node = snapshot.next_id, snapshot.node
    pooled_ids: set[int] = set()
    for name, columns in snapshot.pools.items():
        kind = catalog.component(name)
        if not issubclass(kind, Pooled):
            raise StateError(f"{name} is not a pooled record")
        rows = codec.decode_pool(kind, columns, name)
        if issubclass(kind, PooledEntity):
            ids = rows["id"].tolist()
            _check_ids([ROOT, *ids], snapshot, name)
            if not pooled_ids.isdisjoint(ids):
                raise StateError(f"{name} shares an id with another pool")
            pooled_ids.update(ids)
        world.stores[kind].extend(rows)
    _check_ids([entity for entity, _ in snapshot.entities], snapshot, "the entities")
    for entity, components in snapshot.entities:
        if not world.exists(entity):
            world.entities.create(entity)
        for name, fields in components.items():
            kind = catalog.component(name)
            if issubclass(kind, Pooled):
                raise StateError(f"{name} is outside its pool")
            world.add(entity, codec.decode(kind, fields, name))
    return world


def _check_ids(ids: list[int], snapshot: Snapshot, label: str) -> None:
    if ids[:1] != [ROOT] or any(a >= b for a, b in pairwise([*ids, snapshot.next_id])):
        raise StateError(f"the ids of {label} are out of order or were never issued")
