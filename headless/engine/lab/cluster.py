"""Plays runs on a Dask cluster. Each task carries its tables, so any worker can take it."""

import asyncio
import logging
import queue
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import AbstractContextManager
from itertools import islice
from threading import Event

from config.engine.tools.printing import command
from headless.engine.lab.errors import ClusterError, LabError, VersionError
from headless.engine.lab.job import Job, Task, play_run
from headless.engine.lab.record import RunRecord
from headless.engine.lab.version import code_version

_CONNECT_SECONDS = 10
_UNMANNED_SECONDS = 30
_POLL_SECONDS = 0.2
_MUSTER_SECONDS = 2
_TASKS_PER_THREAD = 4


class Cluster(AbstractContextManager["Cluster"]):
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client, KilledWorker
        except ImportError:
            advice = 'in Tessera\'s folder, run pip install ".[cluster]"'
            raise LabError(f"--scheduler needs Dask; {advice}") from None
        logging.disable()  # Dask logs tracebacks for what our errors say in a line
        self._address, self._killed_worker = address, KilledWorker
        try:
            with warnings.catch_warnings(action="ignore"):  # about other packages' versions
                self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError):
            logging.disable(logging.NOTSET)
            advice = "start one with dask scheduler, and give the address that it prints"
            raise LabError(f"no Dask scheduler answers at {address}; {advice}") from None
        self._vetted: set[str] = set()
        self._room, self._mustered, self._manned = 0, -float("inf"), time.monotonic()

    def __exit__(self, *exception: object) -> None:
        self._client.close()
        logging.disable(logging.NOTSET)

    def play(self, tasks: Iterator[Task], stop: Event) -> Iterator[tuple[Job, RunRecord]]:
        """Play the tasks. When workers die, Dask gives up on all that they held, started or not.

        So each such run is tried again with nothing else running, and is blamed only if it kills
        its worker then.
        """
        done: queue.SimpleQueue[Future[RunRecord]] = queue.SimpleQueue()
        out: dict[Future[RunRecord], Task] = {}
        suspects: list[Task] = []
        alone = False
        try:
            self._manned = time.monotonic()
            while not stop.is_set():
                self._muster()
                if not out:
                    alone = bool(suspects)
                if not (alone or suspects):
                    for task in islice(tasks, max(self._room - len(out), 0)):
                        out[self._submit(task, done)] = task
                elif not out:
                    task = suspects.pop()
                    out[self._submit(task, done)] = task
                if self._room and not out:
                    return
                try:
                    future = done.get(timeout=_POLL_SECONDS)
                except queue.Empty:
                    continue
                job, seed = task = out.pop(future)
                if record := self._result(future):
                    yield job, record
                elif alone:
                    death = "its worker died, also when it had no other run"
                    yield job, RunRecord(seed, error=death)
                else:
                    suspects.append(task)
        except Exception as error:  # Dask's error for a lost scheduler varies by version
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise ClusterError(f"lost the scheduler at {self._address}") from None
            raise

    def _submit(self, task: Task, done: queue.SimpleQueue[Future[RunRecord]]) -> Future[RunRecord]:
        """Submit a run.

        Its record is fetched in the background, since that hangs if no worker lives.
        """
        remote = self._client.submit(play_run, *task, pure=False)

        async def fetch() -> RunRecord:
            record: RunRecord = await remote
            return record

        future = asyncio.run_coroutine_threadsafe(fetch(), self._client.loop.asyncio_loop)
        future.add_done_callback(done.put)
        return future

    def _muster(self) -> None:
        """Count the workers every few seconds, since they come and go, and check any new ones."""
        now = time.monotonic()
        if self._room and now < self._mustered + _MUSTER_SECONDS:
            return
        if self._client.status != "running":
            raise ConnectionError
        threads = self._client.nthreads()
        self._mustered, self._room = now, _TASKS_PER_THREAD * sum(threads.values())
        if threads:
            self._manned = now
        elif now > self._manned + _UNMANNED_SECONDS:
            fault = f"the scheduler has had no worker for {_UNMANNED_SECONDS} seconds"
            remedy = command("dask", "worker", self._address)
            raise ClusterError(f"{fault}; start some with {remedy}")
        if new := sorted(threads.keys() - self._vetted):
            self._vet(new)

    def _vet(self, workers: list[str]) -> None:
        """Refuse workers that lack Tessera, or have other code than this process."""
        answers = self._client.run(code_version, workers=workers, on_error="return")
        for worker, answer in answers.items():
            if isinstance(answer, ImportError | AttributeError):
                raise _refusal(f"the worker at {worker} cannot import this Tessera")
            if isinstance(answer, str):  # anything else means that it has just died
                if answer != code_version():
                    versions = f"Tessera at version {answer}, and not {code_version()}"
                    raise _refusal(f"the worker at {worker} has {versions}")
                self._vetted.add(worker)

    def _result(self, future: Future[RunRecord]) -> RunRecord | None:
        """A run's record, or None if Dask gave up on it because its workers kept dying."""
        try:
            return future.result()
        except self._killed_worker:
            return None
        except VersionError as error:
            raise _refusal(f"a worker {error}") from None
        except (OSError, CancelledError):
            raise
        except Exception as error:
            reason = str(error).strip().partition("\n")[0]
            raise _refusal(f"the cluster cannot load the work ({reason})") from None


def _refusal(fault: str) -> LabError:
    return LabError(
        f"{fault}; install the same Tessera on the scheduler, and the same Tessera and game "
        "on every worker, and restart them"
    )
