"""What many runs add up to. Its memory does not grow with the number of runs."""

import bisect
import hashlib
import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from headless.engine.lab.estimates import Estimate, Sums, p_value_of_count, rate
from headless.engine.lab.record import WIN_RATE, Breakdown, Figure, RunRecord, add_amounts

MOST_LISTED = 1000
"""The most runs, and the most failures, that are listed one by one. The CSV has them all."""
_RUNS_THAT_SPAN_THE_MEAN = 6
"""From this many, the chance that every run falls below the true mean is about 2% or less."""
_MOST_BINS, _MOST_WORST = 1000, 10


class Brief(NamedTuple):
    seed: int
    outcome: str
    progress: int
    replay: str


@dataclass(slots=True)
class Spread:
    """How many runs had each value of a figure. Values share a bin once there are very many."""

    lowest: float = math.inf
    highest: float = -math.inf
    width: int = 1
    bins: Counter[int] = field(default_factory=Counter)
    """The number of runs in each bin, by the lowest value that the bin can hold."""

    def add(self, value: int) -> None:
        self.lowest, self.highest = min(self.lowest, value), max(self.highest, value)
        self.bins[value - value % self.width] += 1
        if len(self.bins) > _MOST_BINS:
            self.width *= 10
            self.bins = self.in_bins_of(self.width)

    def in_bins_of(self, width: int) -> Counter[int]:
        wider = Counter[int]()
        for value, count in self.bins.items():
            wider[value - value % width] += count
        return wider


