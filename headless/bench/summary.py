"""Benchmark results as tables for a person."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from rich import box
from rich.table import Table

Result = dict[str, Any]


def tabulate(results: list[Result]) -> Iterator[Table]:
    for kind, group in groupby(results, key=lambda result: result["name"].partition("/")[0]):
        yield from _BY_KIND[kind](list(group))


def _tick(results: list[Result]) -> Iterator[Table]:
    table = _side_by_side("One tick", results)
    _add_rows(
        table,
        results,
        {
            "enemies": "{enemies:,.0f}",
            "towers": "{towers:,}",
            "shots a tick": "{shots_per_tick:,.2f}",
            "hits a tick": "{hits_per_tick:,.2f}",
            "deaths a tick": "{deaths_per_tick:,.2f}",
        },
    )
    table.add_row("peak MB", *(_megabytes(result) for result in results), end_section=True)
    for system in results[0]["systems_us"]:
        table.add_row(f"{system} us", *(f"{each['systems_us'][system]:,.1f}" for each in results))
    table.add_section()
    _add_rows(table, results, {"Tessera us": "{us:,.1f}", "plain esper us": "{baseline_us:,.1f}"})
    _add_rows(table, results, _SPEED_UP)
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
            "the small scene's tick us": "{small_tick_us:,.1f}",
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
    return _table(title, "", *(result["name"].partition("/")[2] for result in results))


def _table(title: str, first: str, *others: str) -> Table:
    table = Table(first, title=title, box=box.SIMPLE_HEAD, title_justify="left")
    for heading in others:
        table.add_column(heading, justify="right")
    return table


def _add_rows(table: Table, results: list[Result], templates: dict[str, str]) -> None:
    for label, template in templates.items():
        table.add_row(label, *(template.format_map(result) for result in results))


def _megabytes(figures: Result) -> str:
    return "unknown" if figures["peak_mb"] is None else f"{figures['peak_mb']:,.1f}"


_SPEED_UP = {
    "speed-up": "{speedup:.1f}x",
    "  in single rounds": "{speedup_range[0]:.1f}-{speedup_range[1]:.1f}",
}

_BY_KIND: dict[str, Callable[[list[Result]], Iterator[Table]]] = {
    "tick": _tick,
    "draw": _draw,
    "memory": _memory,
    "check": _check,
    "boards": _boards,
    "paths": _paths,
    "runs": _runs,
    "lab": _lab,
}
