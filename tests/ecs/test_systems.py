"""What each kind of parameter gives a compiled system, and how a schedule runs them."""

import sys

import esper
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecs.errors import SessionError
from ecs.game import depends_on
from ecs.records import Records
from ecs.running.schedule import Stretch
from ecs.system import Clock, Dropped, Emit, Join, Read, Spawn, due_when, system
from ecs.waiting import Empties, Reaches
from tests.ecs.toys import Burn, Burnt, Label, Moth, Score, Spark, Wasp, Weather, session_of
from tests.processes import run


@system
def count_ticks(score: Score) -> None:
    score.points += 1


@system
def split_moths(moths: Records[Moth], born: Spawn[Moth]) -> None:
    for moth in moths:
        born.add(Moth(hp=moth.hp))
        born.add(moth)
        moth.moults += 1


@system
def burn_moths(burning: Join[Moth, Burn], burnt: Emit[Burnt]) -> None:
    for moth, burn in burning:
        moth.hp -= burn.per_tick
        moth.gone = moth.hp <= 0
        burn.ticks -= 1
        burn.gone = burn.ticks == 0
        burnt.add(Burnt(moth=moth.id, damage=burn.per_tick))


@system
def light_moths(sparks: Records[Spark], burns: Spawn[Burn]) -> None:
    """Each spark's heat names the entity that it lights."""
    for place, spark in enumerate(sparks):
        burns.add(Burn(id=spark.heat, per_tick=place, ticks=-1))
        spark.gone = 1


@system
def score_deaths(dead: Dropped[Moth], moths: Records[Moth], score: Score) -> None:
    score.points += 10 * len(dead) + len(moths)


@system
def echo(heard: Read[Burnt], burnt: Emit[Burnt], score: Score) -> None:
    for event in heard:
        for _ in range(1000):
            burnt.add(event)
        score.points += event.moth


@system
def blow(weather: Weather, clock: Clock, score: Score) -> None:
    score.points += int(weather.winds[clock.tick % len(weather.winds)] * weather.damp)


def every_tenth_tick(clock: Clock) -> bool:
    return clock.tick % 10 == 9


def test_new_rows_get_ids_and_defaults_and_join_when_the_system_ends():
    session = session_of(split_moths)
    session.world.spawn(Moth(hp=2.5))
    session.advance(7)
    moths = session.world.pool(Moth)
    assert moths["id"].tolist() == list(range(1, 3**7 + 1))
    assert session.world.next_id == 3**7 + 1
    assert set(moths["hp"]) == {2.5}
    assert moths["moults"][:3].tolist() == [7, 6, 6]  # no write was lost as the pool grew


@given(st.sets(st.integers(1, 40)), st.sets(st.integers(1, 40)))
def test_a_join_meets_the_entities_of_both_pools_in_order(moths, burning):
    session = session_of(burn_moths)
    for entity in range(1, 41):
        body = Moth(hp=9.0) if entity in moths else Wasp()
        session.world.spawn(body, *[Burn(per_tick=entity / 8)] * (entity in burning))
    session.step()
    burnt = session.world.events.rows(Burnt)
    assert burnt.tolist() == [(entity, entity / 8) for entity in sorted(moths & burning)]
    assert session.world.pool(Burn)["id"].tolist() == sorted(burning - moths)


@given(st.sets(st.integers(1, 30)), st.lists(st.integers(1, 30), max_size=40))
def test_records_attached_in_any_order_take_their_places_and_the_last_one_holds(had, lit):
    session = session_of(light_moths)
    world = session.world
    for entity in range(1, 31):
        body = (Moth(hp=1.0), Wasp(), Label("no body"))[entity % 3]
        world.spawn(body, *[Burn(per_tick=-1.0)] * (entity in had))
    for entity in lit:
        world.append(Spark(heat=entity))
    session.step()
    wanted = dict.fromkeys(had, -1.0) | {entity: place for place, entity in enumerate(lit)}
    assert [(entity, burn.per_tick) for entity, burn in world.query(Burn)] == sorted(wanted.items())


@pytest.mark.parametrize("entity", [0, 2, 99])
def test_a_record_cannot_be_attached_to_no_entity(entity):
    session = session_of(light_moths)
    session.world.spawn(Moth(hp=1.0))
    session.world.despawn(session.world.spawn(Moth(hp=1.0)))
    session.world.append(Spark(heat=entity))
    with pytest.raises(LookupError, match=f"Burn.id is {entity}, and there is no such entity"):
        session.step()


def test_all_that_an_entity_has_goes_with_its_body():
    session = session_of(burn_moths)
    world = session.world
    doomed = world.spawn(Moth(hp=3.0), Burn(per_tick=1.0, ticks=9), Label("doomed"))
    spared = world.spawn(Moth(hp=3.0), Burn(per_tick=1.0, ticks=2), Label("spared"))
    session.advance(5)
    assert not world.exists(doomed)
    assert world.components(spared) == (Moth(id=spared, hp=1.0), Label("spared"))
    assert (world.query(Label), world.query(Burn)) == ([(spared, Label("spared"))], [])


def test_rows_are_dropped_just_before_the_first_system_that_asks_for_them():
    session = session_of(burn_moths, score_deaths, score_deaths)
    for hp in (1.0, 1.0, 5.0):
        session.world.spawn(Moth(hp=hp), Burn(per_tick=1.0))
    session.step()
    assert session.world.single(Score).points == 2 * (2 * 10 + 1)
    session.step()
    assert session.world.single(Score).points == 2 * (2 * 10 + 1) + 2 * 1


