import gc
import sys
import threading
from dataclasses import dataclass

import esper
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs.pool import NO_ROW, NOBODY, find_row
from ecs.records import Record
from ecs.rng import RngService
from ecs.session import Session
from ecs.world import World
from tests.ecs.toys import Burn, Label, Moth, Score, Spark, Wasp
from tests.orchard import RULES, Apple, Basket, Plant, Tables, Tree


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
    ids = [world.spawn(Tree(1.0), Bruise(), Basket(apples=n)) for n in range(200)]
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
    assert rows == [NO_ROW] + [kept.index(n) if n in kept else NO_ROW for n in range(len(ids))]


def test_rows_that_are_no_entities_use_up_no_id(world):
    world.append(Spark(heat=1))
    world.append(Spark(heat=2, gone=1))
    world.compact(Spark)
    assert world.pool(Spark)["heat"].tolist() == [1]
    assert world.next_id == 1


def test_events_keep_their_order_until_they_are_cleared(world):
    for loudness in range(500):
        world.emit(Thud(loudness=loudness))
        world.emit(Bruise(loudness))
    assert world.events.rows(Thud)["loudness"].tolist() == list(range(500))
    assert [each.depth for each in world.events.of(Bruise)] == list(range(500))
    assert set(world.events.kinds()) == {Thud, Bruise}
    world.events.clear()
    assert (world.events.kinds(), world.events.of(Thud), world.events.of(Bruise)) == ([], [], [])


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


def test_a_programs_own_esper_world_is_left_as_it_was():
    entity, before = esper.create_entity(Bruise(7)), esper.current_world
    session = Session(RULES, Tables(), 1)
    session.send(Plant(2.0))
    session.advance(5)
    assert session.world.query(Bruise) == []
    assert (esper.current_world, esper.get_component(Bruise)) == (before, [(entity, Bruise(7))])
    esper.delete_entity(entity, immediate=True)


def test_runs_in_several_threads_end_as_they_do_alone():
    def play(seed, hashes):
        session = Session(RULES, Tables(starting_apples=10**6), seed)
        for height in range(150):
            session.send(Plant(height / 10))
            session.world.add(session.world.query(Tree)[-1][0], Tree(1.0))
            session.step()
        hashes[seed] = session.state_hash()

    alone, together, usual = {}, {}, sys.getswitchinterval()
    threads = [threading.Thread(target=play, args=(seed, together)) for seed in range(3)]
    sys.setswitchinterval(1e-6)
    try:
        for seed, thread in enumerate(threads):
            thread.start()
            play(seed, alone)
        for thread in threads:
            thread.join()
    finally:
        sys.setswitchinterval(usual)
    assert together == alone


def test_an_entity_gains_and_loses_records_as_it_lives(world):
    first, second = world.spawn(Moth(hp=1.0)), world.spawn(Moth(hp=2.0), Burn(per_tick=2.0))
    burn = world.get(second, Burn)
    world.add(first, Burn(per_tick=1.0))
    world.add(second, Burn(per_tick=3.0))
    assert [(e, m.hp, b.per_tick) for e, m, b in world.query(Moth, Burn)] == [(1, 1, 1), (2, 2, 3)]
    assert burn.per_tick == 3.0
    world.remove(first, Burn)
    assert (world.find(first, Burn), world.exists(first)) == (None, True)
    world.despawn(second)
    assert len(world.pool(Burn)) == 0


def test_entities_and_their_records_come_and_go_in_bulk(world):
    world.spawn(Label("first"))
    ids = world.spawn_many(Moth, hp=np.arange(6) / 2)
    assert world.pool(Moth).tolist() == [(0, n + 2, n / 2, 0) for n in range(6)]
    world.add_many([7, 1, 3], Burn, per_tick=[7, 1, 3], ticks=5)
    assert world.pool(Burn).tolist() == [(0, 1, 1.0, 5), (0, 3, 3.0, 5), (0, 7, 7.0, 5)]
    world.remove_many(ids, Burn)
    assert world.pool(Burn)["id"].tolist() == [1]
    assert (list(ids), world.spawn(Wasp())) == ([2, 3, 4, 5, 6, 7], 8)


@pytest.mark.parametrize(
    ("act", "complaint"),
    [
        (lambda world: world.spawn(Label("a"), Label("b")), "only one Label"),
        (lambda world: world.spawn(Moth(hp=1.0), Wasp()), "Moth and Wasp.*Attached"),
        (lambda world: world.spawn(world.get(1, Label)), "Label is already .* of entity 1"),
        (lambda world: world.put(world.get(1, Label)), "Label is already .* of entity 1"),
        (lambda world: world.spawn_many(Moth, hp=1.0, moults=[0.5]), "Moth.moults holds int64"),
        (lambda world: world.spawn_many(Moth, hp=[1, 2], moults=[1]), "Moth.moults has the shape"),
        (lambda world: world.spawn_many(Moth, hq=[1.0]), "unknown fields: hp, hq"),
        (lambda world: world.add_many([1, 2], Burn, per_tick=1.0), "Burn.id is 2"),
        (lambda world: world.add(2, Burn(per_tick=1.0)), "no entity 2"),
        (lambda world: world.remove_many([True], Burn), "ids, not a mask"),
        (lambda world: world.pool(Moth).__setitem__(0, Moth(hp=2.0)), "replaced whole"),
        (lambda world: world.pool(Moth)[find_row(world.pool(Moth), 9)], "there is no row"),
        (lambda world: Score(5), "by name"),
        (lambda world: world.remove(1, Moth), "`despawn` it"),
    ],
)
def test_what_would_be_lost_or_saved_wrongly_is_refused_and_changes_nothing(world, act, complaint):
    world.spawn(Moth(hp=1.0), Label("held"))
    with pytest.raises((TypeError, ValueError, LookupError), match=complaint):
        act(world)
    assert (world.next_id, world.has(Label)) == (2, False)
    assert [(kind, len(rows)) for kind, rows in world.pools()] == [(Moth, 1)]


def test_a_component_may_move_to_another_entity(world):
    first, second = world.spawn(label := Label("moving")), world.spawn()
    world.remove(first, Label)
    world.add(second, label)
    assert world.query(Label) == [(second, label)]


def test_writes_are_kept_while_a_loop_makes_its_pool_grow(world):
    world.spawn_many(Moth, hp=np.ones(20))
    moths = world.pool(Moth)
    for row, moth in enumerate(moths):
        world.spawn_many(Moth, hp=np.zeros(50))
        moth.hp += 1
        moths[row].hp += 1
        moths["hp"][row] += 1
    assert world.pool(Moth)["hp"].tolist() == [4.0] * 20 + [0.0] * 1000


def test_an_int_field_takes_no_fraction(world):
    entity = world.spawn(Moth(hp=1.0))
    world.put(Score())
    rows = world.pool(Moth)
    for record in (world.get(entity, Moth), rows[0], next(iter(rows)), rows[:1][0]):
        with pytest.raises(TypeError, match=r"moults`? is an int, and cannot hold .*0\.5"):
            record.moults += 0.5
    with pytest.raises(TypeError, match=r"Score\.points is an int"):
        world.single(Score).points += 0.5
    with pytest.raises(TypeError, match=r"Moth\.moults is an int"):
        Moth(hp=1.0, moults=0.5)
    rows[0].moults += 2.0
    assert rows["moults"].tolist() == [2]
