from dataclasses import dataclass, replace
from enum import Enum

import numpy as np
import pytest

from ecs.arrays import IntGrid
from ecs.errors import StateError
from ecs.game import Pacing, Refusal, only_if
from ecs.session import Session
from ecs.state import codec
from tests.orchard import ORCHARD, RULES, Apple, Basket, Census, Gathered, Plant, Tables, Tree


def orchard(seed=1, **changes):
    return Session(replace(RULES, games=(replace(ORCHARD, **changes),)), Tables(), seed)


def test_an_apple_falls_from_a_tree_into_the_basket():
    session = Session(RULES, Tables(drop_chance=1.0), 1)
    session.send(Plant(height=0.75))
    for _ in range(3):  # it falls 1/8, 2/8 and 3/8
        assert session.world.single(Basket).apples == 5 - 2
        session.step()
    assert session.world.single(Basket).apples == 5 - 2 + 1
    assert session.world.events.of(Gathered)[0].apples == 1


def test_systems_run_in_schedule_order_and_observers_last():
    calls = []

    def system(name):
        return lambda world, config: calls.append((name, world.tick))

    session = orchard(systems=tuple(system(name) for name in "zyx"))
    session.observe(system("renderer"))
    session.step()
    assert calls == [("z", 0), ("y", 0), ("x", 0), ("renderer", 1)]


def test_a_command_refreshes_derived_state_and_observers_without_a_tick():
    session, seen = orchard(), []
    session.observe(lambda world, config: seen.append((world.tick, world.single(Census).trees)))
    session.send(Plant(1.0))
    assert seen == [(0, 1)]


def test_a_turn_based_game_ticks_after_each_accepted_command():
    session = orchard(pacing=Pacing.TURN_BASED)
    answers = [session.send(Plant(99.0)) for _ in range(3)]
    assert answers == [None, None, Refusal("orchard.too_few_apples")]
    assert session.world.tick == 2


@pytest.mark.parametrize(
    "change",
    [
        lambda world: setattr(world, "tick", 1),
        lambda world: setattr(world.single(Basket), "apples", 0),
        lambda world: setattr(world.pool(Apple)[0], "speed", 5e-324),
        lambda world: world.despawn(world.spawn(Tree(1.0))),
        lambda world: world.rng.open_stream("wind").__exit__(),
    ],
    ids=["tick", "component", "pool", "next id", "stream counter"],
)
def test_the_hash_covers(change):
    session = orchard()
    session.world.spawn(Apple(height=1.0))
    before = session.state_hash()
    change(session.world)
    assert session.state_hash() != before


def test_the_hash_leaves_out_scratch_and_spare_rows():
    session = orchard()
    before = session.state_hash()
    session.world.put(Census(99))
    session.world.stores[Apple].reserve(99)
    session.world.stores[Apple].array[98].height = 4.0
    assert session.state_hash() == before


def test_a_component_that_no_game_declares_cannot_be_lost_silently():
    session = orchard()
    session.world.spawn(object())
    with pytest.raises(TypeError, match="cannot be saved"):
        session.snapshot()


class Mood(Enum):
    CALM = "calm"


@dataclass
class Everything:
    flag: bool
    count: int
    share: float
    mood: Mood
    grid: IntGrid
    pairs: dict[int, tuple[str, Tree | None]]


def everything(**changes):
    grid = np.array([[1, 2], [3, 4]])
    return replace(Everything(True, 3, 0.0, Mood.CALM, grid, {4: ("a", Tree(1.5))}), **changes)


def test_numpy_scalars_and_whole_floats_are_saved_as_their_field_says():
    loose = everything(flag=np.True_, count=np.int64(3), share=0)
    assert repr(codec.encode(loose)) == repr(codec.encode(everything()))


def test_nested_values_come_back_as_they_went():
    assert repr(codec.decode(Everything, codec.encode(everything()), "x")) == repr(everything())


@pytest.mark.parametrize("change", [{"share": float("nan")}, {"count": 1.5}, {"flag": 1}])
def test_state_that_could_not_be_loaded_is_refused_when_saved(change):
    with pytest.raises(StateError, match=f"Everything.{next(iter(change))}"):
        codec.encode(everything(**change))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [({"grid": [[1], [2, 3]]}, "differ in length"), ({"extra": 1}, "x.extra is an unknown field")],
)
def test_bad_data_is_named(change, complaint):
    with pytest.raises(StateError, match=complaint):
        codec.decode(Everything, codec.encode(everything()) | change, "x")


def test_looking_at_a_pooled_entity_does_not_change_the_hash():
    session = orchard()
    apple = session.world.spawn(Apple(height=1.0))
    before = session.state_hash()
    assert [entity for entity, _ in session.world.query(Apple)] == [apple]
    assert session.state_hash() == before


def test_a_pooled_entitys_other_components_are_saved_and_go_with_it():
    session = orchard()
    apple = session.world.spawn(Apple(height=0.1), Basket(apples=3))
    loaded = Session(RULES, Tables(), session.snapshot())
    assert loaded.world.get(apple, Basket) == Basket(apples=3)
    loaded.step()
    assert not loaded.world.exists(apple)


def test_a_system_that_a_node_does_not_need_is_not_scheduled():
    ran = []

    @only_if(lambda world, tables: tables.gravity)
    def note(world, tables):
        ran.append(tables.gravity)

    rules = replace(RULES, games=(replace(ORCHARD, systems=(note,)),))
    for gravity in (0, 2):
        Session(rules, Tables(gravity=gravity), 1).step()
    assert ran == [2]
