"""The kinds of `tessera bench` that a product has, and the measuring of each."""

from functools import partial
from pkgutil import resolve_name
from typing import Any

from config.engine.phrases import shown, way_out
from config.engine.tools.flags import UsageError
from ecs.product import Product
from ecs.running.schedule import kernels_of
from ecs.runs import kernels_needed, terms_of
from ecs.session import Session
from headless.engine.bench.benchmark import Benchmark, Result, measure_apart
from headless.engine.bench.memory import measure_memory, show_memory
from headless.engine.bench.play import measure_play
from headless.engine.bench.scenes import NEW_RUN, bot_for, census_of, scenes_of, usual_scenes
from headless.engine.bench.tick import measure_recording, measure_tick, show_recordings, show_ticks
from headless.engine.terminal import compile_kernels, progress


def benchmark_asked(product: Product, kind: str, scene: str | None) -> Benchmark:
    census, scenes = census_of(product), scenes_of(product)
    kinds: dict[str, Any] = {
        "tick": Benchmark(measure_tick, partial(show_ticks, census)),
        "recording": Benchmark(measure_recording, partial(show_recordings, census)),
        "memory": Benchmark(measure_memory, partial(show_memory, census)),
        "ecs": "headless.engine.bench.workloads.race:ECS",
        "lab": "headless.engine.bench.lab:LAB",
        **(product.benchmarks or {}),
    }
    if kind not in kinds:
        raise UsageError(f"there is no benchmark {shown(kind)}; {way_out(kind, kinds)}")
    found: Benchmark = resolve_name(kinds[kind]) if isinstance(kinds[kind], str) else kinds[kind]
    if scene is not None and (found.cases or not product.scenes):
        owner = f"bench {kind}" if found.cases else product.name
        raise UsageError(f"{owner} has no scenes; leave out --scene")
    if scene is not None and scene not in scenes:
        raise UsageError(f"there is no scene {shown(scene)}; {way_out(scene, scenes)}")
    return found


def measure(product: Product, kind: str, scene: str | None) -> list[Result]:
    benchmark, games = benchmark_asked(product, kind, scene), product.rules.games
    if benchmark.needs_kernels:
        compile_kernels([each for game in games for each in kernels_of(game, optional=True)])
    usual = benchmark.cases(product) if benchmark.cases else usual_scenes(product, kind)
    run = partial(measure_apart, benchmark.measure) if benchmark.is_apart else benchmark.measure
    results = []
    for case in [scene] if scene else usual:
        with progress(f"Measuring {kind}/{case}"):
            results.append({"name": f"{kind}/{case}", **run(product, case)})
    return results


def measure_run(product: Product, session: Session[Any], ticks: int | None) -> Result:
    """The tick of a save, or of a new run."""
    name, bot = f"tick/{terms_of(session).get('mode', NEW_RUN)}", bot_for(product, session)
    compile_kernels(kernels_needed(session))
    with progress("Measuring real play"):
        return {"name": name, **measure_play(session, bot, census_of(product)(), ticks)}
