import shutil

import pytest

from components.defense.enemies import Enemy
from components.defense.towers import Tower
from headless import api
from headless.bench import boards, runs
from headless.bench.baseline.battle import PlainBattle
from headless.bench.paths import measure_paths
from headless.bench.scenes import SCENES, steady_battle
from headless.bench.summary import tabulate
from systems.defense.events import Fired, Killed
from systems.defense.wounds import damage_by_source
from tests.headless.lab.bench import brief
from tests.processes import tessera, tessera_json


@pytest.mark.parametrize(("scene", "ticks"), [("small", 3000), ("medium", 300)])
def test_the_baseline_reaches_the_same_state_as_the_game(scene, ticks):
    session = steady_battle(SCENES[scene], ticks)
    baseline, first_id = PlainBattle(session.world, session.config), session.world.next_id
    baseline.run(ticks)
    assert {"enemies", "energy", "towers", "credit"} <= set(baseline.differences(session.world))
    for _ in range(ticks):
        session.step()
    assert baseline.differences(session.world) == []
    assert session.world.next_id > first_id + 100


@pytest.mark.parametrize("name", ["small", "medium", "large"])
def test_a_scene_holds_what_it_says_with_shots_and_deaths(name):
    scene = SCENES[name]
    session, living, shots, deaths = steady_battle(scene, scene.ticks_per_round), [], 0, 0
    for _ in range(scene.ticks_per_round):
        session.step()
        living.append(len(session.world.pool(Enemy)))
        shots += len(session.world.events.rows(Fired))
        deaths += len(session.world.events.rows(Killed))
    assert scene.enemies <= sum(living) / len(living) <= scene.enemies * 1.15
    assert len(session.world.pool(Tower)) == scene.towers
    assert shots > deaths > 100


def test_every_effect_of_a_tag_is_at_work_in_a_scene():
    world = steady_battle(SCENES["medium"], 1).world
    records = [damage_by_source(tower) for tower in world.pool(Tower)]
    assert all(any(record[source] for record in records) for source in list(records[0])[:5])
    assert {0, 0.55, 1} == {round(slow, 2) for slow in world.pool(Enemy)["slow"].tolist()}


def test_a_long_battle_keeps_nothing_of_those_who_left():
    session = steady_battle(SCENES["small"], 20_000)
    entities, journal = len(list(session.world.outside_pools())), len(session.journal)
    for _ in range(20_000):
        session.step()
        session.world.query(Enemy)
    assert len(list(session.world.outside_pools())) == entities
    assert len(session.journal) == journal
    assert len(session.world.stores[Enemy].array) < 200


def test_bench_tick_gives_the_keys_that_scripts_read():
    [result] = tessera_json("bench", "tick", "--scene", "small")["results"]
    assert result["name"] == "tick/small"
    assert result["speedup"] == result["baseline_us"] / result["us"]
    assert "pick_targets" in result["systems_us"]
    assert result.keys() >= {"shots_per_tick", "deaths_per_tick", "peak_mb"}


def test_bench_memory_prints_a_table():
    done = tessera("bench", "memory", "--scene", "small")
    assert (done.returncode, "100,000" in done.stdout) == (0, True)


def test_bench_boards_compares_with_sgt_mines_and_does_without_it(monkeypatch):
    monkeypatch.setitem(boards.SIZES, "9x9n10", 20)
    result = boards.measure_boards("9x9n10")
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    alone = boards.measure_boards("9x9n10")
    assert (alone["us"] > 0, alone["speedup"]) == (True, None)
    assert "sgt-puzzles" in next(tabulate([alone])).caption
    if result["baseline_us"] is None:
        pytest.skip("the comparison needs sgt-mines")
    assert result["speedup"] == result["baseline_us"] / result["us"]


@pytest.mark.parametrize("mode", ["defense", "dice"])
def test_bench_runs_shares_out_the_time(monkeypatch, mode):
    for name, value in {"_ROUNDS": 1, "_TICKS_OF_THE_SCENE": 50, "_LEAST_SECONDS": 0}.items():
        monkeypatch.setattr(runs, name, value)
    monkeypatch.setattr(runs, "load_config", brief)
    result, battles = runs.measure_runs(mode), mode == "defense"
    assert (result["shares"]["kernels"] != 0, bool(result["times_small_tick"])) == (battles,) * 2
    assert result["ticks_per_run"] == api.start(mode, 1, tables=brief()).finish()["ticks"]
    assert next(tabulate([result])).row_count == 9


def test_bench_paths_finds_the_same_ways_as_plain_python():
    result = measure_paths("24x24")
    assert result["speedup"] == result["baseline_us"] / result["us"]
