"""The benchmarks' stopwatches and peak of memory, and the sharing of a tick among its systems."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import median
from time import perf_counter
from types import ModuleType
from typing import Any

from config.engine.loader import gc_paused
from ecs.errors import SessionError
from ecs.game import Game, Pacing, Rules
from ecs.session import Session
from ecs.system import Clock, CompiledSystem, system

ROUNDS = 7
LEAD_IN_TICKS = 3
"""Ticks that are run untimed first, to bring the world back into the processor's caches."""

_IDLE_SYSTEMS, _IDLE_TICKS = 32, 300

Times = dict[str, float]
Figures = dict[str, Any]


def own_seconds() -> float:
    """A clock that, on Linux, stands still while other programs keep this thread from a core.

    Unlike processor time, it counts a sleep or a wait for the disk.
    """
    while True:
        queued, now = _queued_seconds(), perf_counter()
        if queued == _queued_seconds():
            return now - queued


def us_each(run: Callable[[int], object], count: int, lead_in: int = LEAD_IN_TICKS) -> float:
    """The microseconds of `run(count)` divided by the count, with the garbage collector off."""
    with gc_paused():
        run(lead_in)
        start = own_seconds()
        run(count)
        return (own_seconds() - start) * 1e6 / count


def us_a_tick(session: Session[Any], ticks: int, lead_in: int = LEAD_IN_TICKS) -> float:
    """Fails if the run ends first, since ticks that were never played would seem to be free."""
    last_tick = session.world.tick + lead_in + ticks
    us = us_each(session.advance, ticks, lead_in)
    if session.world.tick != last_tick:
        raise SessionError(f"the scene ended at tick {session.world.tick:,}, while it was timed")
    return us


def us_a_call(call: Callable[[], object], count: int, lead_in: int = 1) -> float:
    def repeat(times: int) -> None:
        for _ in range(times):
            call()

    return us_each(repeat, count, lead_in)


def advance_by_system(session: Session[Any], ticks: int) -> Times:
    """Advance, and return the microseconds of each system, less the cost of timing it."""
    in_python = {each.__name__ for each in session.systems if not isinstance(each, CompiledSystem)}
    with stopwatches(session) as seconds:
        session.advance(ticks)
    least, timer = (ticks * each for each in _idle_step_us())
    return {
        name: each * 1e6 if name in in_python else max(each * 1e6 - timer, least)
        for name, each in seconds.items()
    }


@contextmanager
def stopwatches(session: Session[Any]) -> Iterator[Times]:
    """Inside, the seconds that each step of the node's schedule takes are added up."""
    schedule = session.schedule
    schedule.seconds = defaultdict(float)
    try:
        yield schedule.seconds
    finally:
        schedule.seconds = None


def peak_megabytes() -> float | None:
    """The most that this process has held so far. None on Windows."""
    if sys.platform == "linux":
        # getrusage would count the peak of the process that started this one.
        status = Path("/proc/self/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return None


def compared(ours: Sequence[float], theirs: Sequence[float] = ()) -> Figures:
    """Medians and speed-ups, from rounds in which our code and any baseline took turns."""
    speedups = [other / own for own, other in zip(ours, theirs, strict=False)]
    return {
        "us": median(ours),
        "baseline_us": median(theirs) if theirs else None,
        "speedup": median(theirs) / median(ours) if theirs else None,
        "speedup_range": [min(speedups), max(speedups)] if theirs else None,
        "samples_us": ours,
        "baseline_samples_us": theirs or None,
    }


def tick_times(ours: list[float], profiles: list[Times], theirs: Sequence[float] = ()) -> Figures:
    """`compared`, with the tick's time divided among its systems in the ratios of `profiles`."""
    parts = {name: median(each[name] for each in profiles) for name in profiles[0]}
    systems = {name: median(ours) * part / sum(parts.values()) for name, part in parts.items()}
    others = {"us_range": [min(ours), max(ours)], "step_us": None, "systems_us": systems}
    return compared(ours, theirs) | others


def bare_session(systems: Sequence[Any], components: ModuleType) -> Session[None]:
    """A session with an empty world, whose tick is these systems. They must not refer to it."""
    game = Game[None](
        name="bench",
        components=components,
        setup=lambda world, tables: None,
        commands=(),
        pacing=Pacing.REAL_TIME,
        systems=tuple(systems),
    )
    return Session(Rules(games=(game,)), None, 0)


@cache
def _scheduler_file() -> int | None:
    path = Path("/proc/thread-self/schedstat")
    return os.open(path, os.O_RDONLY) if path.exists() else None


def _queued_seconds() -> float:
    file = _scheduler_file()
    return 0.0 if file is None else int(os.pread(file, 100, 0).split()[1]) / 1e9


@system
def idle(clock: Clock) -> None:
    pass


@cache
def _idle_session() -> Session[None]:
    return bare_session([idle] * _IDLE_SYSTEMS, sys.modules[__name__])


def _idle_step_us() -> tuple[float, float]:
    """What a compiled step that does nothing costs just now, and what a stopwatch adds to it."""
    session = _idle_session()
    untimed = us_a_tick(session, _IDLE_TICKS) / _IDLE_SYSTEMS
    with stopwatches(session) as seconds:
        session.advance(_IDLE_TICKS)
    timed = seconds[idle.__name__] * 1e6 / (_IDLE_TICKS * _IDLE_SYSTEMS)
    return untimed, max(timed - untimed, 0)
