"""The workloads on Tessera's plain components, each as the one Python system of a session."""

from itertools import cycle

from ecs.game import System
from ecs.world import World
from headless.engine.bench.timing import bare_session
from headless.engine.bench.workloads import parts
from headless.engine.bench.workloads.parts import (
    IDENTITY,
    LETTERS,
    Data,
    Extra,
    Position,
    Rotation,
    Ticks,
    Transform,
    Values,
    Velocity,
    values_in,
)


class Plain:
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
        for n, letter in zip(map(float, range(count)), cycle(LETTERS)):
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
        return values_in(lambda kind: (each for _, each in self._world.query(kind)))

    def _start(self, system: System[None]) -> Ticks:
        session = bare_session([system], parts)
        self._world = session.world
        return session.advance


def _insert(world: World, count: int) -> None:
    for n in map(float, range(count)):
        world.spawn(
            Transform(IDENTITY),
            Position(n, 0.0, 0.0),
            Rotation(1.0, 0.0, 0.0),
            Velocity(1.0, n, 2.0),
        )


def _move(world: World, tables: None) -> None:
    for _, position, velocity in world.query(Position, Velocity):
        position.x += velocity.x
        position.y += velocity.y
        position.z += velocity.z
