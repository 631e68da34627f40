"""Runs a workload on every side in turn, once they have been seen to agree."""

import gc
from collections.abc import Callable
from statistics import median
from typing import Any, NamedTuple

from ecs.errors import SessionError
from headless.engine.bench.timing import ROUNDS, us_each
from headless.engine.bench.workloads.in_esper import InEsper
from headless.engine.bench.workloads.parts import Side, Values
from headless.engine.bench.workloads.plain import Plain
from headless.engine.bench.workloads.pooled import Joined, Pooled


class Workload(NamedTuple):
    untimed_ticks: int
    timed_ticks: int
    ticks_per_figure: int = 1
    has_join: bool = True
    """If not, the joined side would only repeat the pooled one."""


WORKLOADS = {
    "insert": Workload(0, 1),
    "iterate": Workload(2, 20),
    "iterate_changed": Workload(2, 5),
    "fragmented": Workload(2, 20, has_join=False),
    "add_remove": Workload(2, 2, ticks_per_figure=2, has_join=False),
}
"""By the name of the method that each `Side` has for it."""


def measure_workload(name: str, entities: int = 10_000) -> dict[str, Any]:
    columns = _sides(WORKLOADS[name])
    sides = {label: side for label, side in columns.items() if side}
    expected = _outcome(InEsper, name, entities)
    for label, side in sides.items():
        if side is not InEsper and _outcome(side, name, entities) != expected:
            raise SessionError(f"in {name}, esper and the {label} side end with other values")
    rounds = [
        {label: _microseconds(side, name, entities) for label, side in sides.items()}
        for _ in range(ROUNDS)
    ]
    times = {label: median(each[label] for each in rounds) for label in sides}
    ratios = {label: median(each["esper"] / each[label] for each in rounds) for label in sides}
    return {
        "name": f"ecs/{name}",
        "entities": entities,
        "sides_us": dict.fromkeys(columns) | times,
        "speedups": dict.fromkeys(columns) | ratios,
    }


def _sides(workload: Workload) -> dict[str, Callable[[], Side] | None]:
    tcod: Callable[[], Side] | None
    try:
        from headless.engine.bench.workloads.in_tcod import InTcod as tcod  # noqa: N813
    except ImportError:
        tcod = None
    joined = Joined if workload.has_join else None
    return {"tcod": tcod, "esper": InEsper, "plain": Plain, "pooled": Pooled, "joined": joined}


def _outcome(make_side: Callable[[], Side], name: str, entities: int) -> list[Values]:
    """The values after each of two ticks, since the second may undo the first."""
    side, seen = make_side(), []
    run = getattr(side, name)(entities)
    for _ in range(2):
        run(1)
        seen.append(side.values())
    return seen


def _microseconds(make_side: Callable[[], Side], name: str, entities: int) -> float:
    untimed, timed, ticks_per_figure, _ = WORKLOADS[name]
    gc.collect()
    return us_each(getattr(make_side(), name)(entities), timed, untimed) * ticks_per_figure
