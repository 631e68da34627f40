"""`bench --against`: reads an earlier result, and tells a slowdown from noise."""

import math
from enum import StrEnum
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel, Field, ValidationError
from rich.markup import escape
from rich.table import Table

from config.engine.diagnostics import ConfigError
from config.engine.phrases import printable, shown
from config.engine.reading.toml import read_file
from config.engine.tools.flags import UsageError
from headless.engine.bench.benchmark import Result, Work, cell, plain_table
from headless.engine.bench.sampling import Sampled, Samples
from headless.engine.lab.estimates import Estimate, Sums

USUAL_PROCESSES, FEWEST_PROCESSES, MOST_PROCESSES = 6, 4, 12
"""How many processes sample a case: for --json, at least to pass, and at most before failing."""

_SAME_AMOUNT = 0.05
"""By what share an amount of work, such as a crowd, may differ and still count as the same."""
_LEAST_SLOPE, _LEAST_RANGE = 0.2, 0.1
"""`_drift` ignores a smaller slope, or one found from a smaller range of the log reference."""
_PARTS = 1e9
"""Values are scaled up by this and rounded, since `Sums` takes whole numbers."""
_WAY_OUT = "make one here with bench --json"


class _Case(BaseModel):
    name: str
    sampled: Sampled | None = None


class Earlier(BaseModel):
    """The part of `bench --json` that a comparison reads."""

    results: list[_Case] = Field(fail_fast=True)
    product: str
    versions: dict[str, Any]
    machine: dict[str, Any]


class Verdict(StrEnum):
    FASTER = "faster"
    WITHIN_TOLERANCE = "within tolerance"
    WITHIN_NOISE = "within noise"
    """The interval reaches both sides of the tolerance."""
    SLOWER = "slower"


class Gate(NamedTuple):
    """An earlier result, and how much slower than it a case may be and still pass."""

    path: Path
    cases: dict[str, Sampled]
    tolerance_percent: float

    @classmethod
    def read(cls, path: Path, origin: dict[str, Any], tolerance_percent: float) -> "Gate":
        """Read an earlier result. One of another game, machine or Python is refused."""
        try:
            earlier = Earlier.model_validate_json(read_file(path).text)
        except ConfigError as error:
            raise UsageError(f"cannot read {path}: {error.diagnostics[0].message}") from None
        except ValidationError as error:
            first = error.errors()[0]
            fault = f"{'.'.join(map(str, first['loc']))}: {first['msg']}".removeprefix(": ")
            raise UsageError(
                f"{path} is not a result of this version's bench --json ({fault}); {_WAY_OUT}"
            ) from None
        for what, then, now in (
            ("of another game", {"name": earlier.product}, {"name": origin["product"]}),
            ("from another machine", earlier.machine, origin["machine"]),
            # The reference work is in Python, so another Python is another measure.
            ("from another Python", earlier.versions, {"python": origin["versions"]["python"]}),
        ):
            if difference := _difference(then, now):
                raise UsageError(f"{path} is {what} ({difference}); {_WAY_OUT}")
        cases = {each.name: each.sampled for each in earlier.results if each.sampled}
        if any(
            len(each) < FEWEST_PROCESSES for case in cases.values() for each in case.parts.values()
        ):
            raise UsageError(f"{path} has too few samples to tell noise by; {_WAY_OUT}")
        return cls(path, cases, tolerance_percent)

    def check_overlap(self, names: list[str]) -> None:
        if not self.cases.keys() & names:
            held = ", ".join(map(shown, list(self.cases)[:10])) or "nothing"
            raise UsageError(
                f"there is nothing to compare: {self.path} times {held}, "
                f"and this run would time {', '.join(names) or 'nothing'}"
            )

    def changes(self, name: str, now: Sampled) -> list[Result]:
        """The change in time, with a verdict, for each part that the case times."""
        then = self.cases[name]
        parts = [{"parts": ", ".join(each.parts)} for each in (then, now)]
        if difference := _difference(then.work | parts[0], now.work | parts[1]):
            raise UsageError(
                f"{self.path} measured other work for {name} ({difference}); "
                f"give the same flags, or {_WAY_OUT}"
            )
        return [
            {"name": name, "part": part} | self._judge(then.parts[part], samples)
            for part, samples in now.parts.items()
        ]

    def passes(self, name: str, now: Sampled) -> bool:
        """Whether no more samples are needed to show that nothing is slower."""
        verdicts = {each["verdict"] for each in self.changes(name, now)}
        return verdicts <= {Verdict.FASTER, Verdict.WITHIN_TOLERANCE}

    def _judge(self, before: list[Samples], after: list[Samples]) -> Result:
        change = change_in_percent(before, after)
        if change.low > self.tolerance_percent:
            verdict = Verdict.SLOWER
        elif change.high > self.tolerance_percent:
            verdict = Verdict.WITHIN_NOISE
        elif change.high < -self.tolerance_percent:
            verdict = Verdict.FASTER
        else:
            verdict = Verdict.WITHIN_TOLERANCE
        figures = {"change_percent": change.value, "change_ci": change.interval}
        return figures | {"processes": [len(before), len(after)], "verdict": verdict}


