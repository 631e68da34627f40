"""The hash of a world. It covers what a snapshot holds, at a small part of a snapshot's cost."""

from collections import defaultdict

import numpy as np
from xxhash import xxh3_128

from ecs.catalog import Catalog
from ecs.running.journal import Hashed
from ecs.state import codec
from ecs.state.snapshot import saved_entities
from ecs.world import World


def take_hash(world: World, catalog: Catalog) -> Hashed:
    """Hash the world, with a short digest of each kind of component to tell which one differs."""
    rng, parts, entities = world.rng.snapshot(), defaultdict[str, xxh3_128](xxh3_128), []
    parts["rng"].update(repr(rng.counters).encode())
    for entity, components in saved_entities(world):
        entities.append(entity)
        for each in components:
            parts[catalog.name_of(type(each))].update(b"%d%s" % (entity, codec.compact(each)))
    for kind, pool in world.stores.items():
        if len(pool):
            parts[catalog.name_of(kind)].update(pool.array[: len(pool)].view(np.uint8))
    digests = {name: parts[name].hexdigest() for name in sorted(parts)}
    head = world.tick, world.commands, world.next_id, world.game, world.node, rng.master_seed
    whole = xxh3_128(repr((head, entities, digests)).encode()).hexdigest()
    return Hashed(world.tick, whole, {name: digest[:8] for name, digest in digests.items()})
