"""The report's plots, as SVG. No text from the tables goes into them."""

import base64
import io
import itertools
from collections import Counter
from typing import Any, NamedTuple

from config.engine.tools.plotting import Figure, rc_context
from ecs.rng import at_weight
from headless.engine.lab import record
from headless.engine.lab.record import WIN_RATE
from headless.engine.lab.side import Played
from headless.engine.lab.tally import Tally
from headless.engine.lab.tuning import Aim, Tuning

_COLOURS = {"": "#3fe0c5", "before": "#93a3c6", "after": "#3fe0c5"}
_COLOURS |= {"bot": _COLOURS["before"], "players": _COLOURS["after"]}
_LOSS, _TARGET, _INK = "#ff5d73", "#ffd24d", "#b8c4de"
_STYLE: Any = {
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), _INK),
    "axes.edgecolor": "#33466f",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "grid.color": "#1f2c4b",
    "legend.frameon": False,
    "font.size": 9,
    "text.parse_math": False,
    "svg.hashsalt": "tessera",
}
_MOST_NAMED, _MOST_NUMBERED, _MOST_BARS = 12, 30, 15
_LETTERS_ACROSS = 70
_BAND = 0.1, 0.9


class Chart(NamedTuple):
    title: str
    note: str
    source: str
    """The picture, as a data URL."""


@rc_context(_STYLE)
def charts_of_runs(sides: list[Played]) -> list[Chart]:
    tallies = {each.side.name: each.tally for each in sides if each.tally.played}
    if not tallies:
        return []
    job = sides[-1].side.job
    shared = [name for name in job.figures if all(name in t.spreads for t in tallies.values())]
    charted = [name for name in shared if job.figures[name].chart]
    if charted or not job.study.progress:
        return [_spread(tallies, name, job.figures[name]) for name in charted]
    series = [each for each in job.study.series.items() if _has(tallies, each[0])]
    return [_endings(tallies), *(_series(tallies, name, title) for name, title in series)]


@rc_context(_STYLE)
def chart_of_search(aim: Aim, tuning: Tuning) -> Chart:
    scale, values = 100 if aim.figure == WIN_RATE else 1, sorted(tuning.tried)
    means, lows, highs = ([tuning.tried[v][part] * scale for v in values] for part in range(3))
    axes = _axes()
    axes.fill_between(values, lows, highs, color=_COLOURS[""], alpha=0.15, linewidth=0)
    axes.plot(values, means, "o-", color=_COLOURS[""], label="search")
    axes.axhline(aim.target * scale, color=_TARGET, linestyle="--", label="target")
    if tuning.fresh:
        axes.plot(tuning.value, tuning.fresh.value * scale, "wD", label="fresh seeds")
    axes.set(xlabel="Value", ylabel=_drawable(aim.label) + ", %" * (aim.figure == WIN_RATE))
    return _chart(axes, "The search", "The band is the 95% interval.")


def _endings(tallies: dict[str, Tally]) -> Chart:
    axes = _axes()
    _bars(axes, tallies, {name: tally.lost_at for name, tally in tallies.items()}, _LOSS)
    _name_nodes(axes, tallies)
    return _chart(axes, "Where runs are lost, % of all runs", "")


