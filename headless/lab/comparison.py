"""Two sets of tables on the same seeds: the change in each figure, pair by pair."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from headless.lab.estimates import Estimate, Sums, change_of_rate
from headless.lab.record import FIGURES, WIN_RATE, RunRecord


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

    def __init__(self, before: Iterable[RunRecord], after: Iterable[RunRecord]) -> None:
        self.pairs = 0
        self.flipped: list[RunRecord] = []
        """The first few that ended the other way, as they ended after."""
        sums = {name: (Sums(), Sums()) for name in FIGURES}
        for old, new in _paired(iter(before), iter(after)):
            self.pairs += 1
            if old.won != new.won and len(self.flipped) < _MOST_FLIPPED:
                self.flipped.append(new)
            for name, (olds, steps) in sums.items():
                olds.add(old.figure(name))
                steps.add(new.figure(name) - old.figure(name))
        self.changes = {
            name: _change(name, olds, steps)
            for name, (olds, steps) in sums.items()
            if olds.total or steps.total or (name == WIN_RATE and self.pairs)
        }


_MOST_FLIPPED = 20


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


def _change(name: str, olds: Sums, steps: Sums) -> Change:
    if name == WIN_RATE:  # each step is -1, 0 or 1
        gained, lost = (steps.squares + steps.total) // 2, (steps.squares - steps.total) // 2
        change = change_of_rate(gained, lost, steps.count)
    else:
        change = steps.mean()
    if not steps.squares:
        verdict = Verdict.NO_CHANGE
    elif change.admits(0):
        verdict = Verdict.WITHIN_NOISE
    else:
        verdict = Verdict.RISE if change.value > 0 else Verdict.FALL
    return Change(olds.total / olds.count, (olds.total + steps.total) / olds.count, change, verdict)
