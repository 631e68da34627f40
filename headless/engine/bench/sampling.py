"""Rounds of a benchmark, each timed beside fixed work, so that the machine's speed cancels out."""

import math
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, Field, model_validator

from ecs.product import Product
from headless.engine.bench.benchmark import Rounds, Work
from headless.engine.bench.timing import Times, own_seconds, us_a_call

_LEAST_ROUNDS, _LEAST_SECONDS = 3, 0.5
"""The least that one process samples."""
_ROUND_TO_REFERENCE = 4
"""The reference takes about a quarter of a long round's time."""
_BODIES, _PLAIN_STEPS, _COMPILED_STEPS = 32, 20, 2000

_Times = Annotated[
    list[Annotated[float, Field(gt=1e-9, lt=1e15)]], Field(min_length=1, fail_fast=True)
]


class Samples(BaseModel):
    """The rounds of one process."""

    us: _Times
    reference_us: _Times

    @model_validator(mode="after")
    def _paired(self) -> Self:
        if len(self.us) != len(self.reference_us):
            raise ValueError("each round needs its reference")
        return self

    @property
    def log_cost(self) -> float:
        """The logarithm of the median round's time, in units of the reference."""
        pairs = zip(self.us, self.reference_us, strict=True)
        return math.log(median(us / unit for us, unit in pairs))

    @property
    def log_reference(self) -> float:
        return math.log(median(self.reference_us))


class Sampled(BaseModel):
    """All the samples of one case."""

    work: dict[str, str | int | float]
    parts: dict[str, Annotated[list[Samples], Field(fail_fast=True)]]
    """The samples of each process, by the name of the part that was timed."""

    def joined(self, other: "Sampled") -> "Sampled":
        parts = {part: own + other.parts[part] for part, own in self.parts.items()}
        return Sampled(work=self.work, parts=parts)


def sample(rounds: Rounds, earlier: Work, product: Product, case: str) -> Sampled:
    """Take one process's samples.

    Use a new process, since its memory layout biases all its times.
    """
    reference, times, units = _Reference(), list[Times](), list[float]()
    each_round = rounds(product, case, earlier)
    work = next(each_round).work  # the first loads the kernels
    before, start = reference.us(0), own_seconds()
    while len(times) < _LEAST_ROUNDS or own_seconds() < start + _LEAST_SECONDS:
        began = own_seconds()
        times.append(next(each_round).us)
        after = reference.us((own_seconds() - began) / _ROUND_TO_REFERENCE)
        units.append(math.sqrt(before * after))
        before = after
    parts = {
        part: [Samples(us=[each[part] for each in times], reference_us=units)] for part in times[0]
    }
    return Sampled(work=work, parts=parts)


class _Reference:
    """Fixed work that uses none of Tessera. Changing it voids every stored result.

    A busy host slows plain Python more than a tick, and a tight compiled loop less. So the same
    function is timed both ways, and the geometric mean is the measure.
    """

    def __init__(self) -> None:
        from numba import njit

        plain = partial(_bounce, [0.0] * 4 * _BODIES, _PLAIN_STEPS)
        compiled = partial(njit(cache=True)(_bounce), np.zeros(4 * _BODIES), _COMPILED_STEPS)
        self._ways: list[Callable[[], object]] = [plain, compiled]
        for way in self._ways:
            way()

    def us(self, least_seconds: float) -> float:
        end, times = own_seconds() + least_seconds, list[float]()
        while not times or own_seconds() < end:
            times.append(math.sqrt(math.prod(us_a_call(way, 1, lead_in=0) for way in self._ways)))
        return median(times)


def _bounce(bodies: Any, steps: int) -> int:
    """Bounce bodies in a box, and measure how near they are to the first four.

    Each body is four numbers: its x, its y, and its speed along each.
    """
    near = 0
    for at in range(0, len(bodies), 4):
        bodies[at], bodies[at + 1] = at * 1.75 % 16, at * 1.25 % 13
        bodies[at + 2], bodies[at + 3] = 0.05 + at * 0.00075, 0.11 - at * 0.0005
    for _ in range(steps):
        for at in range(0, len(bodies), 4):
            for axis in range(at, at + 2):
                bodies[axis] += bodies[axis + 2]
                if bodies[axis] < 0 or bodies[axis] > 16:
                    bodies[axis + 2] = -bodies[axis + 2]
            for other in range(0, 16, 4):
                dx, dy = bodies[at] - bodies[other], bodies[at + 1] - bodies[other + 1]
                if dx * dx + dy * dy < 9:
                    near += int(math.sqrt(dx * dx + dy * dy))
    return near
