"""What a world hands to each parameter of a system: addresses, or objects with the JIT off."""

from array import array
from collections.abc import Sequence
from functools import cache, partial
from typing import Any, cast
from weakref import proxy

import numpy as np

from ecs.calls import Calls, Link, Terms
from ecs.compiled.loop import NEXT_ID, TICK
from ecs.kernel import JIT_IS_OFF
from ecs.records import OfEntity, PooledEntity, Single, address_of, field_names
from ecs.state.store import WORD_BYTES, Store
from ecs.system import Clock, CompiledSystem, Dropped, Emit, Join, Parameter, Read, Spawn
from ecs.world import World

_Link = tuple[int, int, int, int]
"""The fields of a `Link`."""
_UNUSED = 0, 0, 0, 0


def entry_of(world: World, system: CompiledSystem) -> tuple[int, int]:
    """The two arguments of `call_entry` that run a system on this world."""
    addresses = _addresses_for(world, system)  # this also makes the stores that the loop needs
    if not JIT_IS_OFF:
        return system.entry, addresses
    return id(world.handed.setdefault(system, partial(_interpret, proxy(world), system))), 0


def link_callees(world: World, callees: Sequence[CompiledSystem | None]) -> None:
    """Compile the callees, and put their addresses where the systems that take `Calls` find
    them."""
    links = [_link(world, each) if each else _UNUSED for each in callees]
    _hand_over(world, Calls(cast(Any, np.array(links, Link.dtype))))


def _link(world: World, system: CompiledSystem) -> _Link:
    entry, terms, width = entry_of(world, system), 0, 0
    if kind := _terms_of(system):
        if kind not in world.handed:
            _hand_over(world, kind(**dict.fromkeys(field_names(kind), 0)))
        terms, width = address_of(world.handed[kind]), len(field_names(kind))
    return *entry, terms, width


@cache
def _terms_of(system: CompiledSystem) -> type[Terms] | None:
    kinds = (parameter.kinds[0] for parameter in system.parameters)
    return next((kind for kind in kinds if issubclass(kind, Terms)), None)


def _hand_over(world: World, value: object) -> None:
    world.handed[type(value)] = value
    world.slot(type(value)).describe(value)


def _interpret(world: World, system: CompiledSystem, _: int) -> int:
    result = system.function(*(_argument_for(world, each) for each in system.parameters))
    return int(system.is_condition and not result)


def _addresses_for(world: World, system: CompiledSystem) -> int:
    """The address of the list that `ecs/compiled/parameters.py` reads the parameters from."""
    if system not in world.address_lists:
        addresses = (each for taken in system.parameters for each in _addresses(world, taken))
        world.address_lists[system] = array("q", addresses)
    return world.address_lists[system].buffer_info()[0]


def _addresses(world: World, parameter: Parameter) -> list[int]:
    access, (kind, *_) = parameter
    next_id = world.counters_address + NEXT_ID * WORD_BYTES
    if kind is Clock:
        return [world.counters_address + TICK * WORD_BYTES]
    if access in (Single, tuple):
        return [world.slot(kind).address]
    if access in (Emit, Read):
        return [world.events.store(kind).address, *[next_id] * (access is Emit)]
    if access is Spawn:
        return [world.stores[kind].staged.address, next_id]
    if access is Dropped:
        return [world.stores[kind].dropped.address]
    return [world.stores[each].address for each in parameter.kinds]


def _argument_for(world: World, parameter: Parameter) -> Any:
    access, (kind, *_) = parameter
    if kind is Clock:
        return Clock(world.tick)
    if access in (Single, tuple):
        return world.handed[kind] if kind in world.handed else world.single(kind)
    if access is Read:
        return world.events.rows(kind)
    if access is Emit:
        return _Outlet(world.events.store(kind), None)
    if access is Spawn:
        return _Outlet(world.stores[kind].staged, world)
    if access is Dropped:
        return world.stores[kind].dropped.rows
    pools = [world.pool(each) for each in parameter.kinds]
    return Join(*pools) if access is Join else pools[0]


class _Outlet:
    """A `Spawn` or an `Emit`, for use with the JIT off. Only a `Spawn` has the world, for ids."""

    def __init__(self, store: Store[Any], world: World | None) -> None:
        self._store, self._world = store, world

    @property
    def next_id(self) -> int:
        assert self._world
        return self._world.next_id

    def add(self, row: Any) -> int:
        store, world = self._store, self._world
        if isinstance(row, np.void) and row.dtype == store.kind.dtype:  # an element of an array
            row = store.kind(**dict(zip(field_names(store.kind), row.tolist(), strict=True)))
        if type(row) is not store.kind:
            raise TypeError(f"only a {store.kind.__name__} can be added here, not {row!r}")
        store.append(row)
        if world:
            store.array["gone"][len(store) - 1] = 0
        if world and isinstance(row, PooledEntity):
            store.array["id"][len(store) - 1] = world.next_id
            world.next_id += 1
        return int(store.array["id"][len(store) - 1]) if isinstance(row, OfEntity) else 0
