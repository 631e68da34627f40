"""Results as tables for a person."""

from collections.abc import Callable, Mapping
from string import Formatter
from typing import Any

from rich import box
from rich.markup import escape
from rich.table import Table

Result = dict[str, Any]
Rows = Mapping[str, str | Callable[[Result], str]]
"""By label, what makes a cell of a result: a function, or a template such as "{us:time}"."""

SPEED_UP = {
    "speed-up": "{speedup:.1f}x",
    "  in single rounds": "{speedup_range[0]:.1f}-{speedup_range[1]:.1f}",
}
_NOTHING = "-"


def side_by_side(title: str, rows: Rows, results: list[Result]) -> Table:
    """A column for each result."""
    table = plain_table(title, "", *map(case_of, results))
    add_section(table, rows, results)
    return table


def add_section(table: Table, rows: Rows, results: list[Result]) -> None:
    """A row is left out where no result has its value."""
    for label, maker in rows.items():
        cells = [maker(each) if callable(maker) else cell(maker, each) for each in results]
        if set(cells) != {_NOTHING}:
            table.add_row(escape(label), *cells)
    table.add_section()


def plain_table(title: str, first: str, *others: str) -> Table:
    table = Table(first, title=escape(title), box=box.SIMPLE_HEAD, title_justify="left")
    for heading in others:
        table.add_column(escape(heading), justify="right")
    return table


def case_of(result: Result) -> str:
    return str(result["name"].partition("/")[2])


def cell(template: str, values: Mapping[str, Any]) -> str:
    """A dash, if a value that the template wants is None or missing."""
    try:
        return _Cells().vformat(template, (), values)
    except (KeyError, TypeError):
        return _NOTHING


def row_for_each(results: list[Result], key: str, label: str, spec: str) -> Rows:
    """For a key that holds a dict: a row for each name in it, which `label` has a blank for."""

    def maker(name: str) -> Callable[[Result], str]:
        return lambda result: cell(f"{{value:{spec}}}", {"value": result[key].get(name)})

    return {label.format(name): maker(name) for each in results for name in each[key]}


class _Cells(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "time":  # to the nanosecond below 1, and to three figures or more above
            format_spec = f",.{sum(value < bound for bound in (1, 10, 100))}f"
        return format(value, format_spec)
