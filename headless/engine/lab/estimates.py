"""Figures with their 95% intervals, their changes between two sets of tables, and what is noise."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from statistics import NormalDist
from typing import Any, NamedTuple, TypeVar

from headless.engine.lab.record import Figure, RunRecord

K = TypeVar("K", bound=Hashable)

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
_AS_GOOD_AS_NORMAL = 2000
"""Degrees of freedom."""
_NEGLIGIBLE = 1e-17
"""A term this small beside a sum no longer changes it."""
_MOST_SEEDS = 20


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def admits(self, value: float) -> bool:
        return self.low <= value <= self.high

    def within(self, lowest: float, highest: float) -> "Estimate":
        """Cut to what is possible. An end that too few runs cannot give stays open."""
        high = min(self.high, float(highest)) if math.isfinite(self.high) else self.high
        return Estimate(self.value, max(self.low, float(lowest)), high)

    @property
    def interval(self) -> list[float | None]:
        """For JSON, which has no infinity."""
        return [each if math.isfinite(each) else None for each in (self.low, self.high)]


def rate(hits: int, count: int) -> Estimate:
    """Wilson's interval, which holds up at 0% and 100%."""
    middle = (hits + _Z * _Z / 2) / (count + _Z * _Z)
    spread = _Z * math.sqrt(hits * (count - hits) / count + _Z * _Z / 4) / (count + _Z * _Z)
    low, high = middle - spread if hits else 0.0, middle + spread if hits < count else 1.0
    return Estimate(hits / count, low, high)


def change_of_rate(gained: int, lost: int, pairs: int) -> Estimate:
    """Agresti and Min's interval for paired outcomes: half a pair is added to each of the four."""
    up, down, count = gained + 0.5, lost + 0.5, pairs + 2
    middle = (up - down) / count
    spread = _Z * math.sqrt(up + down - (up - down) ** 2 / count) / count
    return Estimate((gained - lost) / pairs, max(middle - spread, -1.0), min(middle + spread, 1.0))


@dataclass(slots=True)
class Sums:
    """Of whole numbers, so they are exact."""

    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def mean(self) -> Estimate:
        """Student's interval. One value gives none."""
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
    """By Holm's method. The chance that noise puts any finding at all in the set is at most 5%."""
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
    """Of Student's distribution. With t = sqrt(freedom) * tan(angle), it is a power of a cosine."""
    return _area(freedom - 1, angle) / _area(freedom - 1, math.pi / 2)


def _area(power: int, angle: float) -> float:
    """Under a power of the cosine, from 0, by the reduction formula."""
    sine, cosine = math.sin(angle), math.cos(angle)
    area = sine if power % 2 else angle
    for n in range(2 + power % 2, power + 1, 2):
        area = (cosine ** (n - 1) * sine + (n - 1) * area) / n
    return area


class Verdict(StrEnum):
    NO_CHANGE = "no change"
    WITHIN_NOISE = "within noise"
    RISE = "clear rise"
    FALL = "clear fall"


class Unlike(StrEnum):
    """How the two runs of one seed differ."""

    WON_ONLY_BEFORE = "won_only_before"
    WON_ONLY_AFTER = "won_only_after"
    SAME_OUTCOME = "same_outcome"


class Change(NamedTuple):
    before: float
    after: float
    change: Estimate
    verdict: Verdict

    @property
    def is_clear(self) -> bool:
        return self.verdict in (Verdict.RISE, Verdict.FALL)

    def as_json(self) -> dict[str, Any]:
        change = {"change": self.change.value, "change_ci": self.change.interval}
        return {"before": self.before, "after": self.after, **change, "verdict": self.verdict.value}


class Comparison:
    """The change in each figure, seed by seed. One counts only if both sides played it out."""

    def __init__(
        self, before: Iterable[RunRecord], after: Iterable[RunRecord], figures: Mapping[str, Figure]
    ) -> None:
        self.figures, self.pairs = figures, 0
        self.differing = 0
        """On how many seeds any figure differs."""
        self.seeds: dict[Unlike, list[int]] = {kind: [] for kind in Unlike}
        """The first few of those, by how they differ."""
        paired = {name: _Pairs() for name in figures}
        for old, new in _paired(before, iter(after)):
            self.pairs += 1
            if old.figures != new.figures:
                self.differing += 1
                if len(seeds := self.seeds[_unlike(old, new)]) < _MOST_SEEDS:
                    seeds.append(new.seed)
            for name, pairs in paired.items():
                pairs.add(old.figure(name), new.figure(name))
        clear = clear_among({name: each.p_value() for name, each in paired.items() if each.moved})
        self.changes = {
            name: each.change(figures[name].most - figures[name].least, name in clear)
            for name, each in paired.items()
            if each.total_before or each.moved or (figures[name].is_always_shown and self.pairs)
        }


@dataclass(slots=True)
class _Pairs:
    """One figure, before and after. A step is its change on one seed."""

    total_before: int = 0
    steps: Sums = field(default_factory=Sums)
    rises: int = 0
    falls: int = 0
    distance: int = 0
    """The sum of the steps' sizes."""

    @property
    def moved(self) -> int:
        return self.rises + self.falls

    def add(self, old: int, new: int) -> None:
        self.total_before += old
        self.steps.add(new - old)
        self.rises += new > old
        self.falls += new < old
        self.distance += abs(new - old)

    def p_value(self) -> float:
        """If all steps are of one size, as with wins, noise tosses a coin for each of them."""
        if self.steps.squares * self.moved == self.distance**2:
            return p_value_of_count(self.rises, self.moved, 0.5)
        return self.steps.p_value()

    def change(self, widest: float, is_clear: bool) -> Change:
        """`widest` is the gap between the least and the most that the figure can be."""
        count, before = self.steps.count, self.total_before
        change = change_of_rate(self.rises, self.falls, count) if widest == 1 else self.steps.mean()
        if math.isfinite(change.low):
            change = change.within(-widest, widest)
        if not self.moved:
            verdict = Verdict.NO_CHANGE
        elif not is_clear or change.admits(0):
            verdict = Verdict.WITHIN_NOISE
        else:
            verdict = Verdict.RISE if change.value > 0 else Verdict.FALL
        return Change(before / count, (before + self.steps.total) / count, change, verdict)


def _unlike(old: RunRecord, new: RunRecord) -> Unlike:
    if old.won == new.won:
        return Unlike.SAME_OUTCOME
    return Unlike.WON_ONLY_BEFORE if old.won else Unlike.WON_ONLY_AFTER


def _paired(
    before: Iterable[RunRecord], after: Iterator[RunRecord]
) -> Iterator[tuple[RunRecord, RunRecord]]:
    """Both are in order of seed. Several players may have had the same one."""
    new = next(after, None)
    for old in before:
        while new and new.seed < old.seed:
            new = next(after, None)
        if new and new.seed == old.seed:
            if not (old.failed or new.failed):
                yield old, new
            new = next(after, None)
