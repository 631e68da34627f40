"""An exact copy of a world, which shares nothing with it that could change."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import numpy as np

from ecs.records import Memory, Record, view
from ecs.rng import RngService
from ecs.state.entities import is_frozen_dataclass
from ecs.world import World

_PLAIN: frozenset[type] = frozenset({int, float, bool, str, NoneType})


def duplicate(world: World) -> World:
    """An exact copy, including the random streams and the scratch components."""
    copy = copy_world(world, world.rng.copy())
    copy.derived = dict(world.derived)
    return copy


def copy_world(world: World, rng: RngService, keeps: Callable[[type], bool] = bool) -> World:
    """Copy a world's components of the kinds that `keeps` accepts. Events are not copied."""
    entities = {
        entity: [copied(each) for each in components if keeps(type(each))]
        for entity, components in world.outside_pools()
    }
    copy = World(rng, world.game, entities)
    copy.tick, copy.next_id = world.tick, world.next_id
    copy.commands, copy.node = world.commands, world.node
    copy.stores.copy_from(world.stores, keeps)
    return copy


def copied(value: Any) -> Any:
    """The same result as `deepcopy`, several times as fast."""
    return _copier(value.__class__)(value)


def _copies(values: Iterable[Any]) -> list[Any]:
    return [each if type(each) in _PLAIN else copied(each) for each in values]


@cache
def _copier(kind: type) -> Callable[[Any], Any]:
    if _never_changes(kind):
        return lambda value: value
    if kind is list:
        return _copies
    if kind is dict:
        return lambda items: dict(zip(items, _copies(items.values()), strict=True))
    if kind is np.ndarray:
        return _copy_array
    if issubclass(kind, tuple):
        return lambda items: tuple.__new__(kind, _copies(items))
    if issubclass(kind, Record):
        return lambda record: view(kind, Memory(bytearray(bytes(record))), 0)
    return _dataclass_copier(kind) if is_dataclass(kind) else deepcopy


def _never_changes(hint: Any, within: tuple[Any, ...] = ()) -> bool:
    """Whether a value of this type, and all that it holds, is safe to share."""
    if get_origin(hint) in (tuple, Union, UnionType):
        parts: Iterable[Any] = [each for each in get_args(hint) if each is not ...]
    elif is_frozen_dataclass(hint) and hint not in within:
        parts = get_type_hints(hint).values()
    else:
        is_class = isinstance(hint, type) and not get_origin(hint)
        return is_class and issubclass(hint, (*_PLAIN, Enum, np.number, np.bool_))
    return all(_never_changes(each, (*within, hint)) for each in parts)


def _copy_array(array: Any) -> Any:
    """Copy records as raw bytes, since numpy would copy them one field at a time."""
    if array.dtype.names and array.ndim == 1:
        return np.frombuffer(bytearray(array.tobytes()), array.dtype)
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
