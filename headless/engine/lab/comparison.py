"""Compares two sides of an experiment seed by seed, and says which changes are not noise."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from headless.engine.lab.estimates import (
    Estimate,
    Sums,
    change_of_rate,
    clear_among,
    p_value_of_count,
)
from headless.engine.lab.record import Figure, RunRecord

_MOST_SEEDS = 20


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
    """The change in each figure, seed by seed. A seed counts only if neither of its runs failed."""

    def __init__(
        self, before: Iterable[RunRecord], after: Iterable[RunRecord], figures: Mapping[str, Figure]
    ) -> None:
        self.figures, self.pairs = figures, 0
        self.differing = 0
        """On how many seeds any figure differs."""
        self.seeds: dict[Unlike, list[int]] = {kind: [] for kind in Unlike}
        """The first few of those seeds, by how they differ."""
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
        """A sign test if all steps are of one size, as with wins, and otherwise Student's test."""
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
    """Pair the runs of two sides by seed. Both are in order of seed, and a seed may repeat."""
    new = next(after, None)
    for old in before:
        while new and new.seed < old.seed:
            new = next(after, None)
        if new and new.seed == old.seed:
            if not (old.failed or new.failed):
                yield old, new
            new = next(after, None)
