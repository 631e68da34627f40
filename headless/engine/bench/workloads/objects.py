"""The workloads on the sides that keep their components as Python objects."""

import itertools
import sys
from collections.abc import Callable, Iterable
from dataclasses import make_dataclass
from string import ascii_uppercase
from typing import Any

import esper

from ecs.game import System
from ecs.world import World
from headless.engine.bench.timing import bare_session

IDENTITY = tuple(float(row == column) for row in range(4) for column in range(4))

Ticks = Callable[[int], object]
"""Runs so many ticks of a workload."""
Values = dict[str, list[tuple[float, ...]]]
"""The sorted field values of every component in a world, by the name of its class."""


def _component(name: str, **fields: Any) -> Any:
    return make_dataclass(name, fields.items(), slots=True)


Transform = _component("Transform", matrix=tuple[float, ...])
Position = _component("Position", x=float, y=float, z=float)
Rotation = _component("Rotation", x=float, y=float, z=float)
Velocity = _component("Velocity", x=float, y=float, z=float)
Data = _component("Data", value=float)
Extra = _component("Extra", value=float)
LETTERS = [_component(name, value=float) for name in ascii_uppercase]
"""Each entity of the fragmented workload has one of these beside its `Data`."""


class InEsper:
    """The workloads in plain esper. Every other side has the same methods, and must agree with it.

    Each method but `values` sets up a new world for a workload on `count` entities.
    """

    def __init__(self) -> None:
        esper.switch_world("workloads")
        esper.clear_database()

    def insert(self, count: int) -> Ticks:
        """A tick makes them, each with a Transform, a Position, a Rotation and a Velocity."""
        return _ticks_of(lambda _: _insert_in_esper(count))

    def iterate(self, count: int) -> Ticks:
        """A tick adds each Velocity to its Position."""
        _insert_in_esper(count)
        return _ticks_of(lambda _: _move_in_esper())

    def iterate_changed(self, count: int) -> Ticks:
        """The same, after one more entity with those two has been made and deleted."""

        def tick(_: int) -> None:
            passing = esper.create_entity(Position(0.0, 0.0, 0.0), Velocity(0.0, 0.0, 0.0))
            esper.delete_entity(passing, immediate=True)
            _move_in_esper()

        _insert_in_esper(count)
        return _ticks_of(tick)

    def fragmented(self, count: int) -> Ticks:
        """A tick doubles each Data, which is spread over entities of 26 kinds."""

        def tick(_: int) -> None:
            for _, data in esper.get_component(Data):
                data.value *= 2.0

        for n, letter in zip(map(float, range(count)), itertools.cycle(LETTERS)):
            esper.create_entity(Data(n), letter(n))
        return _ticks_of(tick)

    def add_remove(self, count: int) -> Ticks:
        """One tick gives each entity an Extra, and the next takes it away."""

        def tick(number: int) -> None:
            if number % 2:
                for entity in entities:
                    esper.remove_component(entity, Extra)
            else:
                for entity in entities:
                    esper.add_component(entity, Extra(1.0))

        entities = [esper.create_entity(Data(n)) for n in map(float, range(count))]
        return _ticks_of(tick)

    def values(self) -> Values:
        return _values_in(lambda kind: (each for _, each in esper.get_component(kind)))


def _insert_in_esper(count: int) -> None:
    for n in map(float, range(count)):
        position, velocity = Position(n, 0.0, 0.0), Velocity(1.0, n, 2.0)
        esper.create_entity(Transform(IDENTITY), position, Rotation(1.0, 0.0, 0.0), velocity)


def _move_in_esper() -> None:
    for _, (position, velocity) in esper.get_components(Position, Velocity):
        position.x += velocity.x
        position.y += velocity.y
        position.z += velocity.z


