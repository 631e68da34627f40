"""Two sets of tables on the same seeds: the change in each figure, pair by pair."""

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

_MOST_FLIPPED = 20


class Verdict(StrEnum):
    NO_CHANGE = "no change"
    WITHIN_NOISE = "within noise"
    RISE = "clear rise"
    FALL = "clear fall"


class Change(NamedTuple):
    before: float
    after: float
    change: Estimate
    verdict: Verdict

    @property
    def is_clear(self) -> bool:
        return self.verdict in (Verdict.RISE, Verdict.FALL)

    def as_json(self) -> dict[str, Any]:
        return {
            "before": self.before,
            "after": self.after,
            "change": self.change.value,
            "change_ci": self.change.interval,
            "verdict": self.verdict.value,
        }


class Comparison:
    """A seed counts only if both sides played it to its end."""

    def __init__(
        self, before: Iterable[RunRecord], after: Iterable[RunRecord], figures: Mapping[str, Figure]
    ) -> None:
        self.figures, self.pairs = figures, 0
        self.flipped: list[RunRecord] = []
        """The first few that ended the other way, as they ended after."""
        paired = {name: _Pairs() for name in figures}
        for old, new in _paired(iter(before), iter(after)):
            self.pairs += 1
            if old.won != new.won and len(self.flipped) < _MOST_FLIPPED:
                self.flipped.append(new)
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


def _paired(
    before: Iterator[RunRecord], after: Iterator[RunRecord]
) -> Iterator[tuple[RunRecord, RunRecord]]:
    """Both are in order of seed."""
    new = next(after, None)
    for old in before:
        while new and new.seed < old.seed:
            new = next(after, None)
        if new and new.seed == old.seed and not (old.failed or new.failed):
            yield old, new
