import io
import json
import shutil
import sys
from dataclasses import replace

import pytest
from rich.console import Console

import run
from components.defense.enemies import Enemy
from components.defense.terrain import FlowField
from components.defense.towers import Tower
from config.schemas import Config
from ecs.errors import SessionError
from ecs.saves import write_save
from ecs.session import UNLIMITED
from headless import api
from headless.defense.bench import scale, scenes
from headless.defense.bench.baseline.battle import PlainBattle
from headless.defense.bench.paths import measure_paths
from headless.defense.bench.scenes import SCENES, steady_battle
from headless.engine.bench import memory, play, recording, tick
from headless.engine.bench.summary import tabulate
from headless.engine.bench.workloads import plain, race
from headless.engine.driver import Driver
from headless.run.bench import runs
from headless.run.bots import bot_named
from headless.sweep import bench as boards
from systems.defense.enemies.health import damage_by_source
from systems.defense.events import Fired, Killed
from systems.games import new_run
from tests.folders import edit
from tests.headless.engine.lab.bench import brief
from tests.processes import tessera_json

TICK_KEYS = {
    *(
        "us",
        "baseline_us",
        "speedup",
        "speedup_range",
        "systems_us",
        "enemies",
        "towers",
        "peak_mb",
    ),
    *("shots_per_tick", "hits_per_tick", "deaths_per_tick", "leaks_per_tick"),
}


@pytest.fixture
def bench(capsys, monkeypatch):
    """Runs the command in this process, with one round, and gives its status and its JSON."""
    monkeypatch.setattr(play, "ROUNDS", 1)

    def command(*flags):
        status = run._dispatch(["bench", *map(str, flags), "--json"])
        return status, json.loads(capsys.readouterr().out)

    return command


def printed(*results):
    console = Console(file=io.StringIO(), width=80)
    console.print(*tabulate(list(results)))
    return console.file.getvalue()


def saved(folder, mode, ticks=None):
    """A save of the expert's run after so many ticks, or at its end."""
    driver = Driver(
        new_run(brief() if ticks is None else Config.load(), mode, 3), bot_named("expert"), ticks
    )
    while driver.advance(UNLIMITED):
        pass
    write_save(folder / "run.save", driver.session)
    return folder / "run.save"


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
    assert result.keys() >= TICK_KEYS
    assert None not in (result["baseline_us"], result["speedup"], result["step_us"])
    assert result["systems_us"].keys() >= {"pick_targets", "drop_gone[Enemy]", "_is_decided"}
    assert sum(result["systems_us"].values()) == pytest.approx(result["us"])
    assert "drop_gone[Enemy] us" in printed(result)


@pytest.mark.parametrize(
    ("mode", "at", "systems"),
    [
        ("defense", 0, {"pick_targets", "spawn_enemies"}),
        ("defense", 700, {"pick_targets", "spawn_enemies"}),
        ("sweep", 5, {"clear_board", "dig (command)"}),
        ("dice", 5, {"throw_dice", "roll (command)"}),
    ],
)
def test_bench_tick_measures_a_save_of_any_game_at_any_moment(bench, tmp_path, mode, at, systems):
    status, report = bench("tick", "--load", saved(tmp_path, mode, at), "--ticks", 40)
    [result] = report["results"]
    assert (status, result["game"], result["first_tick"], result["ticks"]) == (0, mode, at, 40)
    assert result.keys() >= TICK_KEYS
    assert (result["baseline_us"], result["speedup"], result["speedup_range"]) == (None,) * 3
    assert result["systems_us"].keys() >= systems
    assert sum(result["systems_us"].values()) == pytest.approx(result["us"])
    assert "esper" not in printed(result)


def test_bench_tick_plays_the_tables_that_it_is_given(bench, folder):
    def towers(*flags):
        return bench("--ticks", 3000, *flags)[1]["results"][0]["towers"]

    edit(folder, "defense_rules", "copy_price_percent = 15", "copy_price_percent = 900")
    dear = towers("--data-root", folder)
    assert towers("--set", "defense_rules.copy_price_percent=900") == dear < towers()


def test_the_bot_and_the_ticks_that_begin_and_end_nodes_are_not_timed(monkeypatch):
    def counted(session, move):
        make(session, move)
        return move.ticks or 1000

    make, session = play._make, new_run(brief(), "defense", 3)
    monkeypatch.setattr(play, "_make", counted)
    monkeypatch.setattr(play, "ROUNDS", 2)
    result = play.measure_play(session, 10**6)
    assert (result["us"], result["ticks"]) == (1, session.world.tick - 2 * 2)  # two battles


def test_a_stretch_of_an_expedition_keeps_to_one_game(bench):
    [result] = bench("--mode", "expedition", "--ticks", 10**6)[1]["results"]
    assert len(result["systems_us"].keys() & {"pick_targets", "clear_board", "throw_dice"}) == 1


def test_a_run_that_has_ended_has_nothing_to_measure(bench, tmp_path):
    status, report = bench("tick", "--load", saved(tmp_path, "defense"))
    assert (status, "nothing to measure: the run is already" in report["error"]) == (1, True)


def test_a_run_with_no_ticks_has_nothing_to_measure(bench):
    status, report = bench("tick", "--set", 'modes.defense.nodes=["shop"]')
    assert (status, "nothing to measure: the run ends" in report["error"]) == (1, True)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("tick --scene small --load a.save", "do not go with --scene"),
        ("ecs --seed 0", "do not go with bench ecs"),
        ("scale --scene huge", "no scenes"),
        ("tick --ticks 0", "0 ticks"),
        ("tick --mode defence", 'did you mean "defense"'),
    ],
)
def test_flags_that_do_not_fit_are_named(bench, flags, cause):
    status, report = bench(*flags.split())
    assert (status, cause in report["error"]) == (2, True)


