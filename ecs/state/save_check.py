"""Refuses to save a component that would come back as something else, naming the field."""

from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

import numpy as np

from ecs.errors import StateError
from ecs.records import Record
from ecs.state.entities import is_frozen_dataclass

_ATOMS = (int, float, str, type(None), Enum, np.generic)
_NUMBERS = {int, float}


class SaveCheck:
    """Compares components with what a load would make of them. Use a new one for each snapshot."""

    def __init__(self) -> None:
        self._met: dict[int, str] = {}
        """Where each mutable object was found, by its `id()`, to catch one that is held twice."""

    def check(self, value: Any, loaded: Any, where: str, *, can_change: bool = True) -> None:
        """Raise a StateError if `loaded` differs from `value`, or a mutable object is held twice.

        Anything inside a frozen dataclass counts as immutable, so it may be shared.
        """
        if isinstance(value, _ATOMS):
            if value != loaded:
                raise _refusal(where, f"{value!r} would come back as {loaded!r}")
            return
        if type(value) is not type(loaded):
            raise _refusal(
                where,
                f"its {type(value).__name__} would come back as a {type(loaded).__name__}. "
                "Declare the very class that it holds, and give each class of a union a field of "
                'its own, such as `kind: Literal["lamp"] = "lamp"`',
            )
        can_change = can_change and not is_frozen_dataclass(type(value))
        if can_change and not isinstance(value, tuple):
            if id(value) in self._met:
                other = self._met[id(value)]
                raise _refusal(where, f"it is the very object that {other} is; give each a copy")
            self._met[id(value)] = where
        for name, part, loaded_part in _parts(value, loaded, where):
            if type(part) not in _NUMBERS or part != loaded_part:
                self.check(part, loaded_part, f"{where}.{name}", can_change=can_change)


def _parts(value: Any, loaded: Any, where: str) -> list[tuple[object, Any, Any]]:
    if isinstance(value, np.ndarray | Record):
        same = np.array_equal(value, loaded) if isinstance(value, np.ndarray) else value == loaded
        if not same:
            raise _refusal(where, f"it would come back as {loaded!r}")
        return []
    if isinstance(value, dict):
        before, after = ([(key, isinstance(key, float)) for key in d] for d in (value, loaded))
        if before != after:
            raise _refusal(where, f"its keys would come back as {[*loaded][:5]}")
        return [(key, value[key], loaded[key]) for key in value]
    if isinstance(value, list | tuple):
        return [(place, *pair) for place, pair in enumerate(zip(value, loaded, strict=True))]
    if not is_dataclass(value):
        return [] if value == loaded else [("value", repr(value), repr(loaded))]
    names = [each.name for each in fields(value)]
    for name in getattr(value, "__dict__", ()):
        if not (name in names or hasattr(loaded, name)):
            raise _refusal(f"{where}.{name}", "it is not a declared field, so it would be lost")
    return [(name, getattr(value, name), getattr(loaded, name)) for name in names]


def _refusal(where: str, reason: str) -> StateError:
    return StateError(f"{where} cannot be saved: {reason}")
