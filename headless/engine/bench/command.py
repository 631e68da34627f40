"""`tessera bench`, for the measurements that need no window."""

from pathlib import Path

from rich.console import Console

from config.engine.tools.flags import TableFlags
from config.engine.tools.printing import print_warning
from config.schemas import Config
from ecs.product import Product
from ecs.running.schedule import kernels_of
from headless.defense.bench.paths import measure_paths
from headless.defense.bench.scale import measure_scale
from headless.defense.bench.scenes import SCENES
from headless.engine.bench.apart import Measure, measure_apart
from headless.engine.bench.lab import measure_growth, measure_scaling
from headless.engine.bench.memory import measure_memory
from headless.engine.bench.play import measure_play
from headless.engine.bench.recording import measure_recording
from headless.engine.bench.summary import Result, tabulate
from headless.engine.bench.tick import measure_tick
from headless.engine.bench.workloads.race import WORKLOADS, measure_workload
from headless.engine.starting import begin, resume, terms_asked
from headless.engine.terminal import compile_kernels, progress
from headless.run.bench.check import CASES, measure_check
from headless.run.bench.runs import measure_runs
from headless.sweep.bench import SIZES, measure_boards
from systems.product import PRODUCT

_USUAL_SEED = 1

_KINDS: dict[str, tuple[Measure, list[str]]] = {
    "tick": (measure_tick, [name for name, scene in SCENES.items() if scene.has_baseline]),
    "ecs": (measure_workload, list(WORKLOADS)),
    "recording": (measure_recording, ["large"]),
    "memory": (measure_memory, ["medium"]),
    "boards": (measure_boards, list(SIZES)),
    "paths": (measure_paths, ["256x256"]),
    "runs": (measure_runs, []),
    "check": (measure_check, CASES),
}


def measure(kind: str, scene: str | None) -> list[Result]:
    if kind not in ("check", "ecs"):  # here, so that the compiler's memory counts against no scene
        compile_kernels(
            [each for game in PRODUCT.rules.games for each in kernels_of(game, optional=True)]
        )
    if kind == "lab":
        scaling = measure_scaling()
        with progress("Measuring lab/memory"):
            return [scaling, measure_growth()]
    if kind == "scale":
        with progress("Measuring scale/million"):
            return [measure_scale()]
    function, usual_scenes = _KINDS[kind]
    results = []
    for name in [scene] if scene else usual_scenes or Config.load().modes:
        with progress(f"Measuring {kind}/{name}"):
            results.append(measure_apart(function, name))
    return results


def measure_run(
    game: Product,
    tables: TableFlags,
    load: Path | None,
    mode: str | None,
    seed: int | None,
    ticks: int | None,
) -> Result:
    """The tick of a save, or of a new run, which the flags choose as they do for play."""
    if load:
        config = tables.load(game, print_warning).config if tables.given else None
        session = resume(game, load, config, seed, mode=mode)
    else:
        database = tables.load(game, print_warning)
        terms = terms_asked(game, database.config, mode=mode)
        session = begin(game, database, _USUAL_SEED if seed is None else seed, terms)
    return measure_play(session, ticks)


def print_tables(results: list[Result]) -> None:
    for table in tabulate(results):
        Console().print(table)
