"""The workloads in plain esper."""

from itertools import cycle

import esper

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


class InEsper:
    def __init__(self) -> None:
        esper.switch_world("workloads")
        esper.clear_database()

    def insert(self, count: int) -> Ticks:
        return ticks_of(lambda _: _insert(count))

    def iterate(self, count: int) -> Ticks:
        _insert(count)
        return ticks_of(lambda _: _move())

    def iterate_changed(self, count: int) -> Ticks:
        def tick(_: int) -> None:
            passing = esper.create_entity(Position(0.0, 0.0, 0.0), Velocity(0.0, 0.0, 0.0))
            esper.delete_entity(passing, immediate=True)
            _move()

        _insert(count)
        return ticks_of(tick)

    def fragmented(self, count: int) -> Ticks:
        def tick(_: int) -> None:
            for _, data in esper.get_component(Data):
                data.value *= 2.0

        for n, letter in zip(map(float, range(count)), cycle(LETTERS)):
            esper.create_entity(Data(n), letter(n))
        return ticks_of(tick)

    def add_remove(self, count: int) -> Ticks:
        def tick(number: int) -> None:
            if number % 2:
                for entity in entities:
                    esper.remove_component(entity, Extra)
            else:
                for entity in entities:
                    esper.add_component(entity, Extra(1.0))

        entities = [esper.create_entity(Data(n)) for n in map(float, range(count))]
        return ticks_of(tick)

    def values(self) -> Values:
        return values_in(lambda kind: (each for _, each in esper.get_component(kind)))


def _insert(count: int) -> None:
    for n in map(float, range(count)):
        esper.create_entity(
            Transform(IDENTITY),
            Position(n, 0.0, 0.0),
            Rotation(1.0, 0.0, 0.0),
            Velocity(1.0, n, 2.0),
        )


def _move() -> None:
    for _, (position, velocity) in esper.get_components(Position, Velocity):
        position.x += velocity.x
        position.y += velocity.y
        position.z += velocity.z
