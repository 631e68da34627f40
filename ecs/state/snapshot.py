"""A whole world as JSON data, and back."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any

import numpy as np
from annotated_types import Interval

from ecs.arrays import Ints
from ecs.catalog import Catalog, is_scratch
from ecs.errors import StateError
from ecs.records import Attached, OfEntity, Pooled, PooledEntity
from ecs.rng import RngService, RngState
from ecs.state import codec
from ecs.state.save_check import SaveCheck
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


def saved_entities(world: World) -> Iterator[tuple[int, list[object]]]:
    """In order of id, each entity that is saved outside the pools, with its saved components."""
    for entity, components in world.outside_pools():
        kept = [each for each in components if not is_scratch(type(each))]
        if kept or not world.stores.body_of(entity):
            yield entity, kept


def take_snapshot(world: World, catalog: Catalog) -> Snapshot:
    """The world as JSON data. Raises StateError if any of it would not load back unchanged."""
    entities, save_check = [], SaveCheck()
    for entity, components in saved_entities(world):
        saved = {}
        for each in components:
            name = catalog.name_of(type(each))
            saved[name], loaded = codec.round_trip(each)
            save_check.check(each, loaded, type(each).__name__)
        entities.append((entity, dict(sorted(saved.items()))))
    pools = {catalog.name_of(kind): codec.encode_pool(kind, rows) for kind, rows in world.pools()}
    for kind, rows in world.pools():
        if issubclass(kind, OfEntity):
            _check_ids(kind, rows["id"], world.next_id)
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
    _fill_pools(world, snapshot, catalog)
    _add_entities(world, snapshot, catalog)
    owners = [rows["id"] for kind, rows in world.pools() if issubclass(kind, PooledEntity)]
    bodies = np.concatenate([np.zeros(0, np.int64), *owners])
    if len(np.unique(bodies)) < len(bodies):
        raise StateError("two pools share an id")
    for kind, rows in world.pools():
        if issubclass(kind, Attached):
            for entity in np.setdiff1d(rows["id"], bodies).tolist():
                if entity not in world.entities:
                    raise StateError(f"a {kind.__name__} belongs to no entity")
    return world


def _fill_pools(world: World, snapshot: Snapshot, catalog: Catalog) -> None:
    for name, columns in snapshot.pools.items():
        kind = catalog.component(name)
        if not issubclass(kind, Pooled):
            raise StateError(f"{name} is not a pooled record")
        rows = codec.decode_pool(kind, columns, name)
        if issubclass(kind, OfEntity):
            _check_ids(kind, rows["id"], snapshot.next_id)
        world.stores[kind].extend(rows)


def _add_entities(world: World, snapshot: Snapshot, catalog: Catalog) -> None:
    ids = [entity for entity, _ in snapshot.entities]
    if ids[:1] != [ROOT] or any(a >= b for a, b in pairwise([*ids, snapshot.next_id])):
        raise StateError("the ids of the entities are out of order or were never issued")
    for entity, components in snapshot.entities:
        if not world.exists(entity):
            world.entities.create(entity)
        for name, fields in components.items():
            kind = catalog.component(name)
            if issubclass(kind, Pooled):
                raise StateError(f"{name} is outside its pool")
            world.add(entity, codec.decode(kind, fields, name))


def _check_ids(kind: type, ids: Ints, next_id: int) -> None:
    if np.any(np.diff(ids, prepend=ROOT, append=next_id) <= 0):
        raise StateError(f"the ids of {kind.__name__} are out of order or were never issued")
