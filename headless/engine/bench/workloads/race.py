"""Runs a workload on every side in turn, once they have been seen to agree."""

import gc
from collections.abc import Iterator
from importlib.util import find_spec
from statistics import median
from typing import Any, NamedTuple

from rich.console import Group

from ecs.errors import SessionError
from ecs.product import Product
from headless.engine.bench.benchmark import (
    Benchmark,
    Result,
    Round,
    Work,
    case_of,
    cell,
    plain_table,
)
from headless.engine.bench.timing import ROUNDS, us_each
from headless.engine.bench.workloads.objects import InEsper, InTcod, Plain, Values
from headless.engine.bench.workloads.pooled import Joined, Pooled

Side = InEsper | InTcod | Plain | Pooled


_ENTITIES = 10_000


class Workload(NamedTuple):
    untimed_ticks: int
    timed_ticks: int
    ticks_per_figure: int = 1
    has_join: bool = True
    """Whether to run the joined side. If false, it would only repeat the pooled one."""


WORKLOADS = {
    "insert": Workload(0, 1),
    "iterate": Workload(2, 20),
    "iterate_changed": Workload(2, 5),
    "fragmented": Workload(2, 20, has_join=False),
    "add_remove": Workload(2, 2, ticks_per_figure=2, has_join=False),
}
"""Each workload, by the name of the method that every side has for it."""


def measure_workload(product: Product, name: str, entities: int = _ENTITIES) -> Result:
    tcod = InTcod if find_spec("tcod") and find_spec("tcod.ecs") else None
    joined = Joined if WORKLOADS[name].has_join else None
    columns = {"tcod": tcod, "esper": InEsper, "plain": Plain, "pooled": Pooled, "joined": joined}
    sides: dict[str, Any] = {label: side for label, side in columns.items() if side}
    expected = _outcome(InEsper, name, entities)
    for label, side in sides.items():
        if side is not InEsper and _outcome(side, name, entities) != expected:
            raise SessionError(f"in {name}, esper and the {label} side end with other values")
    rounds = [{n: _microseconds(sides[n], name, entities) for n in sides} for _ in range(ROUNDS)]
    times = {label: median(each[label] for each in rounds) for label in sides}
    ratios = {label: median(each["esper"] / each[label] for each in rounds) for label in sides}
    blank = dict.fromkeys(columns)
    samples = {label: [each[label] for each in rounds] for label in sides}
    figures: Result = {"sides_us": times, "speedups": ratios, "sides_samples_us": samples}
    return {"entities": entities} | {key: blank | each for key, each in figures.items()}


def workload_rounds(product: Product, name: str, earlier: Work) -> Iterator[Round]:
    """The rounds for --against, which time only Tessera's own sides."""
    sides: dict[str, type[Side]] = {"plain": Plain, "pooled": Pooled}
    sides |= {"joined": Joined} if WORKLOADS[name].has_join else {}
    while True:
        us = {label: _microseconds(side, name, _ENTITIES) for label, side in sides.items()}
        yield Round(us, {"entities": _ENTITIES})


def show_workloads(results: list[Result]) -> Group:
    sides = [side for side, us in results[0]["sides_us"].items() if us is not None]
    headings = [side.replace("tcod", "tcod-ecs") for side in sides]
    times = plain_table(f"Workloads on {results[0]['entities']:,} entities, in us", "", *headings)
    speedups = plain_table("Times as fast as esper", "", *headings)
    for each in results:
        times.add_row(case_of(each), *(cell(f"{{{s}:time}}", each["sides_us"]) for s in sides))
        speedups.add_row(case_of(each), *(cell(f"{{{s}:,.2f}}x", each["speedups"]) for s in sides))
    times.caption = "The last three are Tessera's."
    if "tcod" not in sides:
        speedups.caption = "To compare with tcod-ecs too: pip install tcod-ecs"
    return Group(times, speedups)


ECS = Benchmark(
    measure_workload,
    show_workloads,
    lambda _: WORKLOADS,
    needs_kernels=False,
    rounds=workload_rounds,
)


def _outcome(make_side: type[Side], name: str, entities: int) -> list[Values]:
    """The values after each of two ticks, since the second may undo the first."""
    side, seen = make_side(), []
    run = getattr(side, name)(entities)
    for _ in range(2):
        run(1)
        seen.append(side.values())
    return seen


def _microseconds(make_side: type[Side], name: str, entities: int) -> float:
    untimed, timed, ticks_per_figure, _ = WORKLOADS[name]
    gc.collect()
    return us_each(getattr(make_side(), name)(entities), timed, untimed) * ticks_per_figure
