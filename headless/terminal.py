"""Manners on a terminal: say what is taking time, and stop cleanly when asked to."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event

from ecs.kernel import Kernel

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


@contextmanager
def progress(text: str) -> Iterator[None]:
    """One line, wiped afterwards. Pipes and files get none of it."""
    _overwrite(text)
    try:
        yield
    finally:
        _overwrite(" " * len(text))


@contextmanager
def progress_bar(text: str, done: int, total: int) -> Iterator[Callable[[], None]]:
    """Gives what moves it on by one. It too is wiped, and only for a terminal."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich import progress as rich
    from rich.console import Console

    with rich.Progress(
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.MofNCompleteColumn(),
        rich.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
    ) as bar:
        task = bar.add_task(text, completed=done, total=total)
        yield lambda: bar.advance(task)


def compile_kernels(kernels: list[Kernel], stop: Event | None = None) -> None:
    for number, kernel in enumerate(kernels, start=1):
        if stop and stop.is_set():
            return
        with progress(f"Preparing kernel {number} of {len(kernels)} (slow the first time only)"):
            kernel.compile()


@contextmanager
def patience() -> Iterator[Event]:
    """Inside, Ctrl-C only sets the event, so a tick is finished and its files are written.

    A second Ctrl-C ends the process at once.
    """
    stop = Event()

    def ask_to_stop(number: int, frame: object) -> None:
        stop.set()
        signal.signal(number, signal.SIG_DFL)

    before = {number: signal.signal(number, ask_to_stop) for number in _STOP_SIGNALS}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _overwrite(text: str) -> None:
    if sys.stderr.isatty():
        print(text, end="\r", file=sys.stderr, flush=True)
