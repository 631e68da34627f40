"""Stopwatches for the benchmarks, and the sharing of a tick's time among its systems."""

import gc
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from statistics import median
from time import perf_counter
from types import ModuleType
from typing import Any

from ecs.game import Game, Pacing, Rules
from ecs.session import Session
from ecs.system import Clock, CompiledSystem, system

ROUNDS = 7
LEAD_IN_TICKS = 3
"""Untimed, since whatever ran before has pushed this battle out of the processor's caches."""

_IDLE_SYSTEMS, _IDLE_TICKS = 32, 300

Times = dict[str, float]


@contextmanager
def collector_off() -> Iterator[None]:
    """As timeit has it. That favours the baselines, which allocate more."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def us_each(run: Callable[[int], object], count: int, lead_in: int = LEAD_IN_TICKS) -> float:
    """The time of `run(count)`, divided by the count."""
    with collector_off():
        run(lead_in)
        start = perf_counter()
        run(count)
        return (perf_counter() - start) * 1e6 / count


def advance_by_system(session: Session[Any], ticks: int) -> Times:
    """Advance, and give the microseconds that each step of the schedule took, less the timer's."""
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


def share_out(us: float, rounds: Sequence[Times]) -> Times:
    """Divide a tick that ran without stopwatches as they divided it in these rounds."""
    parts = {name: median(each[name] for each in rounds) for name in rounds[0]}
    total = sum(parts.values())
    return {name: us * part / total for name, part in parts.items()}


def bare_session(systems: Sequence[Any], components: ModuleType) -> Session[None]:
    """An empty world, whose tick is these systems. They are kept, so must not refer to it."""
    game = Game[None](
        name="bench",
        components=components,
        setup=lambda world, tables: None,
        commands=(),
        pacing=Pacing.REAL_TIME,
        systems=tuple(systems),
    )
    rules = Rules(
        games=(game,), streams=(), dump_tables=str, load_tables=lambda data: None, warn=print
    )
    return Session(rules, None, 0)


@system
def idle(clock: Clock) -> None:
    pass


@cache
def _idle_session() -> Session[None]:
    return bare_session([idle] * _IDLE_SYSTEMS, sys.modules[__name__])


def _idle_step_us() -> tuple[float, float]:
    """What a compiled step that does nothing costs just now, and what a stopwatch adds to it."""
    session = _idle_session()
    untimed = us_each(session.advance, _IDLE_TICKS) / _IDLE_SYSTEMS
    with stopwatches(session) as seconds:
        session.advance(_IDLE_TICKS)
    timed = seconds[idle.__name__] * 1e6 / (_IDLE_TICKS * _IDLE_SYSTEMS)
    return untimed, max(timed - untimed, 0)
