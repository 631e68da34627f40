"""The workloads in tcod-ecs, which comes with the `bench` extra."""

from itertools import cycle

import tcod.ecs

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
    ticks_of,
    values_in,
)


class InTcod:
    def __init__(self) -> None:
        self._registry = tcod.ecs.Registry()

    def insert(self, count: int) -> Ticks:
        return ticks_of(lambda _: self._insert(count))

    def iterate(self, count: int) -> Ticks:
        self._insert(count)
        return ticks_of(lambda _: self._move())

    def iterate_changed(self, count: int) -> Ticks:
        def tick(_: int) -> None:
            parts = {Position: Position(0.0, 0.0, 0.0), Velocity: Velocity(0.0, 0.0, 0.0)}
            self._registry.new_entity(parts).clear()
            self._move()

        self._insert(count)
        return ticks_of(tick)

    def fragmented(self, count: int) -> Ticks:
        def tick(_: int) -> None:
            for (data,) in self._registry.Q[Data,]:
                data.value *= 2.0

        for n, letter in zip(map(float, range(count)), cycle(LETTERS)):
            self._registry.new_entity({Data: Data(n), letter: letter(n)})
        return ticks_of(tick)

    def add_remove(self, count: int) -> Ticks:
        def tick(number: int) -> None:
            if number % 2:
                for components in held:
                    del components[Extra]
            else:
                for components in held:
                    components[Extra] = Extra(1.0)

        held = [
            self._registry.new_entity({Data: Data(n)}).components for n in map(float, range(count))
        ]
        return ticks_of(tick)

    def values(self) -> Values:
        return values_in(lambda kind: (each for (each,) in self._registry.Q[kind,]))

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
