"""On a real scheduler with worker processes, started as the manual says."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Event

import pytest

from headless.api import simulate
from headless.engine.finding import find_product
from headless.engine.lab import cluster
from headless.engine.lab.record import RunRecord
from headless.engine.lab.version import version_of
from tests.headless.engine.lab.experiments import (
    DICE,
    RUNS,
    has_runs,
    installed,
    refusal,
    running,
    wager,
    wait_until,
)
from tests.processes import PROJECT, environment

DASK = [str(Path(sys.executable).with_name("dask"))]
QUIET = {"program": DASK, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def scheduler(tmp_path):
    flags = [*LOCAL, "--port", 0, "--scheduler-file", tmp_path / "scheduler.json"]
    unforgiving = environment(DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES=0)
    with running("scheduler", *flags, **QUIET, env=unforgiving) as process:
        yield process


@pytest.fixture
def address(scheduler, tmp_path):
    notice = tmp_path / "scheduler.json"
    wait_until(lambda: notice.exists() and notice.read_text().endswith("}"))
    return json.loads(notice.read_text())["address"]


@contextmanager
def workers(address, folder, count, **changes):
    from distributed import Client

    flags = [*LOCAL, "--no-nanny", "--nthreads", 2, "--local-directory", folder]
    options = QUIET | {"cwd": folder, "env": environment(**changes)}
    with ExitStack() as stack:
        started = [
            stack.enter_context(running("worker", address, *flags, **options)) for _ in range(count)
        ]
        with Client(address) as client:
            client.wait_for_workers(count, timeout=120)
        yield started


def test_a_cluster_gives_the_same_results_also_when_a_worker_is_killed(
    address, tmp_path, home, in_process, json_of
):
    here, ours = json_of(*RUNS), ["sim", *DICE, "--runs", 4, "--set", "dice_game.duo.rolls=150"]
    with workers(address, tmp_path, 2) as (victim, _):
        assert json_of(*ours, "--scheduler", address) == json_of(*ours)
        Path("bots").mkdir()
        Path("bots/choice.py").write_text("def advised(view): return view.advice()")
        Path("bots/bot.py").write_text("from choice import advised")
        own = json_of(*RUNS, "--bot", "bots/bot.py:advised", "--scheduler", address)
        assert own["results_hash"] == here["results_hash"]
        (home / "held").touch()
        with running(*RUNS, "--scheduler", address, "--json") as process:
            wait_until(lambda: has_runs(home / "lab"))
            victim.kill()
            assert process.poll() is None
            (home / "held").unlink()
            printed, errors = process.communicate(timeout=120)
    assert (json.loads(printed), errors) == (here, "")


def test_only_the_seed_that_kills_workers_is_blamed(address, tmp_path, monkeypatch):
    def play_run(job, seed):
        time.sleep(0.1 if seed == 2 else 0.4)  # so that others are running and queued beside it
        return os._exit(9) if seed == 2 else RunRecord(seed, "won")

    monkeypatch.setattr(cluster, "play_run", play_run)
    with workers(address, tmp_path, 3), cluster.Cluster(address) as crew:
        records = [each for _, each in crew.play(((None, n) for n in range(12)), Event())]
    assert sorted(each.seed for each in records) == list(range(12))
    assert [each.seed for each in records if each.failed] == [2]


def test_it_stops_when_the_last_worker_dies_holding_a_result(address, tmp_path, monkeypatch):
    class Fatal:
        def __reduce__(self):  # called as the worker hands it over
            os._exit(9)

    monkeypatch.setattr(cluster, "play_run", lambda job, seed: Fatal())
    monkeypatch.setattr(cluster, "_UNMANNED_SECONDS", 0.2)
    monkeypatch.setattr(cluster, "_MUSTER_SECONDS", 0.2)
    with (
        workers(address, tmp_path, 1),
        cluster.Cluster(address) as crew,
        pytest.raises(cluster.ClusterError, match="has had no worker"),
    ):
        list(crew.play(iter([(None, 1)]), Event()))


def test_a_worker_on_another_version_is_refused(address, tmp_path, json_of):
    other = tmp_path / "other"
    for package in ("components", "config", "ecs", "headless", "systems"):
        shutil.copytree(PROJECT / package, other / package)
    with (other / "systems/dice/mini_games/heist.py").open("a") as rules:
        rules.write("# another rule\n")
    with workers(address, tmp_path, 1, PYTHONPATH=other):
        assert (
            "install the same Tessera" in json_of(*RUNS, "--scheduler", address, status=1)["error"]
        )


def test_a_worker_needs_the_same_game_in_its_folder_or_installed(address, tmp_path, json_of):
    def sim(game, status=0):
        return json_of("--game", game, "sim", "--runs", 4, "--scheduler", address, status=status)

    shared, moved = wager(tmp_path), wager(tmp_path)
    missing = wager(tmp_path, 'name="wager", rules', 'name="missing", rules')
    here = simulate(runs=4, game=shared)["results_hash"]
    with workers(address, tmp_path, 1, PYTHONPATH=installed(moved, tmp_path / "site")):
        assert sim(shared)["results_hash"] == here
        for game in (moved, missing):  # this process has them, and now their folders hold none
            version_of(find_product(str(game)))
            (game / "__init__.py").unlink()
        assert sim(moved)["results_hash"] == here
        assert "a worker cannot load the game missing" in sim(missing, status=1)["error"]
        (shared / "luck.py").write_text("LUCK = 2")
        errors = refusal("--game", shared, "sim", "--scheduler", address)
    assert "a worker has wager at version" in errors


def test_an_address_with_no_scheduler_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(cluster.LabError, match=f"no Dask scheduler answers at {address}"):
            cluster.Cluster(address)


def test_a_scheduler_that_dies_is_named_and_the_runs_are_kept(scheduler, address, tmp_path, home):
    command = [*RUNS[:-1], 10**6, "--scheduler", address]
    with workers(address, tmp_path, 1), running(*command) as process:
        wait_until(lambda: has_runs(home / "lab"))
        scheduler.kill()
        _, errors = process.communicate(timeout=120)
    assert (process.returncode, errors.count("\n")) == (1, 1), errors
    assert "lost the scheduler" in errors
    assert "runs are kept" in errors
