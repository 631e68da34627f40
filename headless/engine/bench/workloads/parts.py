"""The components of the sides that keep Python objects, and what every side has to do."""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, make_dataclass
from string import ascii_uppercase
from typing import Any, Protocol

IDENTITY = tuple(float(row == column) for row in range(4) for column in range(4))

Ticks = Callable[[int], object]
"""Runs so many ticks of a workload."""
Values = dict[str, list[tuple[float, ...]]]
"""By the name of a component that some entity has, the fields of each one, sorted."""


@dataclass(slots=True)
class Transform:
    matrix: tuple[float, ...]


@dataclass(slots=True)
class Position:
    x: float
    y: float
    z: float


@dataclass(slots=True)
class Rotation:
    x: float
    y: float
    z: float


@dataclass(slots=True)
class Velocity:
    x: float
    y: float
    z: float


@dataclass(slots=True)
class Data:
    value: float


@dataclass(slots=True)
class Extra:
    value: float


LETTERS = [make_dataclass(name, [("value", float)], slots=True) for name in ascii_uppercase]
"""Each entity of the fragmented workload has one of these beside its `Data`."""


class Side(Protocol):
    """Each method but `values` sets up a new world for a workload on `count` entities."""

    def insert(self, count: int) -> Ticks:
        """A tick makes them, each with a Transform, a Position, a Rotation and a Velocity."""

    def iterate(self, count: int) -> Ticks:
        """A tick adds each Velocity to its Position."""

    def iterate_changed(self, count: int) -> Ticks:
        """The same, after one more entity with those two has been made and deleted."""

    def fragmented(self, count: int) -> Ticks:
        """A tick doubles each Data, which is spread over entities of 26 kinds."""

    def add_remove(self, count: int) -> Ticks:
        """One tick gives each entity an Extra, and the next takes it away."""

    def values(self) -> Values: ...


def ticks_of(tick: Callable[[int], None]) -> Ticks:
    """For a side with no clock of its own. `tick` is handed the number of the ticks before it."""
    numbers = itertools.count()

    def run(ticks: int) -> None:
        for number in itertools.islice(numbers, ticks):
            tick(number)

    return run


def values_in(components_of: Callable[[Any], Iterable[Any]]) -> Values:
    """Given the way to list all components of a kind."""
    kinds = (Transform, Position, Rotation, Velocity, Data, Extra, *LETTERS)
    found = {kind.__name__: sorted(map(_fields, components_of(kind))) for kind in kinds}
    return {name: rows for name, rows in found.items() if rows}


def _fields(component: Any) -> tuple[float, ...]:
    if isinstance(component, Transform):
        return component.matrix
    return tuple(getattr(component, name) for name in component.__slots__)
