from copy import copy
from types import SimpleNamespace

import pytest

from config.schemas import Config
from ecs.saves import write_save
from headless import api
from headless.defense.bench.scenes import BattleCensus
from headless.engine.bench import play
from headless.run.bench import runs
from headless.run.bots import bot_named
from systems.games import new_run
from systems.product import PRODUCT
from tests.folders import edit
from tests.headless.engine.bench.running import TICK_KEYS, bench, printed
from tests.headless.engine.lab.experiments import brief
from tests.runs import played


def saved(folder, mode, ticks=None):
    """A save of the expert's run after so many ticks, or at its end."""
    session = new_run(brief() if ticks is None else Config.load(), mode, 3)
    write_save(folder / "run.save", played(session, ticks=ticks))
    return folder / "run.save"


@pytest.mark.parametrize(
    ("mode", "at", "systems"),
    [
        ("defense", 0, {"pick_targets", "spawn_enemies"}),
        ("defense", 700, {"pick_targets", "spawn_enemies"}),
        ("sweep", 5, {"clear_board", "dig (command)"}),
        ("dice", 5, {"throw_dice", "roll (command)"}),
    ],
)
def test_bench_tick_measures_a_save_of_any_game_at_any_moment(tmp_path, mode, at, systems):
    status, report = bench("tick", "--load", saved(tmp_path, mode, at), "--ticks", 40)
    [result] = report["results"]
    assert (status, result["game"], result["first_tick"], result["ticks"]) == (0, mode, at, 40)
    assert result.keys() >= TICK_KEYS
    assert (result["baseline_us"], result["speedup"], result["speedup_range"]) == (None,) * 3
    assert result["systems_us"].keys() >= systems
    assert sum(result["systems_us"].values()) == pytest.approx(result["us"])
    assert "esper" not in printed("tick", result)


def test_bench_tick_plays_the_tables_that_it_is_given(folder):
    def towers(*flags):
        return bench("--ticks", 3000, *flags)[1]["results"][0]["towers"]

    edit(folder, "quality", "energy_percent = 100", "energy_percent = 10")
    cheap = towers("--data-root", folder)
    assert towers("--set", "quality.1.energy_percent=10") == cheap > towers()


def test_the_bot_and_the_ticks_that_begin_and_end_nodes_are_not_timed(monkeypatch):
    def counted(move, session):
        make(move, session)
        return move.ticks or 1000

    make, session = play.Move.make, new_run(brief(), "defense", 3)
    monkeypatch.setattr(play.Move, "make", counted)
    monkeypatch.setattr(play, "ROUNDS", 2)
    result = play.measure_play(session, bot_named("expert"), BattleCensus(), 10**6)
    assert (result["us"], result["ticks"]) == (1, session.world.tick - 2 * 2)  # two battles


def test_a_stretch_of_an_expedition_keeps_to_one_game():
    [result] = bench("--mode", "expedition", "--ticks", 10**6)[1]["results"]
    assert len(result["systems_us"].keys() & {"pick_targets", "clear_board", "throw_dice"}) == 1


def test_a_run_that_has_ended_has_nothing_to_measure(tmp_path):
    status, report = bench("tick", "--load", saved(tmp_path, "defense"))
    assert (status, "nothing to measure: the run is already" in report["error"]) == (1, True)


def test_a_run_with_no_ticks_has_nothing_to_measure():
    status, report = bench("tick", "--set", 'modes.defense.nodes=["shop"]')
    assert (status, "nothing to measure: the run ends" in report["error"]) == (1, True)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("tick --scene small --load a.save", "do not go with --scene"),
        ("ecs --seed 0", "do not go with bench ecs"),
        ("scale --scene huge", "no scenes"),
        ("--scene vast", "huge"),
        ("board", 'did you mean "boards"'),
        ("tick --ticks 0", "0 ticks"),
        ("tick --mode defence", 'did you mean "defense"'),
    ],
)
def test_flags_that_do_not_fit_are_named(flags, cause):
    status, report = bench(*flags.split())
    assert (status, cause in report["error"]) == (2, True)


@pytest.mark.parametrize("mode", ["defense", "dice"])
def test_bench_runs_shares_out_the_time(monkeypatch, mode):
    for name, value in {"ROUNDS": 1, "_TICKS_OF_THE_SCENE": 50, "_LEAST_SECONDS": 0}.items():
        monkeypatch.setattr(runs, name, value)
    product = copy(PRODUCT)
    vars(product)["tables"] = SimpleNamespace(load=brief)
    result, battles = runs.measure_runs(product, mode), mode == "defense"
    assert (result["shares"]["kernels"] != 0, bool(result["times_small_tick"])) == (battles,) * 2
    assert result["ticks_per_run"] == api.start(mode, 1, tables=brief()).finish()["ticks"]
    assert ("a tick with enemies" in printed("runs", result)) == battles
