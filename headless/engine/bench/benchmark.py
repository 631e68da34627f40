"""A kind of `tessera bench`, and the process in which each of its cases is measured."""

import multiprocessing
import signal
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from pebble import ProcessExpired, concurrent
from rich.console import RenderableType

from ecs.errors import SessionError
from ecs.product import Product
from headless.engine.bench.tables import Result
from headless.engine.finding import blaming_the_game, find_product

T = TypeVar("T")


@dataclass(frozen=True)
class Benchmark:
    """`Product.benchmarks` has one for each further kind, or else its "module:name"."""

    measure: Callable[[Product, str], Result]
    """One case. The result is then given its `name`, which is KIND/CASE."""
    show: Callable[[list[Result]], RenderableType]
    cases: Callable[[Product], Iterable[str]] | None = None
    """If left out they are the product's scenes, and --scene picks one."""
    is_apart: bool = True
    """Whether each case has a new process, so that neither its memory nor its heap is another's."""
    needs_kernels: bool = True
    """They are then compiled beforehand, so that the compiler's memory counts against no case."""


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