def test_rows_that_python_marks_are_dropped_at_the_end_of_that_tick():
    @system
    def count_moths(moths: Records[Moth], score: Score) -> None:
        score.points += len(moths)

    @due_when(every_tenth_tick)
    def swat(world, tables):
        world.pool(Moth)[0].gone = 1

    session = session_of(swat, count_moths)
    session.world.spawn_many(Moth, hp=1.0, gone=[1, 0, 0, 0])
    session.advance(25)
    assert session.world.single(Score).points == 4 + 9 * 3 + 10 * 2 + 5 * 1


def test_a_dropped_row_that_is_added_again_lives():
    @system
    def revive(dead: Dropped[Moth], born: Spawn[Moth]) -> None:
        for moth in dead:
            born.add(moth)

    session = session_of(revive)
    session.world.spawn(Moth(hp=3.0, gone=1))
    session.advance(2)
    assert session.world.pool(Moth).tolist() == [(0, 2, 3.0, 0)]


def test_a_system_reads_the_events_so_far_even_while_it_adds_to_them():
    def shout(world, tables):
        world.emit(Burnt(moth=3))
        world.emit(Burnt(moth=4))

    session = session_of(shout, echo)
    session.advance(2)
    assert session.world.single(Score).points == 2 * (3 + 4)
    assert session.world.events.rows(Burnt)["moth"].tolist() == [3, 4] + [3] * 1000 + [4] * 1000


def test_events_last_one_tick_within_an_advance():
    session = session_of(burn_moths)
    session.world.spawn(Moth(hp=99.0), Burn(per_tick=1.0, ticks=99))
    session.advance(20)
    assert len(session.world.events.of(Burnt)) == 1


def test_a_scratch_tuple_is_packed_again_when_what_it_depends_on_changes():
    packed = []

    @depends_on(lambda world, tables: world.single(Score).is_on)
    def pack(world, tables):
        packed.append(world.tick)
        world.put(Weather(np.array([1.0, 2.0]), 100.0 if world.single(Score).is_on else 1.0))

    @due_when(every_tenth_tick)
    def switch_on(world, tables):
        world.single(Score).is_on = True

    session = session_of(blow, switch_on, derive=(pack,))
    session.advance(30)
    assert packed == [0, 9]
    assert session.world.single(Score).points == 5 * (1 + 2) + 10 * (100 + 200)


def test_a_bool_field_holds_only_true_or_false():
    @system
    def switch(score: Score) -> None:
        score.is_on = score.points + 2
        score.points += 10 * score.is_on

    session = session_of(switch)
    session.step()
    assert session.world.single(Score) == Score(points=10, is_on=True)
    assert bytes(Score(is_on=7)) == bytes(Score(is_on=True))


def test_a_single_that_is_replaced_is_the_one_that_systems_change():
    session = session_of(count_ticks)
    session.step()
    session.world.put(Score(points=100))
    session.step()
    assert session.world.single(Score) == Score(points=101)


def test_python_systems_stand_anywhere_and_each_stretch_between_is_one_processor():
    seen = []

    def look(world, tables):
        seen.append(world.single(Score).points)

    session = session_of(look, count_ticks, count_ticks, look, count_ticks)
    session.advance(2)
    assert seen == [0, 2, 3, 5]
    assert [isinstance(each, Stretch) for each in session.schedule.processors] == [False, True] * 2


def test_an_advance_leaves_compiled_code_only_when_a_python_system_is_due(monkeypatch):
    seen, entries, process = [], [], esper.process

    @due_when(every_tenth_tick)
    def look(world, tables):
        seen.append((world.tick, world.single(Score).points))

    monkeypatch.setattr(esper, "process", lambda *given: entries.append(process(*given)))
    session = session_of(count_ticks, look, count_ticks)
    assert session.advance(25) == 25
    assert seen == [(9, 19), (19, 39)]
    assert session.world.single(Score).points == 50
    assert 3 <= len(entries) < 10  # more than 3 if the machine stalled, and Python was given a turn


def test_a_stride_ends_soon_however_many_ticks_are_asked_for():
    session = session_of(count_ticks)
    session.stride(2**48)
    assert 0 < session.world.tick == session.world.single(Score).points < 2**48


def test_an_observer_sees_every_tick_of_an_advance():
    session, seen = session_of(count_ticks), []
    session.observe(lambda world, tables: seen.append((world.tick, world.single(Score).points)))
    session.advance(3)
    assert seen == [(1, 1), (2, 2), (3, 3)]


@pytest.mark.parametrize("observed", [False, True])
def test_an_advance_stops_after_the_tick_on_which_a_sign_holds(observed):
    session = session_of(count_ticks, burn_moths)
    if observed:
        session.observe(lambda world, tables: None)
    session.world.spawn(Moth(hp=12.0), Burn(per_tick=1.0, ticks=99))
    assert session.advance(99, until=[Reaches(Score, "points", 7), Empties(Moth)]) == 7
    assert session.advance(99, until=[Empties(Moth)]) == 5
    assert session.advance(99, until=[Empties(Moth)]) == 1


@pytest.mark.parametrize("error", [KeyboardInterrupt, ZeroDivisionError])
def test_a_run_refuses_to_go_on_from_half_a_tick(error):
    @due_when(every_tenth_tick)
    def fail(world, tables):
        raise error

    session = session_of(count_ticks, fail)
    before = session.snapshot()
    with pytest.raises(error):
        session.advance(50)
    for attempt in (session.step, session.snapshot, session.state_hash):
        with pytest.raises(SessionError, match="left tick 9 half done"):
            attempt()
    session.restore(before)
    assert session.advance(9) == 9


def test_the_same_functions_run_with_the_jit_off():
    done = run(
        *(sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__),
        *("-k", "not jit_off"),
        NUMBA_DISABLE_JIT=1,
    )
    assert done.returncode == 0, done.stdout
