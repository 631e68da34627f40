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
"""The signals that ask a program to end, as far as this platform has them."""


@contextmanager
def progress(text: str, done: int = 0, total: int | None = None) -> Iterator[Callable[[], None]]:
    """Show one line on a terminal, and wipe it afterwards. Pipes and files get none of it.

    With a `total` it is a bar, and the function that it yields moves the bar on by one.
    """
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich import progress as rich
    from rich.console import Console

    bar = rich.BarColumn(), rich.MofNCompleteColumn(), rich.TimeRemainingColumn()
    with rich.Progress(
        rich.TextColumn("{task.description}", markup=False),
        *bar if total else (),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        auto_refresh=bool(total),  # a thread that redraws would disturb a benchmark
        refresh_per_second=4,
    ) as line:
        line.console.show_cursor()  # or a signal that ends the process would leave it hidden
        task = line.add_task(text, completed=done, total=total)
        yield lambda: line.advance(task)


def compile_kernels(kernels: "list[Kernel]", stop: Event | None = None) -> None:
    """Load kernels from the disk cache, and compile any that are missing behind a progress bar."""
    if missing := [each for each in kernels if not each.load()]:
        with progress("Preparing kernels (slow the first time only)", 0, len(missing)) as advance:
            for kernel in missing:
                if stop and stop.is_set():
                    return
                kernel.compile()
                advance()


@contextmanager
def stop_on_signals() -> Iterator[Event]:
    """Inside, Ctrl-C and its like only set the event, so a tick is finished and files are written.

    The same signal again ends the process at once, except for SIGHUP, which a closing terminal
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
