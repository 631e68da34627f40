"""`Benchmark`, which describes one kind of `tessera bench`, and the tools that kinds share."""

import multiprocessing
import signal
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from string import Formatter
from typing import Any, NamedTuple, TypeVar

from pebble import ProcessExpired, concurrent
from rich import box
from rich.console import RenderableType
from rich.markup import escape
from rich.table import Table

from ecs.errors import SessionError
from ecs.product import Product
from headless.engine.finding import blaming_the_game, find_product

T = TypeVar("T")
Result = dict[str, Any]
Rows = Mapping[str, str | Callable[[Result], str]]
"""How each row of a table gets its cells from results: a function, or a template as "{us:time}"."""

SPEED_UP = {
    "speed-up": "{speedup:.1f}x",
    "  in single rounds": "{speedup_range[0]:.1f}-{speedup_range[1]:.1f}",
}
_NOTHING = "-"


Work = dict[str, Any]
"""A description of what was timed. Two results compare only if their work is (nearly) equal."""


class Round(NamedTuple):
    us: dict[str, float]
    """The time of each part that `--against` is to judge."""
    work: Work


Rounds = Callable[[Product, str, Work], Iterator[Round]]
"""Times one case again and again. It is given the work of an earlier sample, if there is one."""


@dataclass(frozen=True)
class Benchmark:
    """One kind of `tessera bench`. A product adds its own in `Product.benchmarks`."""

    measure: Callable[[Product, str], Result]
    """Measures one case. The result is then given its `name`, which is KIND/CASE."""
    show: Callable[[list[Result]], RenderableType]
    cases: Callable[[Product], Iterable[str]] | None = None
    """Lists the cases. If left out, they are the product's scenes, and --scene picks one."""
    is_apart: bool = True
    """Whether each case runs in a new process, so that one case's memory cannot affect another."""
    needs_kernels: bool = True
    """Whether to compile the games first, so that the compiler's memory counts against no case."""
    rounds: Rounds | None = None
    """Gives the samples for --against. If left out, this kind cannot be compared."""


def measure_apart(measure: Callable[[Product, str], T], product: Product, case: str) -> T:
    try:
        result: T = _measure(measure, product.found_at, case).result()
    except ProcessExpired:
        raise SessionError(f"the process for {case} died; is there enough memory?") from None
    return result


# Pebble's type hints call this keyword `mp_context`, but it reads only `context`.
@concurrent.process(context=multiprocessing.get_context("spawn"))  # type: ignore[call-overload, untyped-decorator]
def _measure(measure: Callable[[Product, str], T], game: str, case: str) -> T:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Pebble would have it go on after a Ctrl-C
    with blaming_the_game(f"cannot measure {case}"):
        return measure(find_product(game), case)


def side_by_side(title: str, rows: Rows, results: list[Result]) -> Table:
    """A table with a column for each result."""
    table = plain_table(title, "", *map(case_of, results))
    add_section(table, rows, results)
    return table


def add_section(table: Table, rows: Rows, results: list[Result]) -> None:
    """Add rows to a table, leaving out any for which no result has a value."""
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
    """Fill in a template, or give a dash if a value that it needs is None or missing."""
    try:
        return _Cells().vformat(template, (), values)
    except (KeyError, TypeError):
        return _NOTHING


def row_for_each(results: list[Result], key: str, label: str, spec: str) -> Rows:
    """A row for each name in the dict under `key`. `label` has a blank for the name."""

    def maker(name: str) -> Callable[[Result], str]:
        return lambda result: cell(f"{{value:{spec}}}", {"value": result[key].get(name)})

    return {label.format(name): maker(name) for each in results for name in each[key]}


class _Cells(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "time":  # to the nanosecond below 1, and to three figures or more above
            format_spec = f",.{sum(value < bound for bound in (1, 10, 100))}f"
        return format(value, format_spec)
