"""`tessera bench` on games that are not ours."""

import json
import os
from statistics import median

import pytest

from ecs.api import Pacing, write_save
from ecs.errors import SessionError
from ecs.runs import new_run
from headless.engine.bench import command, play
from headless.engine.bench.benchmark import Benchmark, measure_apart
from headless.engine.bench.tick import tick_rounds
from headless.engine.commands.dispatch import run_command
from tests.headless.engine.bench.running import bench, printed
from tests.headless.engine.bench.sparks import (
    STARTER,
    Pass,
    game,
    sparks,
)

BOTS = {"passer": lambda world, tables: Pass(), "stuck": lambda world, tables: None}
SCENES = {"lasting": sparks(99), "fading": sparks(20)}


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr(play, "_MOST_SECONDS", float("inf"))


def results(product, *flags):
    status, report = bench(*flags, game=product)
    assert status == 0, report
    return {each["name"]: each for each in report["results"]}


def test_the_starter_is_measured_and_sampled_in_processes_of_its_own(monkeypatch, capsys):
    monkeypatch.setattr(command, "MOST_PROCESSES", 1)
    assert run_command(STARTER, ["bench", "--json"]) == 0
    [result] = json.loads(capsys.readouterr().out)["results"]
    [samples] = result["sampled"]["parts"]["tick"]
    assert len(samples["us"]) == len(samples["reference_us"]) >= 3
    assert median(result["samples_us"]) == result["us"]
    assert (result["name"], result["baseline_us"]) == ("tick/horde", None)
    assert 10_000 <= result["pools"]["Enemy"] < 10_100
    assert sum(result["systems_us"].values()) == pytest.approx(result["us"])
    assert "rows of Enemy" in printed("tick", result, STARTER)


@pytest.mark.parametrize(
    "product", [game(scenes=SCENES), game(Pacing.TURN_BASED, scenes=SCENES, bots=BOTS)]
)
def test_a_scene_is_measured_until_its_run_ends_or_it_drains(product):
    lasting, fading = results(product).values()
    assert (lasting["ticks"], lasting["pools"]) == (49, {"Spark": 10})
    assert (fading["ticks"], fading["pools"]) == (20, {"Spark": 9.5})
    assert ("pass_turn (command)" in lasting["systems_us"]) == bool(product.bots)


def test_a_slow_scene_gets_a_short_stretch(monkeypatch):
    monkeypatch.setattr(play, "_MOST_SECONDS", 0)
    assert results(game(scenes=SCENES), "--scene", "lasting")["tick/lasting"]["ticks"] == 1


@pytest.mark.parametrize("product", [game(), game(Pacing.TURN_BASED, bots=BOTS)])
def test_with_no_scenes_each_kind_plays_a_new_run_to_its_end(product):
    assert results(product)["tick/run"]["ticks"] == 49
    [recording] = results(product, "recording").values()
    assert (recording["ticks"], recording["hashes"], recording["hash_tick_us"]) == (49, 0, None)
    assert "entities" in printed("recording", recording, product)
    [memory] = results(product, "memory").values()
    assert [each["tick"] for each in memory["samples"]] == [0, 50]
    assert "0 entities" in printed("memory", memory, product)


def test_the_flags_choose_a_run_of_any_product(tmp_path):
    product = game()
    session = new_run(product.rules, product.tables.load(), 5)
    session.advance(30)
    write_save(tmp_path / "a.save", session)
    [saved] = results(product, "--load", tmp_path / "a.save").values()
    assert (saved["seed"], saved["first_tick"], saved["ticks"]) == (5, 30, 19)
    [new] = results(product, "--seed", 8, "--ticks", 7, "--set", "ship.health=2").values()
    assert (new["seed"], new["ticks"]) == (8, 7)


@pytest.mark.parametrize("product", [game(), game(Pacing.TURN_BASED, bots=BOTS)])
def test_a_clone_is_taken_in_the_middle_of_a_run_with_no_crowd(product):
    [result] = results(product, "clone").values()
    assert (result["name"], result["tick"]) == ("clone/run", 25)
    assert [*result["sampled"]["parts"]] == ["clone", "clone and tick", "snapshot and restore"]
    assert "with its first tick" in printed("clone", result, product)


def test_a_stretch_is_sampled_for_as_many_ticks_as_it_was_before():
    for earlier, ticks in ({}, 49), ({"ticks": 7}, 7):
        assert next(tick_rounds(game(scenes=SCENES), "lasting", earlier)).work["ticks"] == ticks


def test_a_product_may_bring_a_benchmark_of_its_own():
    own = Benchmark(lambda product, case: {"us": len(case)}, str, lambda product: ["a", "bb"])
    assert results(game(benchmarks={"own": own}), "own")["own/bb"]["us"] == 2


@pytest.mark.parametrize(
    ("product", "flags", "cause"),
    [
        (game(), "boards", "tick, recording, memory, ecs, lab"),
        (game(), "--scene run", "sparks has no scenes"),
        (game(scenes=SCENES), "--scene huge", "lasting, fading"),
        (game(), "--mode easy", "sparks has no mode"),
        (game(Pacing.TURN_BASED, scenes=SCENES), "tick", "sparks has no bot"),
    ],
)
def test_what_a_product_lacks_is_wrong_usage(product, flags, cause):
    status, report = bench(*flags.split(), game=product)
    assert (status, cause in report["error"]) == (2, True), report


def divide(product, case):
    return len(product.name) / 0


def die(product, case):
    os._exit(9)


@pytest.mark.parametrize(
    ("measure", "cause"), [(divide, r"(?s)horde: ZeroDiv.* in divide"), (die, "died")]
)
def test_a_failure_in_the_other_process_is_told(measure, cause):
    with pytest.raises(SessionError, match=cause):
        measure_apart(measure, STARTER, "horde")
