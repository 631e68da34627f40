"""What the lab adds to its runs: how two jobs scale, and whether memory grows with the runs."""

import json
import multiprocessing
import signal
import subprocess
import sys
import tempfile
from functools import partial
from statistics import median
from threading import Event
from time import perf_counter

from pebble import ProcessPool

from ecs.errors import SessionError
from ecs.product import Product
from headless.engine.bench.benchmark import Benchmark, Result, side_by_side
from headless.engine.lab.job import Job
from headless.engine.lab.ledger import Ledger
from headless.engine.lab.processes import Processes
from headless.engine.starting import bot_asked, terms_asked

_ROUNDS, _RUNS, _LOOPS = 5, 12, 6_000_000
_FEW, _MANY = 30, 300
_MEASURED_SIM = """
import json, resource, sys, run
try:
    run.main()
finally:
    from headless.engine.bench.timing import peak_megabytes
    workers = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(json.dumps([peak_megabytes(), workers / (1e6 if sys.platform == "darwin" else 976.5625)]))
"""


def measure_lab(product: Product, case: str) -> Result:
    return _scaling(product) if case == "scaling" else _growth(product)


_ROWS = {
    "two jobs against one": "{speedup:.2f}x",
    "a pure loop, likewise": "{loop_speedup:.2f}x",
    "  as a share of that": "{efficiency:.0%}",
    "runs": "{runs[0]:,} and {runs[1]:,}",
    "the command's peak MB": "{command_mb[0]:.0f} and {command_mb[1]:.0f}",
    "a worker's peak MB": "{worker_mb[0]:.0f} and {worker_mb[1]:.0f}",
    "  the larger growth": "{growth:.2f}x",
}
_show = partial(side_by_side, "The lab", _ROWS)
LAB = Benchmark(measure_lab, _show, lambda _: ("scaling", "memory"), is_apart=False)


def _scaling(product: Product) -> Result:
    """Time two jobs against one, and a plain loop likewise. All workers are warmed up first."""
    config, rounds = product.tables.load(), []
    job = Job.of(product, config, terms_asked(product, config), bot_asked(product, None)[0])
    spawn, heed_ctrl_c = multiprocessing.get_context("spawn"), [signal.SIGINT, signal.SIG_DFL]
    pool = ProcessPool(2, initializer=signal.signal, initargs=heed_ctrl_c, context=spawn)
    with Processes(1) as one, Processes(2) as two, pool:

        def runs(crew: Processes, count: int = _RUNS) -> float:
            start = perf_counter()
            with Ledger(None, {}) as ledger:
                for done in crew.play(((job, 1 + each) for each in range(count)), Event()):
                    ledger.add(*done)
            return perf_counter() - start

        def loops(*counts: int) -> float:
            start = perf_counter()
            list(pool.map(_loop, counts).result())
            return perf_counter() - start

        runs(one, 1)
        runs(two, 2)
        loops(_LOOPS, _LOOPS)
        for _ in range(_ROUNDS):
            rounds.append((runs(one) / runs(two), loops(_RUNS * _LOOPS) / loops(*[_LOOPS] * _RUNS)))
    speedup, loop_speedup = map(median, zip(*rounds, strict=True))
    return {"speedup": speedup, "loop_speedup": loop_speedup, "efficiency": speedup / loop_speedup}


def _growth(product: Product) -> Result:
    command, worker = zip(_peaks(product, _FEW), _peaks(product, _MANY), strict=True)
    growth = max(many / few for few, many in (command, worker))
    return {"runs": [_FEW, _MANY], "command_mb": command, "worker_mb": worker, "growth": growth}


def _peaks(product: Product, runs: int) -> list[float]:
    """The peak megabytes of a real `sim` with its report, and of the larger of its two workers."""
    if sys.platform == "win32":
        raise SessionError("bench lab cannot measure memory on Windows")
    with tempfile.TemporaryDirectory() as folder:
        flags = ["sim", "--runs", str(runs), "--jobs", "2", "--out", folder]
        words = [sys.executable, "-c", _MEASURED_SIM, *flags, "--game", product.found_at]
        done = subprocess.run(words, capture_output=True, text=True)
    if done.returncode:
        raise SessionError(f"the measured command failed: {done.stderr.strip()}")
    peaks: list[float] = json.loads(done.stdout.splitlines()[-1])
    return peaks


def _loop(count: int) -> None:
    total = 0
    for number in range(count):
        total += number & 3