class InTcod:
    def __init__(self) -> None:
        from tcod.ecs import Registry  # it comes with the `bench` extra

        self._registry = Registry()

    def insert(self, count: int) -> Ticks:
        return _ticks_of(lambda _: self._insert(count))

    def iterate(self, count: int) -> Ticks:
        self._insert(count)
        return _ticks_of(lambda _: self._move())

    def iterate_changed(self, count: int) -> Ticks:
        def tick(_: int) -> None:
            parts = {Position: Position(0.0, 0.0, 0.0), Velocity: Velocity(0.0, 0.0, 0.0)}
            self._registry.new_entity(parts).clear()
            self._move()

        self._insert(count)
        return _ticks_of(tick)

    def fragmented(self, count: int) -> Ticks:
        def tick(_: int) -> None:
            for (data,) in self._registry.Q[Data,]:
                data.value *= 2.0

        for n, letter in zip(map(float, range(count)), itertools.cycle(LETTERS)):
            self._registry.new_entity({Data: Data(n), letter: letter(n)})
        return _ticks_of(tick)

    def add_remove(self, count: int) -> Ticks:
        def tick(number: int) -> None:
            if number % 2:
                for components in held:
                    del components[Extra]
            else:
                for components in held:
                    components[Extra] = Extra(1.0)

        numbers = map(float, range(count))
        held = [self._registry.new_entity({Data: Data(n)}).components for n in numbers]
        return _ticks_of(tick)

    def values(self) -> Values:
        return _values_in(lambda kind: (each for (each,) in self._registry.Q[kind,]))

    def _insert(self, count: int) -> None:
        for n in map(float, range(count)):
            components = self._registry[object()].components
            components[Transform] = Transform(IDENTITY)
            components[Position] = Position(n, 0.0, 0.0)
            components[Rotation] = Rotation(1.0, 0.0, 0.0)
            components[Velocity] = Velocity(1.0, n, 2.0)

    def _move(self) -> None:
        for position, velocity in self._registry.Q[Position, Velocity]:
            position.x += velocity.x
            position.y += velocity.y
            position.z += velocity.z


class Plain:
    """Tessera's plain components. Each workload is the one Python system of a session."""

    def insert(self, count: int) -> Ticks:
        return self._start(lambda world, tables: _insert(world, count))

    def iterate(self, count: int) -> Ticks:
        run = self._start(_move)
        _insert(self._world, count)
        return run

    def iterate_changed(self, count: int) -> Ticks:
        def tick(world: World, tables: None) -> None:
            world.despawn(world.spawn(Position(0.0, 0.0, 0.0), Velocity(0.0, 0.0, 0.0)))
            _move(world, tables)

        run = self._start(tick)
        _insert(self._world, count)
        return run

    def fragmented(self, count: int) -> Ticks:
        def tick(world: World, tables: None) -> None:
            for _, data in world.query(Data):
                data.value *= 2.0

        run = self._start(tick)
        for n, letter in zip(map(float, range(count)), itertools.cycle(LETTERS)):
            self._world.spawn(Data(n), letter(n))
        return run

    def add_remove(self, count: int) -> Ticks:
        def tick(world: World, tables: None) -> None:
            if world.tick % 2:
                for entity in entities:
                    world.remove(entity, Extra)
            else:
                for entity in entities:
                    world.add(entity, Extra(1.0))

        run = self._start(tick)
        entities = [self._world.spawn(Data(n)) for n in map(float, range(count))]
        return run

    def values(self) -> Values:
        return _values_in(lambda kind: (each for _, each in self._world.query(kind)))

    def _start(self, system: System[None]) -> Ticks:
        session = bare_session([system], sys.modules[__name__])
        self._world = session.world
        return session.advance


def _insert(world: World, count: int) -> None:
    for n in map(float, range(count)):
        position, velocity = Position(n, 0.0, 0.0), Velocity(1.0, n, 2.0)
        world.spawn(Transform(IDENTITY), position, Rotation(1.0, 0.0, 0.0), velocity)


def _move(world: World, tables: None) -> None:
    for _, position, velocity in world.query(Position, Velocity):
        position.x += velocity.x
        position.y += velocity.y
        position.z += velocity.z


def _ticks_of(tick: Callable[[int], None]) -> Ticks:
    """Make a `Ticks` for a side with no clock. `tick` is handed the number of earlier ticks."""
    numbers = itertools.count()

    def run(ticks: int) -> None:
        for number in itertools.islice(numbers, ticks):
            tick(number)

    return run


def _values_in(components_of: Callable[[Any], Iterable[Any]]) -> Values:
    """The `Values` of a world, given a function that lists its components of one kind."""
    kinds = (Transform, Position, Rotation, Velocity, Data, Extra, *LETTERS)
    found = {kind.__name__: sorted(map(_fields, components_of(kind))) for kind in kinds}
    return {name: rows for name, rows in found.items() if rows}


def _fields(component: Any) -> tuple[float, ...]:
    if isinstance(component, Transform):
        return tuple(component.matrix)
    return tuple(getattr(component, name) for name in component.__slots__)
