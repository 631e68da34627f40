"""What --vary and --target ask for."""

import math
from dataclasses import dataclass

from config.engine.diagnostics import value_at
from config.engine.phrases import shown, way_out
from config.engine.tools.flags import UsageError
from headless.engine.lab.record import WIN_RATE
from headless.engine.lab.side import Side
from headless.engine.lab.tuning import FEWEST_RUNS, Span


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
    """Both ends are checked as --set is, before any run is played."""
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
    try:
        number = float(text)
    except ValueError:
        raise UsageError(complaint) from None
    if not math.isfinite(number):
        raise UsageError(complaint)
    return number
