"""Manners on a terminal: say what is taking time, and stop cleanly when asked to."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ecs.kernel import Kernel

_STOP_SIGNALS = [
    each
    for each in signal.Signals
    if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
]
"""Those that this platform has, of the signals that ask a program to end."""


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


def compile_kernels(kernels: "list[Kernel]", stop: Event | None = None) -> None:
    for number, kernel in enumerate(kernels, start=1):
        if stop and stop.is_set():
            return
        with progress(f"Preparing kernel {number} of {len(kernels)} (slow the first time only)"):
            kernel.compile()


@contextmanager
def patience() -> Iterator[Event]:
    """Inside, Ctrl-C and its like only set the event, so a tick is finished and files are written.

    The same signal again ends the process at once, but for SIGHUP, which a closing terminal
    sends twice. A signal that is being ignored, as under nohup, stays ignored.
    """
    stop = Event()

    def ask_to_stop(number: int, frame: object) -> None:
        stop.set()
        if signal.Signals(number).name != "SIGHUP":
            signal.signal(number, signal.SIG_DFL)

    heeded = [each for each in _STOP_SIGNALS if signal.getsignal(each) is not signal.SIG_IGN]
    before = {number: signal.signal(number, ask_to_stop) for number in heeded}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _overwrite(text: str) -> None:
    if sys.stderr.isatty():
        print(text, end="\r", file=sys.stderr, flush=True)
