"""An exact copy of a world, which shares nothing with it that could change."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any

import numpy as np

from ecs.records import Memory, Record, view
from ecs.rng import RngService
from ecs.world import ROOT, World

_PLAIN = frozenset({int, float, bool, str, type(None)})


def duplicate(world: World) -> World:
    copy = copy_world(world, world.rng.copy())
    copy.derived = dict(world.derived)
    return copy


def copy_world(
    world: World, rng: RngService, leave_out: Callable[[type], bool] | None = None
) -> World:
    """Without the events of its last tick, and without any kinds of component left out."""
    copy = World(rng, world.game)
    copy.tick, copy.next_id = world.tick, world.next_id
    copy.commands, copy.node = world.commands, world.node
    for kind, pool in world.stores.items():
        if len(pool) and not (leave_out and leave_out(kind)):
            copy.stores[kind].copy_rows(pool)
    with copy.entities.esper:
        for entity, components in world.outside_pools():
            kept = [
                copied(each) for each in components if not (leave_out and leave_out(type(each)))
            ]
            if entity == ROOT:
                copy.put(*kept)
            else:
                copy.entities.create(entity, kept)
                copy.stores.note_components(entity)
    return copy


def copied(value: Any) -> Any:
    """As `deepcopy` gives it, several times as fast."""
    return value if type(value) in _PLAIN else _copier(type(value))(value)  # type: ignore[arg-type]


@cache
def _copier(kind: type) -> Callable[[Any], Any]:
    if issubclass(kind, str | Enum | np.generic) and not issubclass(kind, np.void):
        return lambda value: value
    if kind in (list, tuple):
        return lambda items: kind(
            [each if type(each) in _PLAIN else copied(each) for each in items]
        )
    if kind is dict:
        return lambda items: {key: copied(each) for key, each in items.items()}
    if kind is np.ndarray:
        return _copy_array
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return lambda items: tuple.__new__(kind, map(copied, items))
    if issubclass(kind, Record):
        return lambda record: view(kind, Memory(bytearray(bytes(record))), 0)
    return _dataclass_copier(kind) if is_dataclass(kind) else deepcopy


def _copy_array(array: Any) -> Any:
    """numpy would copy records a field at a time."""
    if array.dtype.names and array.flags.c_contiguous:
        return np.frombuffer(bytearray(array.data.cast("B") if array.size else 0), array.dtype)
    return array.copy()


def _dataclass_copier(kind: type) -> Callable[[Any], Any]:
    names, put = [each.name for each in fields(kind)], object.__setattr__

    def copy(value: Any) -> Any:
        new: Any = object.__new__(kind)
        for name in names:
            field = getattr(value, name)
            put(new, name, field if type(field) in _PLAIN else copied(field))
        return new

    return copy