def test_a_copied_crowd_is_a_sound_battle_that_keeps_its_size_through_several_waves(monkeypatch):
    medium = SCENES["medium"]
    flow = 6 * medium.entering_per_second
    scene = replace(medium, towers=600, entering_per_second=flow, copy_of="medium")
    monkeypatch.setitem(SCENES, "sixfold", replace(scene, ticks_per_round=30))
    monkeypatch.setattr(scenes, "_MOST_TO_A_WAVE", 3000)
    session = steady_battle(scene, 1)
    enemies, width = session.world.pool(Enemy), session.world.single(FlowField).width
    assert len(set(zip(enemies["x"] // 17, enemies["y"] // 7, strict=True))) == 60
    assert abs(enemies["x"] - enemies["cell"] % width).max() < 2
    assert abs(enemies["y"] - enemies["cell"] // width).max() < 2
    assert list(session.game.audit(session.world, session.config)) == []
    result = tick.measure_tick("sixfold")
    assert (6000 <= result["enemies"] <= 6900, result["baseline_us"]) == (True, None)


def test_the_million_scene_is_the_huge_one_ten_times_over():
    def sizes(scene):
        tables = scenes._tables(scene, seconds=100)
        battle, tiles = tables.defense_battle[1, 0], "".join(tables.defense_map["lanes"].layout)
        coming = sum(squad.count for wave in battle.waves for squad in wave.squads)
        return [scene.towers, tiles.count("#"), coming]

    tenfold = [10 * each for each in sizes(SCENES["huge"])]
    assert sizes(SCENES["million"]) == pytest.approx(tenfold, rel=0.0002)


def test_bench_scale_compares_two_scenes(monkeypatch):
    monkeypatch.setattr(scale, "measure_apart", lambda measure, scene: measure(scene))
    monkeypatch.setattr(scale, "peak_megabytes", iter([100, 102, 200, 260]).__next__)
    result = scale.measure_scale("small", "medium")
    assert result["baseline_enemies"] < 100 < 1000 < result["enemies"]
    assert (result["baseline_mb"], result["mb"], result["memory_growth"]) == (2, 60, 30)
    assert "30.0x" in printed(result)


def test_bench_recording_keeps_a_slow_tick_but_not_a_moments_noise(monkeypatch):
    def noisy(session):
        ticks = time_ticks(session)
        return dict.fromkeys(ticks, 2) | {2700: 7, next(disturbed): 99}

    time_ticks, disturbed = recording._time_ticks, iter(range(2500, 2600))
    monkeypatch.setattr(recording, "_time_ticks", noisy)
    result = recording.measure_recording("small")
    assert (result["hashes"], result["slowest_tick"], result["times_median"]) == (3, 2700, 3.5)
    assert "3.5x" in printed(result)


@pytest.fixture
def workload(monkeypatch):
    monkeypatch.setattr(race, "ROUNDS", 1)
    monkeypatch.setattr(race.gc, "collect", lambda: None)
    return lambda name: race.measure_workload(name, entities=60)


@pytest.mark.parametrize("name", race.WORKLOADS)
def test_every_side_does_each_workload(workload, name):
    result = workload(name)
    assert all(result["sides_us"][side] for side in ("esper", "tcod", "plain", "pooled"))
    assert name in printed(result)


def test_the_workloads_do_what_they_say():
    moved, added = (race._outcome(race.Joined, name, 3) for name in ("iterate", "add_remove"))
    assert moved[1]["Position"] == [(2, 0, 4), (3, 2, 4), (4, 4, 4)]
    assert [len(each.get("Extra", ())) for each in added] == [3, 0]
    doubled = race._outcome(race.Pooled, "fragmented", 52)[1]
    assert (len(doubled), doubled["Data"][-1], doubled["Z"]) == (27, (51 * 4,), [(25,), (51,)])


def test_a_side_that_skips_its_work_fails_the_benchmark(workload, monkeypatch):
    monkeypatch.setattr(plain, "_move", lambda world, tables: None)
    with pytest.raises(SessionError, match="the plain side"):
        workload("iterate")


def test_bench_ecs_does_without_tcod(workload, monkeypatch):
    monkeypatch.delitem(sys.modules, "headless.engine.bench.workloads.in_tcod", raising=False)
    monkeypatch.setitem(sys.modules, "tcod.ecs", None)
    result = workload("insert")
    assert (result["sides_us"]["tcod"], "pip install" in printed(result)) == (None, True)


def test_bench_memory_samples_a_battle_in_which_enemies_keep_coming(monkeypatch):
    monkeypatch.setattr(memory, "_SOAK_TICKS", 3000)
    result = memory.measure_memory("small")
    assert result["enemies_spawned"] > 100 * SCENES["small"].entering_per_second
    assert [each["tick"] for each in result["samples"]] == list(range(0, 3001, 300))
    assert "Python blocks" in printed(result)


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
    monkeypatch.setattr(runs, "Config.load", brief)
    result, battles = runs.measure_runs(mode), mode == "defense"
    assert (result["shares"]["kernels"] != 0, bool(result["times_small_tick"])) == (battles,) * 2
    assert result["ticks_per_run"] == api.start(mode, 1, tables=brief()).finish()["ticks"]
    assert next(tabulate([result])).row_count == 9


def test_bench_paths_finds_the_same_ways_as_plain_python():
    result = measure_paths("24x24")
    assert result["speedup"] == result["baseline_us"] / result["us"]
