from dataclasses import replace

import pytest

from components.defense.abilities import Status
from components.defense.enemies import Enemy
from components.defense.terrain import FlowField
from components.defense.towers import Tower
from ecs.errors import SessionError
from headless.defense.bench import abilities, paths, scale, scenes
from headless.defense.bench.baseline.battle import PlainBattle
from headless.defense.bench.paths import measure_paths
from headless.defense.bench.scenes import SCENES
from headless.engine.bench import clone, memory, tick
from headless.engine.bench.timing import ROUNDS, us_a_tick
from systems.defense.enemies.health import damage_by_ability
from systems.defense.events import Fired, Killed
from systems.product import PRODUCT
from tests.headless.engine.bench.running import TICK_KEYS, bench, printed
from tests.systems.defense.arena import Arena


@pytest.mark.parametrize(("scene", "ticks"), [("small", 3000), ("medium", 300)])
def test_the_baseline_reaches_the_same_state_as_the_game(scene, ticks):
    session = SCENES[scene].start(ticks)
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
    session, living, shots, deaths = scene.start(scene.ticks_per_round), [], 0, 0
    for _ in range(scene.ticks_per_round):
        session.step()
        living.append(len(session.world.pool(Enemy)))
        shots += len(session.world.events.rows(Fired))
        deaths += len(session.world.events.rows(Killed))
    assert scene.enemies <= sum(living) / len(living) <= scene.enemies * 1.15
    assert len(session.world.pool(Tower)) == scene.towers
    assert shots > deaths > 100


def test_every_effect_of_a_tag_is_at_work_in_a_scene():
    session = SCENES["medium"].start(1)
    world = session.world
    records = [damage_by_ability(world, session.config, tower.id) for tower in world.pool(Tower)]
    assert len({source for record in records for source in record if record[source]}) >= 5
    assert {0, 0.55, 1} == {round(slow, 2) for slow in world.pool(Enemy)["slow"].tolist()}


def test_a_long_battle_keeps_nothing_of_those_who_left():
    session = SCENES["small"].start(20_000)
    entities, journal = len(list(session.world.outside_pools())), len(session.journal)
    for _ in range(20_000):
        session.step()
        session.world.query(Enemy)
    assert len(list(session.world.outside_pools())) == entities
    assert len(session.journal) == journal
    assert len(session.world.stores[Enemy].array) < 200


def test_bench_tick_gives_the_keys_that_scripts_read():
    [result] = bench("tick", "--scene", "small")[1]["results"]
    assert result["name"] == "tick/small"
    assert result.keys() >= TICK_KEYS
    assert None not in (result["baseline_us"], result["speedup"], result["step_us"])
    assert result["systems_us"].keys() >= {"pick_targets", "drop_gone[Enemy]", "_is_decided"}
    assert sum(result["systems_us"].values()) == pytest.approx(result["us"])
    assert "drop_gone[Enemy] us" in printed("tick", result)


def test_a_copied_crowd_is_a_sound_battle_that_keeps_its_size_through_several_waves(monkeypatch):
    medium = SCENES["medium"]
    flow = 6 * medium.entering_per_second
    scene = replace(medium, towers=600, entering_per_second=flow, copy_of="medium")
    monkeypatch.setitem(PRODUCT.scenes, "sixfold", replace(scene, ticks_per_round=30))
    monkeypatch.setattr(scenes, "_MOST_TO_A_WAVE", 3000)
    session = scene.start(1)
    enemies, width = session.world.pool(Enemy), session.world.single(FlowField).width
    assert len(set(zip(enemies["x"] // 17, enemies["y"] // 7, strict=True))) == 60
    assert abs(enemies["x"] - enemies["cell"] % width).max() < 2
    assert abs(enemies["y"] - enemies["cell"] // width).max() < 2
    assert list(session.game.audit(session.world, session.config)) == []
    result = tick.measure_tick(PRODUCT, "sixfold")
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
    monkeypatch.setattr(scale, "measure_apart", lambda measure, *case: measure(*case))
    monkeypatch.setattr(scale, "peak_megabytes", iter([100, 102, 200, 260]).__next__)
    result = scale.measure_scale(PRODUCT, "medium", few="small")
    assert result["baseline_enemies"] < 100 < 1000 < result["enemies"]
    assert (result["baseline_mb"], result["mb"], result["memory_growth"]) == (2, 60, 30)
    assert "30.0x" in printed("scale", result)


def test_bench_recording_keeps_a_slow_tick_but_not_a_moments_noise(monkeypatch):
    def noisy(session, moves):
        ticks = time_ticks(session, moves)
        return dict.fromkeys(ticks, 2) | {2700: 7, next(disturbed): 99}

    time_ticks, disturbed = tick._time_ticks, iter(range(2500, 2600))
    monkeypatch.setattr(tick, "_time_ticks", noisy)
    result = tick.measure_recording(PRODUCT, "small")
    assert (result["hashes"], result["slowest_tick"], result["times_median"]) == (3, 2700, 3.5)
    assert "3.5x" in printed("recording", result)


def test_bench_memory_samples_a_battle_in_which_enemies_keep_coming(monkeypatch):
    monkeypatch.setattr(memory, "_SOAK_TICKS", 3000)
    result = memory.measure_memory(PRODUCT, "small")
    assert result["enemies_spawned"] > 100 * SCENES["small"].entering_per_second
    assert [each["tick"] for each in result["samples"]] == list(range(0, 3001, 300))
    assert "Python blocks" in printed("memory", result)


def test_bench_clone_copies_a_battle_with_towers_and_enemies():
    session, move = clone._busiest_moment(PRODUCT)
    assert (session.world.game, move.command, move.ticks) == ("defense", None, 1)
    assert len(session.world.pool(Enemy)) > len(session.world.pool(Tower)) > 0


def test_the_crowd_of_aura_holders_outlasts_its_benchmark():
    crowd = next(abilities._crowds())
    us_a_tick(crowd, ROUNDS * 25)
    assert len(crowd.world.pool(Enemy)) == 1000 <= len(crowd.world.pool(Status))


def test_ticks_that_were_never_played_are_not_timed():
    arena = Arena(battle={"base_health": 1})
    arena.enemy(18, pace=1)
    with pytest.raises(SessionError, match="the scene ended at tick"):
        us_a_tick(arena.session, 100)


def test_bench_paths_finds_the_same_ways_as_plain_python():
    result = measure_paths(PRODUCT, "24x24")
    assert "plain Python us" in printed("paths", result)


def test_bench_paths_fails_if_plain_python_finds_other_ways(monkeypatch):
    monkeypatch.setattr(paths, "_plain_search", lambda *_: ([], []))
    with pytest.raises(SessionError, match="disagree"):
        measure_paths(PRODUCT, "24x24")
