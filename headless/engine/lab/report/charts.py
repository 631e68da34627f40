"""The report's plots, as SVG. No text from the tables goes into them."""

import base64
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from config.engine.tools.plotting import Figure, rc_context
from ecs.rng import at_weight
from headless.engine.lab.aims import Aim
from headless.engine.lab.record import FIGURES, SERIES, WIN_RATE
from headless.engine.lab.side import Played
from headless.engine.lab.tally import Tally
from headless.engine.lab.tuning import Tuning

_COLOURS = {"": "#3fe0c5", "before": "#93a3c6", "after": "#3fe0c5"}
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
    "svg.hashsalt": "tessera",
}
_MOST_NAMED, _MOST_NUMBERED = 12, 30
_BAND = 0.1, 0.9


class Chart(NamedTuple):
    title: str
    note: str
    source: str
    """A data URL."""


def charts_of_runs(sides: list[Played]) -> list[Chart]:
    tallies = {each.side.name: each.tally for each in sides if each.tally.played}
    if not tallies:
        return []
    mode = sides[0].side.config.modes[sides[0].side.job.mode]
    if "dice" in mode.games and mode.length == 1:
        return [_buildings(tallies)]
    names = [name for name in SERIES if any(_has(t, name) for t in tallies.values())]
    return [_endings(tallies), *(_series(tallies, name) for name in names)]


def chart_of_search(aim: Aim, tuning: Tuning) -> Chart:
    scale, values = 100 if aim.figure == WIN_RATE else 1, sorted(tuning.tried)
    means, lows, highs = ([tuning.tried[v][part] * scale for v in values] for part in range(3))
    with _plot() as (axes, picture):
        axes.fill_between(values, lows, highs, color=_COLOURS[""], alpha=0.15, linewidth=0)
        axes.plot(values, means, "o-", color=_COLOURS[""], label="search")
        axes.axhline(aim.target * scale, color=_TARGET, linestyle="--", label="target")
        if tuning.fresh:
            axes.plot(tuning.value, tuning.fresh.value * scale, "wD", label="fresh seeds")
        axes.set(xlabel="Value", ylabel=FIGURES[aim.figure] + ", %" * (aim.figure == WIN_RATE))
        _legend(axes)
    return Chart("The search", "The band is the 95% interval.", _url(picture))


def _endings(tallies: dict[str, Tally]) -> Chart:
    with _plot() as (axes, picture):
        _bars(axes, tallies, {name: tally.lost_at for name, tally in tallies.items()}, _LOSS)
        _name_nodes(axes, tallies)
    return Chart("Where runs are lost, % of all runs", "", _url(picture))


def _buildings(tallies: dict[str, Tally]) -> Chart:
    with _plot() as (axes, picture):
        _bars(axes, tallies, {name: t.buildings for name, t in tallies.items()}, _COLOURS[""])
        axes.set_xticks(range(max(max(tally.buildings) for tally in tallies.values()) + 1))
        axes.set_xlabel("Buildings finished")
    return Chart("Where runs end, % of all runs", "", _url(picture))


def _series(tallies: dict[str, Tally], name: str) -> Chart:
    with _plot() as (axes, picture):
        for side, tally in tallies.items():
            nodes = sorted(tally.series[name])
            counts = [tally.series[name][node] for node in nodes]
            means = [sum(v * n for v, n in each.items()) / each.total() for each in counts]
            band = ([_quantile(each, share) for each in counts] for share in _BAND)
            axes.fill_between(nodes, *band, color=_COLOURS[side], alpha=0.15, linewidth=0)
            axes.plot(nodes, means, "o-", color=_COLOURS[side], markersize=4, label=side)
        axes.set_ylim(0, 105 if name.endswith("health") else None)
        _name_nodes(axes, tallies)
        _legend(axes)
    note = "The mean of the runs that got there. The band holds the middle 80%."
    return Chart(SERIES[name], note, _url(picture))


def _has(tally: Tally, series: str) -> bool:
    return any(any(values) for values in tally.series[series].values())


def _quantile(counts: Counter[int], share: float) -> int:
    values = sorted(counts)
    return values[at_weight([counts[each] for each in values], int(counts.total() * share))]


def _bars(axes: Any, tallies: dict[str, Tally], counts: dict[str, Any], alone: str) -> None:
    width = 0.86 / len(tallies)
    for place, (side, tally) in enumerate(tallies.items()):
        shift = (place - (len(tallies) - 1) / 2) * width
        shares = [100 * count / tally.played for count in counts[side].values()]
        colour = _COLOURS[side] if side else alone
        bars = axes.bar(
            [at + shift for at in counts[side]], shares, width, color=colour, label=side
        )
        if max(counts[side], default=0) * len(tallies) <= _MOST_NUMBERED:
            axes.bar_label(
                bars,
                fmt=lambda share: f"{share:.1f}".removesuffix(".0"),
                fontsize=9 - 1.3 * len(tallies),
            )
    axes.set_ylim(0, max(axes.get_ylim()[1] * 1.05, 1))
    _legend(axes)


def _name_nodes(axes: Any, tallies: dict[str, Tally]) -> None:
    last = max(max(*tally.reached, *tally.lost_at, 0) for tally in tallies.values())
    axes.set(xlim=(0.4, last + 0.6), xlabel="Node")
    if last <= _MOST_NUMBERED:
        nodes = range(1, last + 1)
        kinds = [{kind for tally in tallies.values() for kind in tally.kinds[n]} for n in nodes]
        names = [
            k.pop().rpartition("_")[2] * (last <= _MOST_NAMED) if len(k) == 1 else "" for k in kinds
        ]
        labels = [f"{node}\n{name}".strip() for node, name in zip(nodes, names, strict=True)]
        axes.set_xticks(nodes, labels, fontsize=8 if last < 20 else 6.5)


def _legend(axes: Any) -> None:
    if axes.get_legend_handles_labels()[1]:
        axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=3, borderaxespad=0)


@contextmanager
def _plot() -> Iterator[tuple[Any, io.BytesIO]]:
    """The picture is filled on leaving."""
    with rc_context(_STYLE):
        figure, picture = Figure(figsize=(5.4, 2.7), layout="constrained"), io.BytesIO()
        yield figure.add_subplot(), picture
        figure.savefig(picture, format="svg", transparent=True, metadata={"Date": None})


def _url(picture: io.BytesIO) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(picture.getvalue()).decode()}"
