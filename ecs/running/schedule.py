"""Turns a game's tuple of systems into esper processors, and adds the upkeep of pools.

A Python system with no condition is a processor of its own. Each unbroken stretch of the other
systems is one processor, which hands its steps to the compiled loop.
"""

import time
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import Any, cast

import numpy as np

from ecs.compiled.loop import IN_PYTHON, LAST_TICK, PLACE, Limit, Step, run_ticks
from ecs.game import Callees, Game, System, is_needed
from ecs.kernel import Kernel
from ecs.records import records
from ecs.running.arguments import entry_of, link_callees
from ecs.running.upkeep import Task, Upkeep, gate_of, is_drop, with_upkeep
from ecs.system import CompiledSystem
from ecs.world import World

_NO_LIMITS = records(Limit, [])


class Schedule:
    """The systems of one node, for one world.

    It holds no reference to that world. esper keeps processors alive, so the world would leak.
    """

    def __init__(
        self,
        systems: Sequence[Any],
        callees: Callees,
        after_python: System[Any],
        is_tick: bool = True,
    ) -> None:
        """`after_python` is called after each Python system."""
        self.systems, self.callees = systems, callees
        self.seconds: defaultdict[str, float] | None = None
        """Set it to a `defaultdict(float)`, to have each system's time added there."""
        groups, self.kernels = _plan(tuple(systems), callees, is_tick)
        """Everything that must be compiled before it can run."""
        self.processors: list[System[Any]] = [
            Stretch(self, tasks, after_python) if in_loop else _Python(self, tasks[0], after_python)
            for in_loop, tasks in groups
        ]

    @property
    def only_stretch(self) -> "Stretch | None":
        """The `Stretch` that makes up the whole tick, if one does.

        It can run many ticks at once.
        """
        first = self.processors[0] if len(self.processors) == 1 else None
        return first if isinstance(first, Stretch) else None


def run_now(world: World, config: Any, systems: Sequence[Any], callees: Callees) -> None:
    """Run some systems once, for a command's handler. No tick passes, and no pool drops a row."""
    needed = [each for each in systems if is_needed(each, world, config)]
    for processor in Schedule(needed, callees, lambda *_: None, is_tick=False).processors:
        processor(world, config)


@cache
def kernels_of(game: Game[Any], *, optional: bool = False) -> list[Kernel]:
    """The kernels that every node of a game needs. `optional` adds those of `only_if` systems."""
    systems = [each for each in game.systems if optional or not hasattr(each, "needed")]
    return [*cast(Any, game.kernels), *_kernels_in([*with_upkeep(systems, ())])]


@lru_cache(maxsize=256)
def _plan(
    systems: tuple[Any, ...], callees: Callees, is_tick: bool
) -> tuple[list[tuple[bool, list[Task]]], list[Kernel]]:
    """The tasks of each processor, with whether they run in the compiled loop, and the kernels."""
    used, groups = [each for each in callees if each], []
    tasks = [each for each in with_upkeep(systems, used) if is_tick or not is_drop(each)]
    for in_loop, group in groupby(tasks, _is_in_loop):
        alike = [*group]
        groups += [(True, alike)] if in_loop else [(False, [each]) for each in alike]
    return groups, _kernels_in([*tasks, *used])


def _kernels_in(tasks: list[Task]) -> list[Kernel]:
    parts = (each.kernel if isinstance(each, Upkeep) else each for each in tasks)
    kernels = [*dict.fromkeys(each for each in parts if isinstance(each, Kernel))]
    return [*kernels, cast(Kernel, run_ticks)] if kernels else []


def _is_in_loop(task: Task) -> bool:
    return isinstance(task, CompiledSystem | Upkeep) or hasattr(task, "condition")


def _name_of(task: Task) -> str:
    if isinstance(task, Upkeep):
        return f"{task.kernel.__name__}[{task.kind.__name__}]"
    return getattr(task, "__name__", type(task).__name__)


class _Python:
    """A Python system that runs on every tick."""

    def __init__(self, schedule: Schedule, system: Any, after: System[Any]) -> None:
        self._schedule, self._system, self._after = schedule, system, after

    def __call__(self, world: World, config: Any) -> None:
        start = time.perf_counter()
        self._system(world, config)
        self._after(world, config)
        if (seconds := self._schedule.seconds) is not None:
            seconds[_name_of(self._system)] += time.perf_counter() - start


class Stretch:
    """An esper processor that runs its tasks in the compiled loop."""

    def __init__(self, schedule: Schedule, tasks: list[Task], after_python: System[Any]) -> None:
        self._schedule, self._tasks, self._after_python = schedule, tasks, after_python
        self._steps: Any = None
        self._current: tuple[World, Any] | None = None
        self.more_ticks, self.limits = 0, _NO_LIMITS
        """How many extra ticks the next call may run, and the limits that may stop it sooner."""

    def __call__(self, world: World, config: Any) -> None:
        if self._steps is None:
            link_callees(world, self._schedule.callees)
            steps = [(*self._entry_of(world, e), gate_of(world, e), 0) for e in self._tasks]
            self._steps = np.array(steps, Step.dtype)
        counters, seconds = world.counters, self._schedule.seconds
        counters[LAST_TICK] = world.tick + self.more_ticks
        limits, self.more_ticks, self.limits = self.limits, 0, _NO_LIMITS
        self._current, start = (world, config), time.perf_counter()
        try:
            run_ticks(counters, self._steps, world.events.headers, limits, seconds is not None)
        except Exception as error:
            _name_system(error, self._tasks[counters[PLACE]], world.tick)
            raise
        finally:
            self._current = None
        if seconds is not None:
            self._share_out(time.perf_counter() - start, seconds)
        world.stores.follow_drops()

    def run(self, _: int) -> int:
        """The loop calls this at each step that is in Python."""
        assert self._current
        world, config = self._current
        system: Any = self._tasks[world.counters[PLACE]]
        world.stores.follow_drops()
        system(world, config)
        self._after_python(world, config)
        return 0

    def _entry_of(self, world: World, task: Task) -> tuple[int, int]:
        """The `entry` and `argument` of a task's `Step`."""
        if isinstance(task, Upkeep):
            return task.kernel.entry, world.stores[task.kind].address
        return entry_of(world, task) if isinstance(task, CompiledSystem) else (IN_PYTHON, id(self))

    def _share_out(self, elapsed: float, seconds: defaultdict[str, float]) -> None:
        """Divide the elapsed seconds among the tasks, in proportion to the timer's counts."""
        spent = self._steps["spent"]
        for task, share in zip(self._tasks, spent / max(spent.sum(), 1), strict=True):
            seconds[_name_of(task)] += elapsed * share
        spent[:] = 0


def _name_system(error: Exception, task: Task, tick: int) -> None:
    """Say which system raised an error: in the message of a plain built-in one, or else in a
    note."""
    where = f"in {_name_of(task)}, at tick {tick}"
    is_plain = type(error).__module__ == "builtins" and not isinstance(error, KeyError | OSError)
    if is_plain and len(error.args) == 1 and isinstance(error.args[0], str):
        error.args = (f"{where}: {error.args[0]}",)
    else:
        error.add_note(where)
