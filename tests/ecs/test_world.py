import gc
from dataclasses import dataclass

import esper
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs.pool import NOBODY, find_row
from ecs.records import Pooled, Record
from ecs.rng import RngService
from ecs.world import World
from tests.orchard import Apple, Basket, Gathered, Tree


class Spark(Pooled):
    heat: int


class Thud(Record):
    loudness: int


@dataclass
class Bruise:
    depth: int = 0


def new_world():
    return World(RngService((), print), "orchard")


@pytest.fixture
def world():
    return new_world()


def test_ids_rise_and_are_never_used_twice(world):
    first = world.spawn(Tree(1.0))
    world.despawn(first)
    assert not world.exists(first)
    assert world.spawn(Tree(1.0)) == first + 1


def test_a_query_is_in_order_of_id_and_needs_every_component(world):
    ids = [world.spawn(Tree(1.0), Bruise(), Basket(n)) for n in range(200)]
    world.remove(ids[7], Basket)
    assert [entity for entity, *_ in world.query(Tree, Bruise, Basket)] == ids[:7] + ids[8:]


def test_a_view_and_its_row_are_one_state(world):
    entity = world.spawn(Apple(height=3.0))
    world.get(entity, Apple).height = 2.0
    assert world.pool(Apple)[0].height == 2.0
    world.pool(Apple)[0].height = 1.0
    assert world.get(entity, Apple).height == 1.0


def test_a_view_follows_its_row_through_growth_and_compaction(world):
    first, second = world.spawn(Apple(height=1.0)), world.spawn(Apple(height=2.0))
    kept = world.get(second, Apple)
    for _ in range(100):
        world.spawn(Apple(height=9.0))
    world.despawn(first)
    assert kept.height == 2.0


def test_a_view_of_a_dropped_row_does_not_read_its_successor(world):
    first = world.spawn(Apple(height=1.0))
    world.spawn(Apple(height=2.0))
    stale = world.get(first, Apple)
    world.despawn(first)
    with pytest.raises(LookupError, match="no longer exists"):
        _ = stale.height


@given(st.lists(st.booleans(), max_size=60))
def test_compaction_keeps_order_and_deletes_the_dropped_entities(dropped):
    world = new_world()
    ids = [
        world.spawn(Apple(height=float(n), gone=int(g)), Bruise()) for n, g in enumerate(dropped)
    ]
    world.compact(Apple)
    kept = [n for n, gone in enumerate(dropped) if not gone]
    assert world.pool(Apple)["height"].tolist() == kept
    assert [entity for entity, _ in world.query(Bruise)] == [ids[n] for n in kept]
    rows = [find_row(world.pool(Apple), entity) for entity in [NOBODY, *ids]]
    assert rows == [-1] + [kept.index(n) if n in kept else -1 for n in range(len(ids))]


def test_rows_that_are_no_entities_use_up_no_id(world):
    world.append(Spark(heat=1))
    world.append(Spark(heat=2, gone=1))
    world.compact(Spark)
    assert world.pool(Spark)["heat"].tolist() == [1]
    assert world.next_id == 1


def test_events_keep_their_order_across_python_and_kernels(world):
    def thud(*loudnesses):
        world.events.room(Thud, len(loudnesses))["loudness"][: len(loudnesses)] = loudnesses
        world.events.publish(Thud, len(loudnesses))

    thud(1)
    world.emit(Gathered(2))
    thud(*range(3, 500))
    told = [event.apples if kind is Gathered else event.loudness for kind, event in world.events]
    assert told == list(range(1, 500))
    world.events.clear()
    assert list(world.events) == []
    assert len(world.events.rows(Thud)) == 0


def test_two_worlds_do_not_see_each_other():
    one, other = new_world(), new_world()
    one.spawn(Tree(1.0))
    other.spawn(Tree(2.0))
    assert one.query(Tree) == [(1, Tree(1.0))]
    assert other.query(Tree) == [(1, Tree(2.0))]


def test_abandoned_worlds_are_freed():
    new_world()
    gc.collect()
    new_world()
    before = len(esper.list_worlds())
    for _ in range(20):
        new_world().spawn(Apple(height=1.0))
    assert len(esper.list_worlds()) <= before


@pytest.mark.parametrize(
    ("fields", "complaint"), [({"size": int}, "hidden"), ({"name": str}, "int or a float")]
)
def test_a_record_refuses_a_field_that_would_not_work(fields, complaint):
    with pytest.raises(TypeError, match=complaint):
        type(Record)("Bad", (Record,), {"__annotations__": fields})


def test_a_record_refuses_a_misspelt_field():
    with pytest.raises(TypeError, match="hieght"):
        Apple(hieght=1.0)
