"""Benchmark results as tables for a person."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from rich import box
from rich.markup import escape
from rich.table import Table

Result = dict[str, Any]


def tabulate(results: list[Result]) -> Iterator[Table]:
    for kind, group in groupby(results, key=lambda result: result["name"].partition("/")[0]):
        yield from _BY_KIND[kind](list(group))


def _tick(results: list[Result]) -> Iterator[Table]:
    table = _side_by_side("One tick", results)
    if "game" in results[0]:
        stretch = {"game": "{game}", "seed": "{seed}", "from tick": "{first_tick:,}"}
        _add_rows(table, results, stretch | {"ticks measured": "{ticks:,}"})
    if any(each["enemies"] or each["towers"] for each in results):
        _add_rows(table, results, _BATTLE)
    table.add_row("peak MB", *(_megabytes(result) for result in results), end_section=True)
    for system in dict.fromkeys(name for each in results for name in each["systems_us"]):
        times = (_time(each["systems_us"].get(system)) for each in results)
        table.add_row(f"{escape(system)} us", *times)
    table.add_section()
    _add_times(table, results, {"Tessera us": "us"})
    ranges = ("-".join(map(_time, each["us_range"])) for each in results)
    table.add_row("  in single rounds", *ranges)
    _add_times(table, results, {"by session.step() us": "step_us", "plain esper us": "baseline_us"})
    if results[0]["baseline_us"] is not None:
        _add_rows(table, results, _SPEED_UP)
    yield table


def _ecs(results: list[Result]) -> Iterator[Table]:
    sides = [side for side, us in results[0]["sides_us"].items() if us is not None]
    headings = [_SIDES[side] for side in sides]
    times = _table(f"Workloads on {results[0]['entities']:,} entities, in us", "", *headings)
    speedups = _table("Times as fast as esper", "", *headings)
    for result in results:
        workload = result["name"].partition("/")[2]
        times.add_row(workload, *(_time(result["sides_us"][side]) for side in sides))
        ratios = (result["speedups"][side] for side in sides)
        speedups.add_row(workload, *("-" if each is None else f"{each:,.2f}x" for each in ratios))
    times.caption = "The last three are Tessera's."
    if "tcod" not in sides:
        speedups.caption = "To compare with tcod-ecs too: pip install tcod-ecs"
    yield from (times, speedups)


def _recording(results: list[Result]) -> Iterator[Table]:
    table = _side_by_side("Ticks while recording", results)
    _add_rows(
        table, results, {"enemies": "{enemies:,}", "ticks": "{ticks:,}", "hashes": "{hashes}"}
    )
    _add_times(
        table,
        results,
        {"median us": "us", "slowest with a hash us": "hash_tick_us", "slowest us": "slowest_us"},
    )
    _add_rows(
        table,
        results,
        {"  at tick": "{slowest_tick:,}", "  times the median": "{times_median:.1f}x"},
    )
    yield table


def _scale(results: list[Result]) -> Iterator[Table]:
    for result in results:
        table = _table("A battle ten times over", "", "once", "ten times", "growth")
        table.add_row("enemies", *(f"{result[key]:,}" for key in ("baseline_enemies", "enemies")))
        times = _time(result["baseline_us"]), _time(result["us"])
        table.add_row("a tick us", *times, f"{result['growth']:.1f}x")
        table.add_row("  in single rounds", "", "", "{:.1f}-{:.1f}".format(*result["growth_range"]))
        if result["memory_growth"] is not None:
            sizes = (f"{result[key]:,.1f}" for key in ("baseline_mb", "mb"))
            table.add_row("the battle's MB", *sizes, f"{result['memory_growth']:.1f}x")
        yield table


def _draw(results: list[Result]) -> Iterator[Table]:
    table = _side_by_side("One frame", results)
    _add_rows(
        table,
        results,
        {
            "enemies": "{enemies:,.0f}",
            "Tessera, with the GL driver us": "{total_us:,.0f}",
            "SpriteList, with the GL driver us": "{baseline_total_us:,.0f}",
            "an empty frame us": "{empty_us:,.0f}",
            "Tessera, in empty frames": "{times_empty:.1f}x",
            "Tessera, Python's share us": "{us:,.0f}",
            "SpriteList, Python's share us": "{baseline_us:,.0f}",
            **_SPEED_UP,
        },
    )
    yield table


def _memory(results: list[Result]) -> Iterator[Table]:
    for result in results:
        title = f"{result['name']}: {result['enemies_spawned']:,} enemies"
        table = _table(title, "tick", "peak MB", "Python blocks")
        for sample in result["samples"]:
            table.add_row(f"{sample['tick']:,}", _megabytes(sample), f"{sample['python_blocks']:,}")
        yield table


def _check(results: list[Result]) -> Iterator[Table]:
    table = _side_by_side("Checking the tables", results)
    few, many = (f"{results[0][key]:,} rows us" for key in ("baseline_rows", "rows"))
    _add_rows(
        table, results, {few: "{baseline_us:,.0f}", many: "{us:,.0f}", "growth": "{growth:.1f}x"}
    )
    yield table


def _boards(results: list[Result]) -> Iterator[Table]:
    table = _side_by_side("One board", results)
    _add_rows(table, results, {"Tessera us": "{us:,.1f}"})
    if results[0]["baseline_us"] is None:
        table.caption = "Install sgt-mines (Debian: sgt-puzzles) to compare."
    else:
        _add_rows(table, results, {"sgt-mines us": "{baseline_us:,.0f}", **_SPEED_UP})
    yield table


def _paths(results: list[Result]) -> Iterator[Table]:
    table = _side_by_side("Rerouting", results)
    _add_rows(
        table,
        results,
        {"Tessera us": "{us:,.0f}", "plain Python us": "{baseline_us:,.0f}", **_SPEED_UP},
    )
    yield table


def _runs(results: list[Result]) -> Iterator[Table]:
    table = _side_by_side("Whole runs of the expert bot", results)
    _add_rows(
        table,
        results,
        {
            "runs a second": "{runs_per_second:,.2f}",
            "ticks a run": "{ticks_per_run:,.0f}",
            "times real time": "{times_real_time:,.0f}x",
            "in kernels": "{shares[kernels]:.0%}",
            "in Python systems": "{shares[systems]:.0%}",
            "in the bot": "{shares[bot]:.0%}",
            "the small scene's tick us": "{small_tick_us:,.2f}",
        },
    )
    for label, key in (
        ("a tick with enemies us", "us_per_busy_tick"),
        ("  times", "times_small_tick"),
    ):
        table.add_row(
            label, *("-" if each[key] is None else f"{each[key]:.2f}" for each in results)
        )
    yield table


def _lab(results: list[Result]) -> Iterator[Table]:
    table = _table("The lab", "", "")
    _add_rows(
        table,
        [results[0] | results[1]],
        {
            "two jobs against one": "{speedup:.2f}x",
            "a pure loop, likewise": "{loop_speedup:.2f}x",
            "  as a share of that": "{efficiency:.0%}",
            "runs": "{runs[0]:,} and {runs[1]:,}",
            "the command's peak MB": "{command_mb[0]:.0f} and {command_mb[1]:.0f}",
            "a worker's peak MB": "{worker_mb[0]:.0f} and {worker_mb[1]:.0f}",
            "  the larger growth": "{growth:.2f}x",
        },
    )
    yield table


def _side_by_side(title: str, results: list[Result]) -> Table:
    return _table(title, "", *(escape(result["name"].partition("/")[2]) for result in results))


def _table(title: str, first: str, *others: str) -> Table:
    table = Table(first, title=title, box=box.SIMPLE_HEAD, title_justify="left")
    for heading in others:
        table.add_column(heading, justify="right")
    return table


def _add_rows(table: Table, results: list[Result], templates: dict[str, str]) -> None:
    for label, template in templates.items():
        table.add_row(label, *(template.format_map(result) for result in results))


def _add_times(table: Table, results: list[Result], keys: dict[str, str]) -> None:
    """A row is left out where no result has its time."""
    for label, key in keys.items():
        if any(each[key] is not None for each in results):
            table.add_row(label, *(_time(each[key]) for each in results))


def _time(us: float | None) -> str:
    """To the nanosecond below a microsecond, and to three figures or more above."""
    return "-" if us is None else f"{us:,.{sum(us < bound for bound in (1, 10, 100))}f}"


def _megabytes(figures: Result) -> str:
    return "unknown" if figures["peak_mb"] is None else f"{figures['peak_mb']:,.1f}"


_BATTLE = {
    "enemies": "{enemies:,.0f}",
    "towers": "{towers:,}",
    "shots a tick": "{shots_per_tick:,.2f}",
    "hits a tick": "{hits_per_tick:,.2f}",
    "deaths a tick": "{deaths_per_tick:,.2f}",
}

_SIDES = {
    "tcod": "tcod-ecs",
    "esper": "esper",
    "plain": "plain",
    "pooled": "pooled",
    "joined": "joined",
}

_SPEED_UP = {
    "speed-up": "{speedup:.1f}x",
    "  in single rounds": "{speedup_range[0]:.1f}-{speedup_range[1]:.1f}",
}

_BY_KIND: dict[str, Callable[[list[Result]], Iterator[Table]]] = {
    "tick": _tick,
    "ecs": _ecs,
    "recording": _recording,
    "scale": _scale,
    "draw": _draw,
    "memory": _memory,
    "check": _check,
    "boards": _boards,
    "paths": _paths,
    "runs": _runs,
    "lab": _lab,
}
