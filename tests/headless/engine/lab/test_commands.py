import json
import os
import pty
import shlex
import shutil
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from config.engine.tools.variants import differences
from config.schemas import Config
from headless.engine.lab import processes
from headless.engine.lab.errors import LabError
from headless.engine.lab.estimates import rate
from tests.commands import status_of
from tests.folders import change, editing
from tests.headless.engine.lab.experiments import (
    DICE,
    RUNS,
    WAGER,
    has_runs,
    refusal,
    rows_of,
    running,
    wait_until,
)
from tests.processes import PROJECT, tessera, tessera_json


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    out = tmp_path_factory.mktemp("unbroken")
    return tessera_json(*RUNS, "--jobs", 1, "--out", out, TESSERA_HOME=out), rows_of(out)


def test_the_csv_has_a_row_for_each_run_and_each_is_the_run_of_its_seed(in_process, json_of):
    summary, rows = json_of("sim", *DICE, "--runs", 9, "--out", "out"), rows_of(Path("out"))
    assert [int(row["seed"]) for row in rows] == list(range(1, 10))
    assert summary["win_rate"] == sum(row["outcome"] == "won" for row in rows) / summary["runs"]
    assert summary["win_rate_ci"] == rate(summary["wins"], 9).interval
    alone = json_of(*DICE, "--seed", 7, "--headless")
    shared = ("mode", "seed", "outcome", "ticks", "nodes_cleared", "state_hash")
    assert {key: str(alone[key]) for key in shared}.items() <= rows[6].items()


def workers_of(process):
    children = psutil.Process(process.pid).children()
    return [each for each in children if "spawn_main" in " ".join(each.cmdline())]


def test_two_jobs_give_the_same_results_though_one_is_killed(unbroken, home):
    (home / "held").touch()
    with running(*RUNS, "--jobs", 2, "--json") as process:
        wait_until(lambda: has_runs(home / "lab"))
        first, _ = workers_of(process)
        first.kill()
        (home / "held").unlink()
        printed, errors = process.communicate(timeout=120)
    assert (json.loads(printed), errors, list(home.rglob("*.*"))) == (unbroken[0], "", [])


def test_any_number_of_workers_is_awaited_in_groups_that_windows_takes(monkeypatch):
    def wait(pipes, timeout):
        assert len(pipes) <= 63
        return [pipe for pipe in pipes if pipe % 100 == 99]

    monkeypatch.setattr(processes, "wait", wait)
    assert processes.ready_among(list(range(200))) == [99, 199]
    assert processes.ready_among(list(range(70))) == []


@pytest.mark.parametrize("with_out", [True, False])
def test_ctrl_c_keeps_the_finished_runs_and_the_same_command_resumes(
    unbroken, home, with_out, json_of
):
    command = [*RUNS, "--jobs", 1, *["--out", home / "lab"] * with_out]
    (home / "held").touch()
    with running(*command, "--json") as process:
        wait_until(lambda: has_runs(home / "lab"))
        os.killpg(process.pid, signal.SIGINT)
        printed, errors = process.communicate(timeout=120)
    (home / "held").unlink()
    kept = json.loads(printed)["runs"]
    assert (process.returncode, 0 < kept < 70, errors.count("\n")) == (130, True, 1)
    if with_out:
        assert rows_of(home / "lab")[0]["state_hash"] == unbroken[1][0]["state_hash"]
        other_tables = json_of(*command, "--set", "table.bets=5", status=1)
        other_bot = json_of(*command, "--bot", "twin", status=1)
        assert "other tables" in other_tables["error"]
        assert "another bot" in other_bot["error"]
    assert json_of(*command) == unbroken[0] | {"resumed": kept}


def test_a_folder_has_one_command_at_a_time_and_no_worker_outlives_it(tmp_path, json_of):
    command = ["sim", "--game", WAGER, "--runs", 10**6, "--jobs", 1, "--out", tmp_path]
    with running(*command) as process:
        wait_until(lambda: has_runs(tmp_path))
        assert "another command is using it" in refusal(*command)
        [worker] = workers_of(process)
        process.kill()
    with suppress(psutil.NoSuchProcess):
        wait_until(lambda: worker.status() == psutil.STATUS_ZOMBIE)
    assert json_of(*command[:4], 2, "--out", tmp_path)["resumed"] == 2


def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    with running("sim", "--game", WAGER, "--runs", 3, "--jobs", 1, stderr=theirs) as process:
        assert "of 3 runs" in process.communicate(timeout=120)[0]
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        assert b"0/3" in terminal.read(1 << 16)


def test_a_run_that_fails_is_reported_with_its_seed_and_the_others_go_on(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, ecs.runs as runs\n"
        "def new_run(rules, config, seed, real=runs.new_run, **terms):\n"
        "    if seed == 4: os._exit(9)\n"
        "    return real(rules, config, seed + 0 // (seed - 2), **terms)\n"
        "runs.new_run = new_run"
    )
    path = f"{tmp_path}{os.pathsep}{PROJECT}"
    done = tessera(*RUNS[:-1], 5, "--out", tmp_path, "--json", PYTHONPATH=path)
    assert (done.returncode, json.loads(done.stdout)["failed"]) == (1, 2)
    assert "seed 2 failed: ZeroDivisionError" in done.stderr
    assert "seed 4 failed: its process died with status 9" in done.stderr
    assert f"tessera --game {shlex.quote(str(WAGER))} --bot steady --seed 2\n" in done.stderr
    assert [row["outcome"] == "failed" for row in rows_of(tmp_path)] == [0, 1, 0, 1, 0]


