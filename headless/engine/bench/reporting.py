"""Measures the cases of `tessera bench`, and prints tables, a comparison or JSON."""

import json
import logging
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import TypeVar

from rich.console import Console

from config.engine.tools.flags import UsageError
from ecs.product import Product
from headless.engine.bench.benchmark import Result
from headless.engine.bench.command import Case, benchmark_asked
from headless.engine.bench.gate import (
    FEWEST_PROCESSES,
    USUAL_PROCESSES,
    Gate,
    Verdict,
    show_changes,
)
from headless.engine.bench.origin import origin_of
from headless.engine.bench.sampling import Sampled
from render.engine.launch import NoWindowError

T = TypeVar("T")
_log = logging.getLogger("tessera")


def report_tables(product: Product, cases: list[Case]) -> None:
    results = dict(_measured(cases, Case.result)).values()
    for kind, group in groupby(results, lambda each: each["name"].partition("/")[0]):
        Console().print(benchmark_asked(product, kind, None).show(list(group)))


def report_changes(product: Product, cases: list[Case], gate: Gate) -> bool:
    """Measure the cases that the gate has, print the changes, and return whether it is passed."""
    shared = _shared(cases, gate)
    sampled = dict(_measured(shared, lambda case: case.sampled(product, gate, FEWEST_PROCESSES)))
    comparison = _comparison(gate, cases, sampled)
    Console().print(show_changes(gate, comparison["changes"]))
    return bool(comparison["passed"])


def report_json(product: Product, cases: list[Case], gate: Gate | None) -> bool:
    """Print results that --against can read later, and return whether any gate is passed."""
    shared = _shared(cases, gate) if gate else []
    sampled: dict[str, Sampled] = {}

    def measure(case: Case) -> Result:
        if not case.rounds:
            return case.result()
        sampled[case.name] = case.sampled(
            product, gate if case in shared else None, USUAL_PROCESSES
        )
        return case.result() | {"sampled": sampled[case.name].model_dump()}

    report = {"results": [each for _, each in _measured(cases, measure)], **origin_of(product)}
    if gate:
        report["against"] = _comparison(gate, cases, sampled)
    print(json.dumps(report))
    return not gate or bool(report["against"]["passed"])


def _measured(cases: list[Case], measure: Callable[[Case], T]) -> Iterator[tuple[str, T]]:
    for case in cases:
        try:
            yield case.name, measure(case)
        except NoWindowError as error:
            if not case.is_optional:
                raise
            _log.warning(f"left out the draw benchmark: {error}")


def _shared(cases: list[Case], gate: Gate) -> list[Case]:
    if not any(case.rounds for case in cases):
        raise UsageError("this benchmark gives no time to compare; leave out --against")
    gate.check_overlap([case.name for case in cases])
    return [case for case in cases if case.name in gate.cases]


def _comparison(gate: Gate, cases: list[Case], sampled: dict[str, Sampled]) -> Result:
    gate.check_overlap(list(sampled))
    compared = {name: each for name, each in sampled.items() if name in gate.cases}
    changes = [each for name in compared for each in gate.changes(name, compared[name])]
    if left_out := [case.name for case in cases if case.name not in compared]:
        _log.warning(f"not compared with {gate.path}: {', '.join(left_out)}")
    return {
        "passed": all(each["verdict"] is not Verdict.SLOWER for each in changes),
        "tolerance_percent": gate.tolerance_percent,
        "changes": changes,
        "not_compared": left_out,
    }
