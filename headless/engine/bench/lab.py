"""What the lab adds to its runs: how two jobs scale, and whether memory grows with the runs."""

import json
import multiprocessing
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from time import perf_counter
from typing import Any

from config.schemas import Config
from ecs.errors import SessionError
from headless.engine.finding import USUAL_GAME, find_product
from headless.engine.lab.job import Job
from headless.engine.lab.lab import Lab
from headless.engine.lab.ledger import Ledger
from headless.engine.lab.processes import Processes

_ROUNDS, _RUNS, _LOOPS = 5, 12, 6_000_000
_FEW, _MANY = 30, 300
_MEASURED_SIM = """
import json, resource, sys, run
try:
    run.main()
finally:
    from headless.engine.bench.memory import peak_megabytes
    workers = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(json.dumps([peak_megabytes(), workers / (1e6 if sys.platform == "darwin" else 976.5625)]))
"""


def measure_scaling() -> dict[str, Any]:
    """Workers are started and warm on both sides. The four timings of a round take turns."""
    job, rounds = Job.of(find_product(USUAL_GAME), Config.load(), {"mode": "defense"}, "expert"), []
    spawn = multiprocessing.get_context("spawn")
    with Processes(1) as one, Processes(2) as two, ProcessPoolExecutor(2, spawn) as pool:

        def runs(crew: Processes, count: int = _RUNS) -> None:
            with Ledger(None, {}) as ledger:
                Lab(crew, ledger).play([job], range(1, 1 + count), "Measuring lab/scaling")

        runs(one, 1)
        runs(two, 2)
        list(pool.map(_loop, [_LOOPS] * 2))
        for _ in range(_ROUNDS):
            ours = _seconds(lambda: runs(one)) / _seconds(lambda: runs(two))
            alone = _seconds(lambda: pool.submit(_loop, _RUNS * _LOOPS).result())
            rounds.append((ours, alone / _seconds(lambda: list(pool.map(_loop, [_LOOPS] * _RUNS)))))
    speedup, loop_speedup = map(median, zip(*rounds, strict=True))
    return {
        "name": "lab/scaling",
        "speedup": speedup,
        "loop_speedup": loop_speedup,
        "efficiency": speedup / loop_speedup,
    }


def measure_growth() -> dict[str, Any]:
    few, many = _peaks(_FEW), _peaks(_MANY)
    return {
        "name": "lab/memory",
        "runs": [_FEW, _MANY],
        "command_mb": [few[0], many[0]],
        "worker_mb": [few[1], many[1]],
        "growth": max(after / before for before, after in zip(few, many, strict=True)),
    }


def _peaks(runs: int) -> list[float]:
    """Of the real command with its report, and of the larger of its two workers."""
    if sys.platform == "win32":
        raise SessionError("bench lab cannot measure memory on Windows")
    with tempfile.TemporaryDirectory() as folder:
        flags = ["sim", "--runs", str(runs), "--jobs", "2", "--out", folder]
        done = subprocess.run(
            [sys.executable, "-c", _MEASURED_SIM, *flags], capture_output=True, text=True
        )
    if done.returncode:
        raise SessionError(f"the measured command failed: {done.stderr.strip()}")
    peaks: list[float] = json.loads(done.stdout.splitlines()[-1])
    return peaks


def _loop(count: int) -> None:
    total = 0
    for number in range(count):
        total += number & 3


def _seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start