def _spread(tallies: dict[str, Tally], name: str, figure: record.Figure) -> Chart:
    """A histogram of a figure.

    Each bar is one value, or a round number of values if there are many.
    """
    spreads = {side: tally.spreads[name] for side, tally in tallies.items()}
    low = int(min(each.lowest for each in spreads.values()))
    high = int(max(each.highest for each in spreads.values()))
    widths = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    width = next(each for each in widths if high // each - low // each < _MOST_BARS)
    low = int(figure.least) if high - figure.least < _MOST_BARS else low
    starts = range(low - low % width, high + 1 + width * (width > 1), width)
    axes = _axes()
    counts = {
        side: {starts.index(start): n for start, n in spread.in_bins_of(width).items()}
        for side, spread in spreads.items()
    }
    _bars(axes, tallies, counts, _COLOURS[""])
    # A bar of several values stands between its two ends.
    ticks = [(n - 0.5 * (width > 1), f"{start:,}") for n, start in enumerate(starts)]
    every = 1 + sum(len(label) + 2 for _, label in ticks) // _LETTERS_ACROSS
    axes.set_xticks(*zip(*ticks[::every], strict=True))
    axes.set(xlim=(-1, len(starts) - (width > 1)), xlabel=_drawable(figure.label))
    note = f"In steps of {width:,}. Each includes its lower end." * (width > 1)
    return _chart(axes, f"{figure.chart}, % of all runs", note)


def _series(tallies: dict[str, Tally], name: str, title: str) -> Chart:
    axes = _axes()
    for side, tally in tallies.items():
        nodes = sorted(tally.series[name])
        counts = [tally.series[name][node] for node in nodes]
        means = [sum(v * n for v, n in each.items()) / each.total() for each in counts]
        band = ([_quantile(each, share) for each in counts] for share in _BAND)
        axes.fill_between(nodes, *band, color=_COLOURS[side], alpha=0.15, linewidth=0)
        axes.plot(nodes, means, "o-", color=_COLOURS[side], markersize=4, label=side)
    axes.set_ylim(0, 105 if title.endswith("%") else None)
    _name_nodes(axes, tallies)
    note = "The mean of the runs that got there. The band holds the middle 80%."
    return _chart(axes, title, note)


def _has(tallies: dict[str, Tally], series: str) -> bool:
    return any(any(values) for t in tallies.values() for values in t.series[series].values())


def _drawable(label: str) -> str:
    """The label if it is ASCII, and otherwise nothing, since matplotlib's font lacks most
    scripts."""
    return label if label.isascii() else ""


def _quantile(counts: Counter[int], share: float) -> int:
    values = sorted(counts)
    return values[at_weight([counts[each] for each in values], int(counts.total() * share))]


def _bars(axes: Any, tallies: dict[str, Tally], counts: dict[str, Any], alone: str) -> None:
    width = 0.86 / len(tallies)
    for place, (side, tally) in enumerate(tallies.items()):
        shift = (place - (len(tallies) - 1) / 2) * width
        counted = counts[side] or {1: 0}  # the legend takes its colour from a bar
        shares = [100 * count / tally.played for count in counted.values()]
        xs = [at + shift for at in counted]
        bars = axes.bar(xs, shares, width, color=_COLOURS[side] if side else alone, label=side)
        if max(counts[side], default=0) * len(tallies) <= _MOST_NUMBERED:
            labels = [f"{share:.1f}".removesuffix(".0") for share in shares]
            axes.bar_label(bars, labels, fontsize=9 - 1.3 * len(tallies))
    axes.set_ylim(0, max(axes.get_ylim()[1] * 1.05, 1))


def _name_nodes(axes: Any, tallies: dict[str, Tally]) -> None:
    last = max(max(*tally.reached, *tally.lost_at, 0) for tally in tallies.values())
    axes.set(xlim=(0.4, last + 0.6), xlabel="Node")
    if last <= _MOST_NUMBERED:
        nodes = range(1, last + 1)
        kinds = [{kind for tally in tallies.values() for kind in tally.kinds[n]} for n in nodes]
        names = [k.pop().rpartition("_")[2] if len(k) == 1 else "" for k in kinds]
        labels = [f"{n}\n{names[n - 1] * (last <= _MOST_NAMED)}".strip() for n in nodes]
        axes.set_xticks(nodes, labels, fontsize=8 if last < 20 else 6.5)


def _axes() -> Any:
    return Figure(figsize=(5.4, 2.7), layout="constrained").add_subplot()


def _chart(axes: Any, title: str, note: str) -> Chart:
    if axes.get_legend_handles_labels()[1]:
        axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3, borderaxespad=0)
    svg = io.BytesIO()
    axes.figure.savefig(svg, format="svg", transparent=True, metadata={"Date": None})
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"
    return Chart(title, note, source)
