"""Small games and tables for the lab's tests, and ways to run and interrupt an experiment."""

import csv
import itertools
import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from config.schemas import Config
from headless.engine.finding import USUAL_GAME, find_product
from headless.engine.lab.job import Job
from tests.processes import PROJECT, TESSERA, environment, tessera
from tests.systems.run.brief_battles import CONFIG

DICE = ["--mode", "dice", "--bot", "casual"]
WAGER = Path(__file__).with_name("wager")
RUNS = ["sim", "--game", WAGER, "--runs", 70]
"""While the file `held` is in TESSERA_HOME, it cannot get past its 44th run."""
_COPIES = itertools.count()


def brief(change=lambda data: None):
    """Defense in a few hundred ticks."""
    data = CONFIG.to_data()
    data["modes"]["rows"][0]["nodes"] = ["battle", "event", "shop", "boss"]
    change(data)
    return Config.from_data(data)


def job_of(config, mode, bot="expert"):
    return Job.of(find_product(USUAL_GAME), config, {"mode": mode}, bot)


FIGURES = job_of(CONFIG, "expedition").figures


def wager(folder, old="", new=""):
    """A copy of the game, under a name that this process has not imported, with one edit."""
    game = shutil.copytree(WAGER, folder / f"wager{next(_COPIES)}")
    source = game / "__init__.py"
    source.write_text(source.read_text().replace(old, new))
    return game


def installed(game, site):
    """Lays a game out as pip would. Gives the PYTHONPATH that has it."""
    shutil.copytree(game, site / game.name)
    (notes := site / "wager-1.dist-info").mkdir()
    (notes / "METADATA").write_text("Name: wager\nVersion: 1\n")
    (notes / "entry_points.txt").write_text(f"[tessera.games]\nwager = {game.name}:PRODUCT\n")
    return f"{site}{os.pathsep}{PROJECT}"


def rows_of(folder):
    with (folder / "runs.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def refusal(*arguments, status=1, **options):
    done = tessera(*arguments, "--json", **options)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
    assert json.loads(done.stdout)["ok"] is False
    return done.stderr


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_runs(folder):
    """The log grows by a few pages with each."""
    return any(log.stat().st_size > 150_000 for log in folder.glob("*.sqlite-wal"))


@contextmanager
def running(*arguments, program=TESSERA, **options):
    """In a process group of its own, as a terminal's job is."""
    with subprocess.Popen(
        [*program, *map(str, arguments)],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": environment()} | options,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()