class Tally:
    """The sums of some runs. A failed run counts only in `runs`, `failed` and the hash."""

    def __init__(
        self,
        records: Iterable[RunRecord],
        figures: Mapping[str, Figure],
        progress: str = "",
        breakdowns: Mapping[str, Breakdown] | None = None,
    ) -> None:
        """`progress` is the figure that counts the nodes passed, if there is one."""
        self._figures, self._progress = figures, progress
        self._layouts = breakdowns or {}
        self.runs = self.failed = 0
        self.first_runs: list[Brief] = []
        self.first_failures: dict[int, str] = {}
        self._worst: list[tuple[int, int, int, str]] = []
        self.kinds: dict[int, set[str]] = defaultdict(set)
        """The kinds of node played, by node number.

        `reached` and `lost_at` are by node number too.
        """
        self.reached, self.lost_at = Counter[int](), Counter[int]()
        self.spreads = {name: Spread() for name in figures}
        self.series: dict[str, dict[int, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))
        """By name and node, how many runs had each value."""
        self.counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._breakdowns: dict[str, dict[str, list[int]]] = {}
        self.offered, self.picked = Counter[str](), Counter[str]()
        self._first_picked: dict[str, Counter[int]] = defaultdict(Counter)
        self._pickers_wins = Counter[str]()
        self._sums = {name: Sums() for name in figures}
        digest = hashlib.blake2b(digest_size=16)
        for record in records:
            data = record.as_data() | {"error": "", "replay": ""}
            digest.update(json.dumps(data, sort_keys=True).encode())
            self._add(record)
        self.results_hash = digest.hexdigest()
        self.played = self.runs - self.failed
        self.figures = [
            name
            for name, figure in figures.items()
            if self._sums[name].squares or (figure.is_always_shown and self.played)
        ]
        """The names of the figures that are worth showing."""

    @property
    def wins(self) -> int:
        return self._sums[WIN_RATE].total

    @property
    def worst_seeds(self) -> list[int]:
        """The seeds of the lost runs that ended soonest, by nodes and then by ticks."""
        return [seed for _, _, seed, _ in self._worst]

    @property
    def worst_replays(self) -> list[str]:
        """The files of those runs."""
        return [replay for *_, replay in self._worst]

    @property
    def has_breakdowns(self) -> bool:
        return bool(self._breakdowns)

    def totals(self, name: str) -> dict[str, dict[str, int]]:
        """A breakdown's totals over all runs, by key and then by amount."""
        sums, breakdown = self._breakdowns.get(name, {}), self._layouts[name]
        keys = sorted(sums, key=breakdown.place_of)
        return {key: dict(zip(breakdown.amounts, sums[key], strict=True)) for key in keys}

    def estimate(self, figure: str) -> Estimate:
        """A figure's mean or rate, with an interval that stays within what is possible.

        Most figures have a limit that only playing shows. So once there are enough runs, it also
        ends at the highest that any reached, and at the lowest if the figure has no least.
        """
        sums, spread = self._sums[figure], self.spreads[figure]
        least, most = self._figures[figure].least, self._figures[figure].most
        if (least, most) == (0, 1):
            return rate(sums.total, self.played)
        if self.played >= _RUNS_THAT_SPAN_THE_MEAN:
            least, most = least if math.isfinite(least) else spread.lowest, spread.highest
        return sums.mean().within(least, most)

    def pickers_win_rate(self, thing: str) -> Estimate:
        """The win rate of the runs that ever picked a thing."""
        return rate(self._pickers_wins[thing], self._first_picked[thing].total())

    def p_value_of_pick(self, thing: str) -> float:
        """The p-value of the gap between the win rate of a thing's pickers and its `par`."""
        pickers = self._first_picked[thing].total()
        return p_value_of_count(self._pickers_wins[thing], pickers, self.par(thing))

    def par(self, thing: str) -> float:
        """The win rate of all runs that got as far as a thing's pickers had when they first picked
        it.

        Without this baseline, whatever turns up late in a run would seem to win.
        """
        firsts = self._first_picked[thing]
        wins = sum(count * self.wins / self.reached[node] for node, count in firsts.items())
        return wins / firsts.total()

    def as_json(self) -> dict[str, Any]:
        totals = {name: self.totals(name) for name in self._layouts}
        figures = {name: self.estimate(name) for name in self.figures}
        win_rate = figures.pop(WIN_RATE, None)
        return {
            "runs": self.runs,
            "wins": self.wins,
            "win_rate": win_rate and win_rate.value,
            "win_rate_ci": win_rate and win_rate.interval,
            "results_hash": self.results_hash,
            "figures": {name: {"mean": e.value, "ci": e.interval} for name, e in figures.items()},
            "lost_at": {str(node): count for node, count in sorted(self.lost_at.items())},
            "breakdowns": {name: rows for name, rows in totals.items() if rows},
            "worst_seeds": self.worst_seeds,
            "failed": self.failed,
            "failures": [{"seed": s, "error": error} for s, error in self.first_failures.items()],
        }

    def _add(self, record: RunRecord) -> None:
        self.runs += 1
        if len(self.first_runs) < MOST_LISTED:
            progress = record.figure(self._progress)
            self.first_runs.append(Brief(record.seed, record.outcome, progress, record.replay))
        if record.failed:
            self.failed += 1
            if len(self.first_failures) < MOST_LISTED:
                self.first_failures[record.seed] = record.error
            return
        for name, sums in self._sums.items():
            sums.add(record.figure(name))
            self.spreads[name].add(record.figure(name))
        if not record.won:
            lasted = record.figure(self._progress), record.figure("ticks")
            bisect.insort(self._worst, (*lasted, record.seed, record.replay))
            del self._worst[_MOST_WORST:]
        self._add_nodes(record)
        for name, amounts in record.counts.items():
            self.counts[name].update(amounts)
        for name, rows in record.breakdowns.items():
            for key, row in rows.items():
                add_amounts(self._breakdowns.setdefault(name, {}), key, row)
        self.offered.update(record.offered)
        for thing, nodes in record.picked.items():
            self.picked[thing] += len(nodes)
            self._first_picked[thing][nodes[0]] += 1
            self._pickers_wins[thing] += record.won

    def _add_nodes(self, record: RunRecord) -> None:
        for node, kind in enumerate(record.route, start=1):
            self.kinds[node].add(kind)
            self.reached[node] += 1
        if self._progress and not record.won:
            self.lost_at[record.figure(self._progress) + 1] += 1
        for name, values in record.series.items():
            for number, value in values.items():
                self.series[name][int(number)][value] += 1
