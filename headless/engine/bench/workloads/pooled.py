"""The workloads on Tessera's pooled records, with compiled systems."""

import sys
from string import ascii_uppercase
from typing import Any

import numpy as np

from ecs.records import Attached, PooledEntity, Records, field_names
from ecs.system import Join, system
from ecs.world import World
from headless.engine.bench.timing import bare_session
from headless.engine.bench.workloads.objects import IDENTITY, Ticks, Values


def _attached(name: str, *fields: str) -> Any:
    return type(name, (Attached,), {"__annotations__": dict.fromkeys(fields, float)})


_MATRIX = {f"m{place}": value for place, value in enumerate(IDENTITY)}
_LETTERS = [_attached(name, "value") for name in ascii_uppercase]

Transform = _attached("Transform", *_MATRIX)
Rotation = _attached("Rotation", "x", "y", "z")
Extra = _attached("Extra", "value")


class Body(PooledEntity):
    """A position and a velocity in one record, since the same system wants both."""

    x: float
    y: float
    z: float
    dx: float
    dy: float
    dz: float


class Position(PooledEntity):
    x: float
    y: float
    z: float


class Velocity(Attached):
    x: float
    y: float
    z: float


class Data(PooledEntity):
    value: float


@system
def move_bodies(bodies: Records[Body]) -> None:
    for body in bodies:
        body.x += body.dx
        body.y += body.dy
        body.z += body.dz


@system
def move_pairs(moving: Join[Position, Velocity]) -> None:
    for position, velocity in moving:
        position.x += velocity.x
        position.y += velocity.y
        position.z += velocity.z


@system
def double_data(rows: Records[Data]) -> None:
    for data in rows:
        data.value *= 2.0


class Pooled:
    """The workloads with a position and a velocity in one record, so that moving reads one pool."""

    _move = move_bodies

    def insert(self, count: int) -> Ticks:
        insert = self._insert
        return self._start(lambda world, tables: insert(world, count))

    def iterate(self, count: int) -> Ticks:
        run = self._start(self._move)
        self._insert(self._world, count)
        return run

    def iterate_changed(self, count: int) -> Ticks:
        spawn = self._spawn_one
        run = self._start(lambda world, tables: world.despawn(spawn(world)), self._move)
        self._insert(self._world, count)
        return run

    def fragmented(self, count: int) -> Ticks:
        run, numbers = self._start(double_data), np.arange(count, dtype=float)
        ids = self._world.spawn_many(Data, value=numbers)
        for first, letter in enumerate(_LETTERS):
            share = slice(first, None, len(_LETTERS))
            self._world.add_many(ids[share], letter, value=numbers[share])
        return run

    def add_remove(self, count: int) -> Ticks:
        def tick(world: World, tables: None) -> None:
            if world.tick % 2:
                world.remove_many(ids, Extra)
            else:
                world.add_many(ids, Extra, value=1.0)

        run = self._start(tick)
        ids = self._world.spawn_many(Data, value=np.arange(count, dtype=float))
        return run

    def values(self) -> Values:
        found: Values = {}
        for kind, rows in self._world.pools():
            own = [name for name in field_names(kind) if name not in field_names(Attached)]
            found[kind.__name__] = list(zip(*(rows[name].tolist() for name in own), strict=True))
        if bodies := found.pop(Body.__name__, None):
            found[Position.__name__] = [each[:3] for each in bodies]
            found[Velocity.__name__] = [each[3:] for each in bodies]
        return {name: sorted(rows) for name, rows in found.items()}

    def _start(self, *systems: Any) -> Ticks:
        session = bare_session(systems, sys.modules[__name__])
        self._world = session.world
        return session.advance

    @classmethod
    def _insert(cls, world: World, count: int) -> None:
        ids = cls._spawn_moving(world, np.arange(count, dtype=float))
        world.add_many(ids, Transform, **_MATRIX)
        world.add_many(ids, Rotation, x=1.0, y=0.0, z=0.0)

    @staticmethod
    def _spawn_moving(world: World, n: Any) -> range:
        return world.spawn_many(Body, x=n, y=0.0, z=0.0, dx=1.0, dy=n, dz=2.0)

    @staticmethod
    def _spawn_one(world: World) -> int:
        return world.spawn(Body(x=0.0, y=0.0, z=0.0, dx=0.0, dy=0.0, dz=0.0))


class Joined(Pooled):
    """The workloads with a pool for each component, so that moving loops over a `Join`."""

    _move = move_pairs

    @staticmethod
    def _spawn_moving(world: World, n: Any) -> range:
        ids = world.spawn_many(Position, x=n, y=0.0, z=0.0)
        world.add_many(ids, Velocity, x=1.0, y=n, z=2.0)
        return ids

    @staticmethod
    def _spawn_one(world: World) -> int:
        return world.spawn(Position(x=0.0, y=0.0, z=0.0), Velocity(x=0.0, y=0.0, z=0.0))
