"""Plays runs on this machine, in processes that each take one run at a time.

The standard pools lose all their work when one process dies, and outlive a parent that is killed.
Pebble's breaks when an idle process dies, and starts all of its processes, however few the runs.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from multiprocessing.connection import Connection, wait

from headless.engine.lab.errors import LabError, VersionError
from headless.engine.lab.job import Job, Task, play_run
from headless.engine.lab.record import RunRecord

_POLL_SECONDS = 0.1
_READY = "ready"
_MOST_IN_ONE_WAIT = 60
"""Windows waits on at most 63 handles at once."""


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _WorkerError(LabError):
    """A worker could not get as far as playing."""


class Processes(AbstractContextManager["Processes"]):
    """Workers start as they are needed. A run whose process dies is tried once more, in another."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._workers: list[_Worker] = []

    def __exit__(self, *exception: object) -> None:
        for worker in self._workers:
            worker.end()

    def play(self, tasks: Iterator[Task], stop: threading.Event) -> Iterator[tuple[Job, RunRecord]]:
        try:
            yield from self._play(tasks, stop)
        except _WorkerError as error:
            raise LabError(f"{error}; try one job" if self._count > 1 else str(error)) from None

    def _play(
        self, tasks: Iterator[Task], stop: threading.Event
    ) -> Iterator[tuple[Job, RunRecord]]:
        self._hand_out(tasks)
        while not stop.is_set() and (busy := [each for each in self._workers if each.task]):
            ready = ready_among([worker.pipe for worker in busy])
            done = [result for w in busy if w.pipe in ready and (result := w.collect())]
            self._hand_out(tasks)  # first, so that none waits while the results are stored
            yield from done

    def _hand_out(self, tasks: Iterator[Task]) -> None:
        idle = [worker for worker in self._workers if not worker.task]
        while (idle or len(self._workers) < self._count) and (task := next(tasks, None)):
            if not idle:
                self._workers.append(_Worker())
            (idle.pop() if idle else self._workers[-1]).take(task)


def ready_among(pipes: list[Connection]) -> list[object]:
    """The pipes that have something to read. If none has, it waits a moment for one."""
    groups = [pipes[n : n + _MOST_IN_ONE_WAIT] for n in range(0, len(pipes), _MOST_IN_ONE_WAIT)]
    ready: list[object] = [pipe for group in groups for pipe in wait(group, 0)]
    for group in groups:
        ready = ready or list(wait(group, _POLL_SECONDS / len(groups) ** 2))
    return ready


class _Worker:
    def __init__(self) -> None:
        self.task: Task | None = None
        self._deaths = 0
        self._start()

    def take(self, task: Task) -> None:
        self.task = task
        with suppress(OSError):  # if it has died, `collect` finds out
            self.pipe.send(task)

    def collect(self) -> tuple[Job, RunRecord] | None:
        """Read from the pipe, which must be ready. Returns None if the run has not ended yet."""
        assert self.task
        job, seed = self.task
        try:
            answer = self.pipe.recv()
        except (EOFError, OSError):
            answer = self._replace(seed)
        if isinstance(answer, LabError):
            raise answer
        if not isinstance(answer, RunRecord):
            self._has_started |= answer == _READY
            return None
        self.task, self._deaths = None, 0
        return job, answer

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._has_started = False
        try:
            self.pipe, theirs = context.Pipe()
            self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
            with theirs, _deaf_to_ctrl_c():
                self._process.start()
        except OSError as error:
            raise _WorkerError(f"cannot start a worker: {error.strerror}") from None

    def _replace(self, seed: int) -> RunRecord | None:
        assert self.task
        self.end()
        self._deaths += 1
        death = f"process died with status {self._process.exitcode}"
        if self._deaths > 1 and not self._has_started:
            raise _WorkerError(f"a worker's {death} before it could play")
        self._start()
        if self._deaths > 1:
            return RunRecord(seed, error=f"its {death}, at the second try too")
        self.take(self.task)
        return None


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Ignore Ctrl-C. A child inherits this, so even its start cannot end in a traceback."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _serve(pipe: Connection) -> None:
    for name in ("SIGINT", "SIGHUP", "SIGQUIT", "SIGBREAK"):  # the parent deals with these
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    with suppress(EOFError, OSError):  # the parent has gone
        pipe.send(_READY)
        while True:
            try:
                pipe.send(play_run(*pipe.recv()))
            except VersionError as error:
                pipe.send(LabError(f"the code changed during the runs: a worker {error}"))
            except (AttributeError, ImportError) as error:
                pipe.send(_WorkerError(f"a worker cannot import the bot: {error}"))
