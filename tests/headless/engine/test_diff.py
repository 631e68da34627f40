"""Finding a desync: `tessera diff`, `--hash-every`, and a save from a replay."""

import gzip
import json
from dataclasses import replace

import pytest

from components.defense.enemies import Enemy
from ecs.comparing import compare_replays, compare_saves
from ecs.errors import SessionError
from ecs.replay import REPLAY, read_replay, write_replay
from ecs.running.journal import Changed, hash_at
from ecs.runs import new_run
from ecs.saves import read_save, write_save
from ecs.session import Session
from ecs.state.differences import Difference, in_values
from ecs.storage import files
from systems.product import PRODUCT
from tests.commands import status_of
from tests.orchard import ORCHARD, RULES, Apple, Basket, Plant, Tables, Tree
from tests.processes import PROJECT
from tests.runs import played, to_its_end

TABLES = Tables(tree_price=0, drop_chance=0.3)


@pytest.fixture
def tessera(tmp_path, monkeypatch, capsys):
    """Runs a command line in this process. It gives the status, and the JSON or the text."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        status = status_of(*line.split())
        printed = capsys.readouterr()
        return status, json.loads(printed.out) if "--json" in line else printed.out + printed.err

    return run


@pytest.fixture
def orchard(tmp_path):
    """Records a run in which a tree is planted at ticks 0 and 400."""

    def record(name, ticks=700, every=300, first=0, rules=RULES, height=9.0, seed=5, tables=TABLES):
        session = Session(rules, tables, seed)
        session.recording, session.hash_every = True, every
        for tick, tree in ((0, 40.0), (400, height), (ticks, None)):
            if session.world.tick < first <= tick:
                session.advance(first - session.world.tick)
                session.restore(session.snapshot())
            session.advance(min(tick, ticks) - session.world.tick)
            if tree and tick < ticks:
                session.send(Plant(tree))
        write_replay(tmp_path / name, session)
        return tmp_path / name

    return record


def pilfer(world, tables):
    world.single(Basket).apples -= world.tick + 1 == 310


PILFERED = replace(RULES, games=(replace(ORCHARD, systems=(*ORCHARD.systems, pilfer)),))


def test_a_millionth_of_one_enemys_health_is_found(tessera, tmp_path):
    tessera("--headless --seed 7 --ticks 0 --save start")
    config, harmed = read_save(tmp_path / "start", PRODUCT.rules).config, []

    def harm(world, config):
        if world.tick == 310 and not harmed:
            enemy = world.pool(Enemy)[-1]
            harmed.extend([int(enemy.id), float(enemy.hp)])
            enemy.hp += 1e-6

    for name, ticks in (("b.replay", 700), ("b.save", 310)):
        harmed.clear()
        session = new_run(PRODUCT.rules, config, 7, mode="defense")
        session.recording, session.hash_every = True, 1
        session.observe(harm)
        played(session, ticks=ticks)
        (write_save if ticks == 310 else write_replay)(tmp_path / name, session)
    tessera("--headless --seed 7 --ticks 700 --record a.replay --hash-every 1")

    status, found = tessera("diff a.replay b.replay --json")
    assert (status, found["tick"], found["agreed_tick"]) == (1, 310, 309)
    assert (found["cause"], found["components"]) == ("state", ["defense.Enemy"])
    status, found = tessera("replay b.replay --headless --json")
    assert (status, found["first_difference"], found["differing"]) == (1, 310, ["defense.Enemy"])

    assert tessera("replay a.replay --headless --ticks 310 --save a.save")[0] == 0
    entity, hp = harmed
    status, text = tessera("diff a.save b.save")
    line = f"  entity {entity}, defense.Enemy, hp: {hp!r} in A, {hp + 1e-6!r} in B"
    assert (status, text.splitlines()[2:]) == (
        1,
        ["The saves differ at tick 310, in defense.Enemy", line],
    )
    assert tessera("diff a.save a.save")[0] == tessera("diff a.replay a.replay")[0] == 0


@pytest.mark.parametrize(
    ("every_a", "every_b", "agreed", "tick"),
    [(1, 1, 309, 310), (300, 300, 300, 600), (7, 300, 300, 600), (4, 6, 300, 312)],
)
def test_a_difference_lies_between_two_checks_that_both_have(
    orchard, every_a, every_b, agreed, tick
):
    a, b = orchard("a", every=every_a), orchard("b", every=every_b, rules=PILFERED)
    found = compare_replays(a, b, RULES)
    assert (found.agreed_tick, found.tick, found.components) == (agreed, tick, ("orchard.Basket",))
    (apples,) = found.findings.first
    assert (found.values_tick, apples.field, apples.a - apples.b) == (700, "apples", 1)


def test_the_end_of_the_shorter_is_compared_though_the_longer_has_no_check_there(orchard):
    whole = orchard("whole")
    found = compare_replays(whole, orchard("short", ticks=317), RULES)
    assert (found.cause, found.agreed_tick) == (None, 317)
    found = compare_replays(whole, orchard("bad", ticks=317, rules=PILFERED), RULES)
    assert (found.tick, found.values_tick, found.findings.first[0].field) == (317, 317, "apples")


def test_a_state_is_not_made_up_for_a_recording_that_does_not_play_back(orchard):
    found = compare_replays(orchard("a", rules=PILFERED), orchard("b", ticks=317), RULES)
    assert (found.cause, found.agreed_tick) == (None, 300)


def test_recordings_that_start_at_different_ticks_are_compared_where_they_overlap(orchard):
    whole = orchard("whole")
    found = compare_replays(whole, late := orchard("late", first=450), RULES)
    assert (found.cause, found.agreed_tick, found.spans) == (None, 700, ((0, 700), (450, 700)))
    found = compare_replays(whole, orchard("bad", first=450, rules=PILFERED), RULES)
    assert (found.cause, found.tick, found.agreed_tick) == ("state", 450, None)
    with pytest.raises(SessionError, match="share no moment"):
        compare_replays(orchard("early", ticks=100), late, RULES)


@pytest.mark.parametrize(
    ("change", "cause", "tick", "difference"),
    [
        ({"seed": 6}, "seed", 0, ("rng", "master_seed", 5, 6)),
        ({"tables": replace(TABLES, tree_price=1)}, "tables", 0, ("tables", "tree_price", 0, 1)),
        ({"height": 8.0}, "command", 400, ("orchard.Plant", "height", 9.0, 8.0)),
        ({"height": None}, "command", 400, ("orchard.Plant", "", {"height": 9.0}, None)),
    ],
)
def test_other_input_is_named_as_the_cause(orchard, change, cause, tick, difference):
    found = compare_replays(orchard("a"), orchard("b", **change), RULES)
    (first,) = found.findings.first
    assert (found.cause, found.tick) == (cause, tick)
    assert (first.component, first.field, first.a, first.b) == difference


@pytest.mark.parametrize(("price", "field"), [(1, "tree_price"), (0, "(whether reloaded)")])
def test_a_reload_of_the_tables_is_named_at_its_tick(orchard, tmp_path, price, field):
    session = Session(RULES, TABLES, 5)
    session.recording = True
    session.send(Plant(40.0))
    session.advance(350)
    session.swap_tables(replace(TABLES, tree_price=price))
    session.advance(10)
    write_replay(tmp_path / "b", session)
    found = compare_replays(orchard("a"), tmp_path / "b", RULES)
    assert (found.cause, found.tick, found.findings.first[0].field) == ("tables", 350, field)


def test_saves_are_compared_by_entity_and_the_rest_are_counted(tmp_path):
    session = Session(RULES, TABLES, 5)
    world = session.world
    apples = [world.spawn(Apple(height=1.0)) for _ in range(30)]
    tree = world.spawn(Tree(2.0))
    write_save(tmp_path / "a", session)
    world.despawn(apples[0])
    world.get(apples[5], Apple).speed = -0.0
    world.get(tree, Tree).height = 3.0
    with world.rng.open_stream("wind") as draws:
        draws.fraction()
    write_save(tmp_path / "b", session)
    found = compare_saves(tmp_path / "a", tmp_path / "b", RULES).findings
    assert [(each.entity, each.component, each.field, each.only_in) for each in found.first] == [
        (apples[0], "orchard.Apple", "", "a"),
        (apples[5], "orchard.Apple", "speed", None),
        (tree, "orchard.Tree", "height", None),
        (None, "rng", "counters.wind", None),
    ]
    world.pool(Apple)["height"][:] = 7.0
    write_save(tmp_path / "b", session)
    found = compare_saves(tmp_path / "a", tmp_path / "b", RULES).findings
    assert (len(found.first), found.more) == (10, 4 + 29 - 10)


def test_the_order_of_a_dicts_keys_is_a_difference_as_it_is_to_the_hash():
    found = in_values("bag", {"x": 1, "y": 2}, {"y": 2, "x": 1}, "held")
    order = "held (the order of its keys)"
    assert [*found] == [Difference(component="bag", field=order, a=["x", "y"], b=["y", "x"])]


def test_finer_hashes_hold_only_what_changed_and_give_back_every_digest():
    session, wholes = Session(RULES, Tables(drop_chance=0.05), 5), []
    session.recording, session.hash_every = True, 1
    session.send(Plant(1.0))
    for _ in range(320):
        session.step()
        wholes.append((len(session.journal) - 1, session.hashed().components))
    assert {"orchard.Apple" in whole for _, whole in wholes[200:]} == {True, False}
    assert all(hash_at(session.journal, place).components == whole for place, whole in wholes)
    short = [each.digests for each in session.journal if isinstance(each, Changed)]
    assert (len(short), "orchard.Tree" in "".join(short)) == (318, False)


def test_a_recording_too_large_for_its_finer_hashes_is_written_with_fewer(orchard, monkeypatch):
    warnings = []
    monkeypatch.setattr(files, "MOST_VALUES", 8000)
    path = orchard("a", every=1, rules=replace(RULES, warn=warnings.append))
    journal = files.read_document(path, REPLAY)["journal"]
    last = max(each["tick"] for each in journal if each["entry"] == "changes")
    assert 100 < last < 699
    assert f"from tick {last + 1} on" in warnings[0]
    playback = read_replay(path, RULES)
    to_its_end(playback)
    assert playback.verified


def test_a_replay_names_the_ticks_between_its_checks_and_the_fields_at_a_snapshot(orchard):
    playback = read_replay(orchard("a", ticks=350, rules=PILFERED), RULES)
    to_its_end(playback)
    (apples,) = playback.findings.first
    assert (playback.agreed_tick, playback.first_difference, apples.b - apples.a) == (300, 350, 1)


@pytest.mark.parametrize(("mode", "ticks"), [("dice", 0), ("dice", 3), ("defense", 77)])
def test_a_save_from_a_replay_is_that_of_a_run_stopped_there(tessera, mode, ticks):
    run = f"--headless --seed 7 --mode {mode}"
    tessera(f"{run} --ticks {ticks + 5} --record r")
    tessera(f"{run} --ticks {ticks} --save played")
    status, report = tessera(f"replay r --headless --ticks {ticks} --save taken --json")
    assert (status, report["ticks"], report["verified"]) == (0, ticks, False)
    status, found = tessera("diff played taken --json")
    assert (status, found["same"]) == (0, True)


def test_a_stop_keeps_what_was_played_and_does_not_rejoin_the_recording(orchard):
    playback = read_replay(orchard("a", rules=PILFERED), RULES)
    playback.stop_tick = 700
    to_its_end(playback)
    assert (playback.finished, playback.shows_recorded_state) == (True, False)
    assert playback.session.state_hash() == read_replay(orchard("b"), RULES).last_hash.state_hash


def test_files_of_0_1_0_compare(tessera, tmp_path):
    for name in ("replays/dice.replay", "replays/dice-debug.replay", "saves/sweep.save"):
        stored = (PROJECT / f"tests/stored/0.1.0/{name}.gz").read_bytes()
        (tmp_path / name.partition("/")[2]).write_bytes(gzip.decompress(stored))
    assert tessera("diff dice.replay dice.replay")[0] == 0
    assert tessera("diff dice.replay dice-debug.replay --json")[1]["same"] is False
    tessera("--headless --load sweep.save --ticks 0 --save new.save")
    assert tessera("diff sweep.save new.save")[0] == 0


def test_an_error_can_be_told_from_a_difference(tessera, tmp_path):
    tessera("--headless --mode dice --ticks 2 --save s --record r")
    (tmp_path / "cut").write_bytes((tmp_path / "r").read_bytes()[:500])
    (tmp_path / "text").write_text("hello")
    for line, status, says in [
        ("diff s r", 2, "s is a save and r is a replay"),
        ("diff r cut", 1, "cut: it is damaged"),
        ("diff text r", 1, "text: it is not a Tessera replay"),
        ("diff s missing", 1, "cannot read missing"),
        ("replay r --headless --ticks 3 --save late", 2, "holds ticks 0 to 2"),
        ("replay r --headless --save r", 1, "is not a save"),
        ("--headless --hash-every 1", 2, "add --record"),
        ("--headless --record x --hash-every 0", 2, "from 1 to 300"),
    ]:
        given, report = tessera(f"{line} --json")
        assert (given, report["ok"], says in report["error"]) == (status, False, True), report
    assert not (tmp_path / "late").exists()