@pytest.mark.parametrize(("jobs", "advice"), [(1, ""), (2, "; try one job")])
def test_a_worker_that_cannot_start_advises_one_job_only_to_a_user_of_more(
    jobs, advice, monkeypatch
):
    dying = [sys.executable, "-S", "-c", "raise SystemExit(3)"]
    monkeypatch.setattr("multiprocessing.spawn.get_command_line", lambda **pipes: dying)
    with processes.Processes(jobs) as crew, pytest.raises(LabError) as caught:
        list(crew.play(iter([(None, 1)]), threading.Event()))
    assert str(caught.value).endswith(f"status 3 before it could play{advice}")


def test_a_folder_against_itself_shows_no_change(folder, in_process, json_of):
    found = json_of("compare", folder, folder, *DICE, "--runs", 6)
    assert (found["differences"], found["before"]) == ([], found["after"])
    assert {(c["change"], c["verdict"]) for c in found["changes"].values()} == {(0, "no change")}


def test_doubling_enemy_health_shows_a_clear_fall(folder, tmp_path, in_process, capsys):
    change(folder, "modes", nodes=["battle"])
    change(folder, "defense_battle", hp_multiplier=2)
    doubled = shutil.copytree(folder, tmp_path / "doubled")
    with editing(doubled, "defense_enemy") as enemies:
        for row in enemies["rows"]:
            row["hp"] *= 2
    assert status_of("compare", folder, doubled, "--runs", 8) == 0
    printed = capsys.readouterr().out
    assert "fields changed:\n  defense_enemy.drone.hp: 40.0 -> 80.0\n" in printed
    assert "The win rate shows a clear fall" in printed


TUNE = ["tune", *DICE, "--runs", 8, "--vary", "dice_game.duo.rolls=5..80"]


def test_tune_writes_the_tables_with_the_value_that_it_confirmed(tmp_path, in_process, json_of):
    found = json_of(*TUNE, "--target", "throws=20")
    assert (found["status"], found["tables"]) == ("confirmed", "tuned")
    low, high = found["fresh"]["ci"]
    assert (low <= 20 <= high, found["fresh"]["seed"] > 8) == (True, True)
    changed = list(differences(Config.load(), Config.load(tmp_path / "tuned")))
    assert changed == [("dice_game.duo.rolls", 120, found["value"])]
    assert "# " in (tmp_path / "tuned/dice_game.toml").read_text(encoding="utf-8")
    again = [*TUNE, "--target", "throws=20", "--out", tmp_path / "tuned"]
    assert json_of(*again)["value"] == found["value"]
    change(tmp_path / "tuned", "hero", atk=7)
    assert "already holds" in json_of(*again, status=1)["error"]


def test_tune_says_when_the_target_is_out_of_reach_and_writes_no_tables(in_process, capsys):
    assert (status_of(*TUNE, "--target", "win_rate=95%"), list(Path().rglob("*.toml"))) == (1, [])
    assert "The target of 95.0% is out of reach" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("sim --set hero.atkk=3", 1, 'did you mean "atk"'),
        ("sim --mode dise", 2, 'did you mean "dice"'),
        ("sim --runs 0", 2, "--runs"),
        ("sim --runs 10000001", 2, "--runs"),
        ("sim --jobs 1025", 2, "--jobs"),
        (f"sim --seed {2**63 - 1} --runs 2", 2, "lower --seed"),
        ("sim --out README.md", 1, "is a file"),
        ("sim --jobs 2 --scheduler here", 2, "leave out --jobs"),
        ("compare config/tables config/tables --set-after hero.atk=0", 1, "raise it to 1"),
        ("tune --vary hero.atk=1..2.5 --target win_rate=0.5", 1, "whole number"),
        ("tune --vary hero.atk=1..5 --target ticks=6 --runs 1", 2, "so few runs"),
        ("tune --vary hero.atk=5 --target win_rate=0.5", 2, "two numbers"),
        ("tune --vary hero.atk=1..5 --target win_rate=60", 2, "write 0.6"),
        ("tune --vary hero.atk=1..5 --target winrate=0.6", 2, 'did you mean "win_rate"'),
        ("tune --vary modes.dice.display_name=1..5 --target ticks=6", 2, "is not a number"),
    ],
)
def test_a_mistake_is_refused_before_any_run(words, status, cause, monkeypatch, capsys):
    monkeypatch.chdir(PROJECT)
    assert status_of(*words.split(), "--json") == status
    printed, errors = capsys.readouterr()
    assert (json.loads(printed)["ok"], cause in errors) == (False, True)


@pytest.mark.parametrize("name", ["runs.csv", "runs.sqlite"])
def test_a_file_that_is_not_the_labs_is_left_alone(tmp_path, name, json_of):
    (tmp_path / name).write_text("my own notes " * 20)
    assert name in json_of(*RUNS, "--out", tmp_path, status=1)["error"]
    assert (tmp_path / name).read_text() == "my own notes " * 20
