"""The upkeep of pools that goes between a tick's systems: taking in new rows, and dropping old."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from operator import or_
from typing import Any, NamedTuple

from ecs.calls import Calls
from ecs.compiled.loop import NEAR_PYTHON, NEXT_ID
from ecs.compiled.rows import drop_gone, join_staged, merge_staged
from ecs.game import System
from ecs.records import Attached, Pooled, Records
from ecs.state.store import WORD_BYTES
from ecs.system import CompiledSystem, Dropped, Join, Parameter, Spawn
from ecs.world import World

_Gate = Callable[[World, Any], int]
"""Gives the address of a `Step.gate`, for a kind of record."""


def _always(world: World, kind: Any) -> int:
    return world.counters_address + NEXT_ID * WORD_BYTES  # no id is 0


def _near_python(world: World, kind: Any) -> int:
    return world.counters_address + NEAR_PYTHON * WORD_BYTES


def _with_staged(world: World, kind: Any) -> int:
    return world.stores[kind].staged.count_address


def _with_any(world: World, kind: Any) -> int:
    store = world.stores[kind] if issubclass(kind, Pooled) else world.events.store(kind)
    return store.count_address


class Upkeep(NamedTuple):
    """One of the runtime's kernels, run on one pool."""

    kernel: Any
    kind: type[Pooled]
    gate: _Gate


Task = CompiledSystem | Upkeep | System[Any]


def with_upkeep(systems: Sequence[Any], callees: Sequence[CompiledSystem]) -> Iterator[Task]:
    """The systems in order, with the upkeep of their pools in between.

    A pool drops its rows once a tick: before the first system that takes `Dropped`, or at the end.
    """
    touched: dict[type[Pooled], None] = {}
    marked, dropped, of_callees = set[type[Pooled]](), set[type[Pooled]](), _use_of(*callees)
    for system in systems:
        parts = [each for each in (getattr(system, "condition", None), system) if each]
        use = _use_of(*(each for each in parts if isinstance(each, CompiledSystem)))
        use = use.together_with(of_callees) if use.calls else use
        touched |= use.touched
        marked.update(use.touched if use.marks else ())
        yield from (Upkeep(drop_gone, k, _always) for k in use.dropped if k not in dropped)
        dropped.update(use.dropped)
        yield from parts
        yield from sorted(use.joins, key=lambda join: join.kernel is merge_staged)
    for kind in touched:
        if kind not in dropped and not kind.is_lasting:
            yield Upkeep(drop_gone, kind, _with_any if kind in marked else _near_python)


class _Use(NamedTuple):
    """What some systems do with pools. Each dict serves as a set that keeps its order."""

    touched: dict[type[Pooled], None]
    dropped: dict[type[Pooled], None]
    joins: dict[Upkeep, None]
    """The upkeep that takes in the rows that they spawn."""
    marks: bool
    """Whether they may mark rows as gone."""
    calls: bool

    def together_with(self, other: "_Use") -> "_Use":
        return _Use._make(map(or_, self, other))


@lru_cache(maxsize=512)
def _use_of(*systems: CompiledSystem) -> _Use:
    taken = [parameter for each in systems for parameter in each.parameters]

    def kinds_taken_as(*accesses: Any) -> dict[type[Pooled], None]:
        return {kind: None for access, kinds in taken if access in accesses for kind in kinds}

    joins = (
        Upkeep(merge_staged if issubclass(kind, Attached) else join_staged, kind, _with_staged)
        for kind in kinds_taken_as(Spawn)
    )
    return _Use(
        touched=kinds_taken_as(Records, Join, Spawn),
        dropped=kinds_taken_as(Dropped),
        joins=dict.fromkeys(joins),
        marks=any(each.may_set_gone for each in systems),
        calls=Parameter(tuple, (Calls,)) in taken,
    )


def is_drop(task: Task) -> bool:
    return isinstance(task, Upkeep) and task.kernel is drop_gone


def gate_of(world: World, task: Task) -> int:
    """The address of the word that says whether a task has anything to do."""
    if isinstance(task, Upkeep):
        return task.gate(world, task.kind)
    kind = getattr(task, "idle_without", None)
    return _with_any(world, kind) if kind else _always(world, kind)
