"""What --vary and --target ask for, and the search for the value that gives it."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import pairwise

from config.engine.phrases import shown, way_out
from config.engine.schema.allowed import value_at
from config.engine.tools.flags import UsageError
from headless.engine.lab.estimates import Estimate
from headless.engine.lab.record import WIN_RATE
from headless.engine.lab.side import Side

Measure = Callable[[float, range], Estimate]
"""The figure that a value gives on some seeds."""

ROUNDS, FEWEST_RUNS = 2, 5
_SCAN = (0.5, 0.25, 0.75)
"""Where in the range to look if both ends miss on one side, since a figure may rise and fall."""
_HALVINGS = 10
_CLOSE = 0.25
"""A figure is close enough within this share of half its interval. Closer would fit the noise."""
_DIGITS = 4


class Status(StrEnum):
    CONFIRMED = auto()
    UNCONFIRMED = auto()
    """It met the target on the seeds of the search, but not on fresh ones."""
    OUT_OF_REACH = auto()


@dataclass(frozen=True, slots=True)
class Span:
    low: float
    high: float
    whole: bool

    def between(self, low: float, high: float, share: float = 0.5) -> float:
        """A value between two others, rounded to one that a designer could have written."""
        value = low + (high - low) * share
        if self.whole:
            return round(value)
        short = float(f"{value:.{_DIGITS}g}")
        return short if low < short < high else value


@dataclass(slots=True)
class Tuning:
    target: float
    seeds: range
    """The seeds that the search played."""
    tried: dict[float, Estimate] = field(default_factory=dict)
    status: Status = Status.OUT_OF_REACH
    fresh_seeds: range = range(0)
    fresh: Estimate | None = None

    @property
    def value(self) -> float:
        """The value whose figure came nearest to the target."""
        return min(self.tried, key=lambda value: abs(self.tried[value].value - self.target))

    @property
    def bracket(self) -> tuple[float, float] | None:
        """Two neighbours among those tried, with the target between their figures."""
        above = {value: each.value > self.target for value, each in self.tried.items()}
        return next(((a, b) for a, b in pairwise(sorted(above)) if above[a] != above[b]), None)

    @property
    def is_flat(self) -> bool:
        """Whether every value gave the very same figure."""
        return len(set(self.tried.values())) == 1

    @property
    def is_close(self) -> bool:
        best = self.tried[self.value]
        return abs(best.value - self.target) <= _CLOSE * (best.high - best.low) / 2


@dataclass(frozen=True, slots=True)
class Aim:
    field: str
    span: Span
    figure: str
    label: str
    target: float

    def setting(self, value: float) -> str:
        return f"{self.field}={spelt(value)}"

    def __str__(self) -> str:
        span = f"{self.setting(self.span.low)}..{spelt(self.span.high)}"
        return f"{span} for {self.figure}={self.target}"


def read_aim(runs: int, base: Side, vary: str, target: str) -> Aim:
    """Parse --vary and --target. Both ends of the range are checked as --set is, before any run."""
    if runs < FEWEST_RUNS:
        raise UsageError(f"so few runs could confirm anything; use --runs {FEWEST_RUNS} or more")
    figure, _, wanted = (part.strip() for part in target.partition("="))
    if figure not in (figures := base.job.figures):
        raise UsageError(f"there is no figure {shown(figure)}; {way_out(figure, figures)}")
    goal = _number(wanted.removesuffix("%"), f"--target needs a number, as in {WIN_RATE}=0.6")
    goal /= 100 if wanted.endswith("%") else 1
    if figure == WIN_RATE and not 0 <= goal <= 1:
        raise UsageError(f"a win rate is from 0 to 1, not {wanted}; write 0.6, or 60%")
    field, _, ends = (part.strip() for part in vary.partition("="))
    form = "--vary needs a field and two numbers, as in table.field=20..80"
    low, high = (_number(end, form) for end in ends.partition("..")[::2])
    if low >= high:
        raise UsageError(f"--vary needs the lower end first, and not {ends}")
    side = [base.varied(f"{field}={spelt(end)}") for end in (low, high)][-1]
    setting = side.variant.overrides[-1]
    value = value_at(side.config.to_data()[setting.table], setting.path)
    if type(value) not in (int, float):
        raise UsageError(f"{field} is not a number, so it cannot be tuned")
    return Aim(field, Span(low, high, isinstance(value, int)), figure, figures[figure].label, goal)


def spelt(value: float) -> str:
    return repr(value).removesuffix(".0")


def _number(text: str, complaint: str) -> float:
    with suppress(ValueError):
        if math.isfinite(number := float(text)):
            return number
    raise UsageError(complaint)


def tune(measure: Measure, span: Span, target: float, seeds: range) -> Tuning:
    """Search, then confirm on fresh seeds. If they disagree, search once more with those added."""
    count = len(seeds)
    for _ in range(ROUNDS):
        tuning = _search(measure, span, Tuning(target, seeds))
        if tuning.is_flat or not tuning.tried[tuning.value].admits(target):
            break
        tuning.fresh_seeds = range(seeds.stop, seeds.stop + count)
        tuning.fresh = measure(tuning.value, tuning.fresh_seeds)
        tuning.status = Status.CONFIRMED if tuning.fresh.admits(target) else Status.UNCONFIRMED
        if tuning.status is Status.CONFIRMED:
            break
        seeds = range(seeds.start, tuning.fresh_seeds.stop)
    return tuning


def _search(measure: Measure, span: Span, tuning: Tuning) -> Tuning:
    def attempt(value: float) -> None:
        if value not in tuning.tried:
            tuning.tried[value] = measure(value, tuning.seeds)

    attempt(span.low)
    attempt(span.high)
    for share in _SCAN:
        if tuning.is_flat or not (tuning.bracket or tuning.is_close):
            attempt(span.between(span.low, span.high, share))
    # Enough halvings for the two ends to meet, if they are whole numbers.
    for _ in range(max(_HALVINGS, int(span.high - span.low).bit_length())):
        if (bracket := tuning.bracket) and not tuning.is_close:
            attempt(span.between(*bracket))
    return tuning
