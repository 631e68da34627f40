"""Statistics: means and rates with their 95% intervals, and tests of whether a result is noise."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist
from typing import NamedTuple, TypeVar

K = TypeVar("K", bound=Hashable)

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
_AS_GOOD_AS_NORMAL = 2000
"""Above this many degrees of freedom, Student's distribution is taken to be the normal one."""
_NEGLIGIBLE = 1e-17
"""A term this small beside a sum no longer changes it."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def admits(self, value: float) -> bool:
        return self.low <= value <= self.high

    def within(self, lowest: float, highest: float) -> "Estimate":
        """The estimate cut to a possible range.

        An infinite upper end, from too few runs, stays so.
        """
        high = min(self.high, float(highest)) if math.isfinite(self.high) else self.high
        return Estimate(self.value, max(self.low, float(lowest)), high)

    @property
    def interval(self) -> list[float | None]:
        """The two ends for JSON, with None in place of an infinity."""
        return [each if math.isfinite(each) else None for each in (self.low, self.high)]


def rate(hits: int, count: int) -> Estimate:
    """Wilson's interval, which holds up at 0% and 100%."""
    middle = (hits + _Z * _Z / 2) / (count + _Z * _Z)
    spread = _Z * math.sqrt(hits * (count - hits) / count + _Z * _Z / 4) / (count + _Z * _Z)
    low, high = middle - spread if hits else 0.0, middle + spread if hits < count else 1.0
    return Estimate(hits / count, low, high)


def difference_of_rates(hits: int, count: int, other_hits: int, other_count: int) -> Estimate:
    """Agresti and Caffo's interval for unpaired samples: a hit and a miss are added to each."""
    one, other = (hits + 1) / (count + 2), (other_hits + 1) / (other_count + 2)
    spread = _Z * math.sqrt(one * (1 - one) / (count + 2) + other * (1 - other) / (other_count + 2))
    return Estimate(
        hits / count - other_hits / other_count, one - other - spread, one - other + spread
    )


def change_of_rate(gained: int, lost: int, pairs: int) -> Estimate:
    """Agresti and Min's interval for paired outcomes: half a pair is added to each of the four."""
    up, down, count = gained + 0.5, lost + 0.5, pairs + 2
    middle = (up - down) / count
    spread = _Z * math.sqrt(up + down - (up - down) ** 2 / count) / count
    return Estimate((gained - lost) / pairs, max(middle - spread, -1.0), min(middle + spread, 1.0))


@dataclass(slots=True)
class Sums:
    """The running sums of some whole numbers, which are therefore exact."""

    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def mean(self) -> Estimate:
        """The mean with Student's interval, which is infinite if there is only one value."""
        mean = self.total / self.count
        if self.count == 1:
            return Estimate(mean, -math.inf, math.inf)
        spread = _student(self.count - 1) * self._standard_error()
        return Estimate(mean, mean - spread, mean + spread)

    def p_value(self) -> float:
        """Student's test of whether the mean is 0. The values must not all be the same."""
        t, freedom = abs(self.total / self.count) / self._standard_error(), self.count - 1
        if freedom > _AS_GOOD_AS_NORMAL:
            return 2 * NormalDist().cdf(-t)
        return max(1 - _share_within(math.atan(t / math.sqrt(freedom)), freedom), 0.0)

    def _standard_error(self) -> float:
        count = self.count
        return math.sqrt((count * self.squares - self.total**2) / (count * count * (count - 1)))


def clear_among(p_values: Mapping[K, float]) -> set[K]:
    """The findings that are not noise, by Holm's method.

    The chance of any false one is at most 5%.
    """
    ranked = sorted(p_values, key=p_values.__getitem__)
    for rank, key in enumerate(ranked):
        if p_values[key] * (len(ranked) - rank) > 1 - CONFIDENCE:
            return set(ranked[:rank])
    return set(ranked)


def p_value_of_count(hits: int, tries: int, chance: float) -> float:
    """The exact binomial test: twice the chance of a count this far from the usual, on its side."""
    if not 0 < chance < 1:
        return float(hits == round(tries * chance))
    if hits > tries * chance:
        hits, chance = tries - hits, 1 - chance
    ways = math.lgamma(tries + 1) - math.lgamma(hits + 1) - math.lgamma(tries - hits + 1)
    term = math.exp(ways + hits * math.log(chance) + (tries - hits) * math.log1p(-chance))
    tail = 0.0
    while term > tail * _NEGLIGIBLE:
        tail += term
        term *= hits * (1 - chance) / ((tries - hits + 1) * chance)
        hits -= 1
    return min(2 * tail, 1.0)


@cache
def _student(freedom: int) -> float:
    if freedom > _AS_GOOD_AS_NORMAL:
        return _Z
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _share_within(angle, freedom) < CONFIDENCE else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _share_within(angle: float, freedom: int) -> float:
    """The share of Student's distribution between -t and t, where t = sqrt(freedom) *
    tan(angle)."""
    return _area(freedom - 1, angle) / _area(freedom - 1, math.pi / 2)


def _area(power: int, angle: float) -> float:
    """The integral of a power of the cosine from 0 to `angle`, by the reduction formula."""
    sine, cosine = math.sin(angle), math.cos(angle)
    area = sine if power % 2 else angle
    for n in range(2 + power % 2, power + 1, 2):
        area = (cosine ** (n - 1) * sine + (n - 1) * area) / n
    return area
