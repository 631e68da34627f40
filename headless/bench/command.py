"""`tessera bench`, for the measurements that need no window."""

from rich.console import Console

from config.loader import load_config
from ecs.schedule import kernels_of
from headless.bench.apart import measure_apart
from headless.bench.boards import SIZES, measure_boards
from headless.bench.check import CASES, measure_check
from headless.bench.lab import measure_growth, measure_scaling
from headless.bench.memory import measure_memory
from headless.bench.paths import measure_paths
from headless.bench.runs import measure_runs
from headless.bench.scenes import SCENES
from headless.bench.summary import Result, tabulate
from headless.bench.tick import measure_tick
from headless.terminal import compile_kernels, progress
from systems.games import RULES

_KINDS = {
    "tick": (measure_tick, list(SCENES)),
    "memory": (measure_memory, ["medium"]),
    "boards": (measure_boards, list(SIZES)),
    "paths": (measure_paths, ["256x256"]),
    "runs": (measure_runs, []),
    "check": (measure_check, CASES),
}


def measure(kind: str, scene: str | None) -> list[Result]:
    if kind != "check":  # here, so that the compiler's memory counts against no scene
        compile_kernels([each for game in RULES.games for each in kernels_of(game, optional=True)])
    if kind == "lab":
        scaling = measure_scaling()
        with progress("Measuring lab/memory"):
            return [scaling, measure_growth()]
    function, usual_scenes = _KINDS[kind]
    results = []
    for name in [scene] if scene else usual_scenes or load_config().modes:
        with progress(f"Measuring {kind}/{name}"):
            results.append(measure_apart(function, name))
    return results


def print_tables(results: list[Result]) -> None:
    for table in tabulate(results):
        Console().print(table)