def change_in_percent(before: list[Samples], after: list[Samples]) -> Estimate:
    """The change and its 95% interval. Each process counts once: its rounds are not independent."""
    slope, slope_error = _drift(before, after)
    then, now = (
        _mean([e.log_cost - slope * e.log_reference for e in side]) for side in (before, after)
    )
    gap = fmean(e.log_reference for e in after) - fmean(e.log_reference for e in before)
    change = now.value - then.value
    spread = math.hypot(then.high - then.value, now.high - now.value, slope_error * gap)
    return Estimate(*(100 * math.expm1(change + each) for each in (0, -spread, spread)))


def show_changes(gate: Gate, changes: list[Result]) -> Table:
    title = f"Against {printable(gate.path.name)}, with a tolerance of {gate.tolerance_percent:g}%"
    table = plain_table(title, "", "time of", "change", "95% interval", "verdict")
    cells = (
        "{name}",
        "{part}",
        "{change_percent:+.1f}%",
        "{change_ci[0]:+.1f} to {change_ci[1]:+.1f}",
    )
    for each in changes:
        table.add_row(*(escape(cell(template, each)) for template in (*cells, "{verdict}")))
    return table


def _drift(*sides: list[Samples]) -> tuple[float, float]:
    """How the cost still follows the machine's speed, as a slope and twice its standard error.

    A busy host slows some work much more than the reference, and some much less. That shows among
    the processes of each side. A slope that is slight, or could be chance, counts as none.
    """
    points = [np.array([(each.log_reference, each.log_cost) for each in side]) for side in sides]
    x, y = np.concatenate([each - each.mean(axis=0) for each in points]).T
    if np.ptp(x) < _LEAST_RANGE:
        return 0.0, 0.0
    slope = x @ y / (x @ x)
    error = 2 * math.sqrt(np.sum((y - slope * x) ** 2) / (len(x) - len(sides) - 1) / (x @ x))
    return (float(slope), error) if max(error, _LEAST_SLOPE) < abs(slope) <= 1 else (0.0, 0.0)


def _mean(values: list[float]) -> Estimate:
    sums = Sums()
    for each in values:
        sums.add(round(each * _PARTS))
    return Estimate(*(each / _PARTS for each in sums.mean()))


def _difference(then: Work, now: Work) -> str | None:
    """The first difference between two descriptions of work, in words, or None."""
    for key, new in now.items():
        old: Any = then.get(key)
        is_amount = isinstance(old, float) and isinstance(new, float)
        if not (math.isclose(old, new, rel_tol=_SAME_AMOUNT) if is_amount else old == new):
            return f"{key}: {shown(old)} there, {shown(new)} here"
    return None
