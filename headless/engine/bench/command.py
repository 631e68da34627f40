"""The kinds of `tessera bench` that a product has, and the cases that a command asks for."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import Any, NamedTuple

from config.engine.phrases import shown, way_out
from config.engine.tools.flags import UsageError
from ecs.product import Product
from ecs.running.schedule import kernels_of
from ecs.runs import kernels_needed, terms_of
from ecs.session import Session
from headless.engine.bench import tick
from headless.engine.bench.benchmark import Benchmark, Result, Rounds, measure_apart
from headless.engine.bench.gate import MOST_PROCESSES, Gate
from headless.engine.bench.memory import measure_memory, show_memory
from headless.engine.bench.play import measure_play, run_rounds
from headless.engine.bench.sampling import Sampled, sample
from headless.engine.bench.scenes import NEW_RUN, bot_for, census_of, scenes_of, usual_scenes
from headless.engine.terminal import compile_kernels, progress


class Case(NamedTuple):
    name: str
    """Its name, as KIND/CASE."""
    measure: Callable[[], Result]
    rounds: Rounds | None
    kernels: list[Any]
    is_optional: bool = False
    """Whether it is left out on a machine that cannot draw."""

    def result(self) -> Result:
        compile_kernels(self.kernels)
        with progress(f"Measuring {self.name}"):
            return {"name": self.name, **self.measure()}

    def sampled(self, product: Product, gate: Gate | None, fewest: int) -> Sampled:
        """Sample it in `fewest` new processes, and in more while it has not passed the gate."""
        assert self.rounds
        compile_kernels(self.kernels)
        case, work = self.name.partition("/")[2], gate.cases[self.name].work if gate else {}
        found: Sampled | None = None
        for count in range(1, MOST_PROCESSES + 1):
            with progress(f"Sampling {self.name} in process {count}"):
                one = measure_apart(partial(sample, self.rounds, work), product, case)
            found, work = found.joined(one) if found else one, one.work
            if (not gate or gate.passes(self.name, found)) and count >= fewest:
                break
        assert found
        return found


def benchmark_asked(product: Product, kind: str, scene: str | None) -> Benchmark:
    census, scenes = census_of(product), scenes_of(product)
    kinds: dict[str, Any] = {
        "tick": Benchmark(
            tick.measure_tick, partial(tick.show_ticks, census), rounds=tick.tick_rounds
        ),
        "recording": Benchmark(
            tick.measure_recording,
            partial(tick.show_recordings, census),
            rounds=tick.recording_rounds,
        ),
        "memory": Benchmark(measure_memory, partial(show_memory, census)),
        "ecs": "headless.engine.bench.workloads.race:ECS",
        "lab": "headless.engine.bench.lab:LAB",
        "clone": "headless.engine.bench.clone:CLONE",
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


def cases_of(product: Product, kind: str, scene: str | None) -> list[Case]:
    benchmark = benchmark_asked(product, kind, scene)
    games = product.rules.games if benchmark.needs_kernels else ()
    kernels = [each for game in games for each in kernels_of(game, optional=True)]
    usual = benchmark.cases(product) if benchmark.cases else usual_scenes(product, kind)
    run = partial(measure_apart, benchmark.measure) if benchmark.is_apart else benchmark.measure
    return [
        Case(f"{kind}/{case}", partial(run, product, case), benchmark.rounds, kernels)
        for case in ([scene] if scene else usual)
    ]


def case_of_run(
    product: Product, session: Session[Any], ticks: int | None, name: str | None = None
) -> Case:
    """A case that times the ticks of a save or a new run. By default it is named for its mode."""
    name, bot = f"tick/{name or terms_of(session).get('mode', NEW_RUN)}", bot_for(product, session)
    measure = partial(measure_play, session, bot, census_of(product)(), ticks)
    tables = product.rules.dump_tables(session.config)
    rounds = partial(run_rounds, session.snapshot(), tables, ticks)
    return Case(name, measure, rounds, kernels_needed(session))
