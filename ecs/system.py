"""Compiled systems. A system's parameters say what it touches, and the runtime supplies them.

| A parameter annotated  | Is                                                       |
| `Records[T]`           | The rows of a pool                                       |
| `Join[A, B]`           | The pairs of rows of the entities that are in both pools |
| `Spawn[T]`             | Where to `add` rows, which join the pool when it ends    |
| `Dropped[T]`           | The rows that were `gone`, which have just been dropped  |
| `Emit[E]`, `Read[E]`   | Where to `add` events; this tick's events so far         |
| A `Single`             | That component, which it may change                      |
| A scratch `NamedTuple` | Numbers and arrays that a `derive` system has packed     |
| `Clock`                | The tick                                                 |
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, get_args, get_origin

from ecs.compiled.fingerprint import fingerprint_of
from ecs.compiled.mistakes import mistake_in
from ecs.compiled.shapes import SUPPORTED, annotations_of, shape_of
from ecs.kernel import Kernel, routine
from ecs.records import OfEntity, Pooled, R_co, Record, Records, Single

A = TypeVar("A", bound=OfEntity)
B = TypeVar("B", bound=OfEntity)
P_contra = TypeVar("P_contra", bound=Pooled, contravariant=True)
E_contra = TypeVar("E_contra", bound=Record, contravariant=True)
S = TypeVar("S")


class Clock(NamedTuple):
    tick: int


class Read(Records[R_co], Protocol[R_co]):
    """This tick's events of one kind, as they were when the system began."""


class Dropped(Records[R_co], Protocol[R_co]):
    """The rows that were `gone`. The pool drops them just before the first system that asks."""


class Emit(Protocol[E_contra]):
    def add(self, event: E_contra, /) -> None: ...


class Spawn(Protocol[P_contra]):
    @property
    def next_id(self) -> int:
        """The id that the next new entity will have."""

    def add(self, row: P_contra, /) -> int:
        """Add a row.

        Returns its entity's id, which is new for a `PooledEntity`, or 0 if it has none.
        """


class Join(Generic[A, B]):
    """The pairs of rows of the entities that are in both pools. Loop over it, in order of id."""

    def __init__(self, first: Records[A], second: Records[B]) -> None:
        self._first, self._second = first, second

    def __iter__(self) -> Iterator[tuple[A, B]]:
        one, other = next_pair(self._first, self._second, 0, 0)
        while one < len(self._first):
            yield self._first[one], self._second[other]
            one, other = next_pair(self._first, self._second, one + 1, other + 1)


@routine
def next_pair(
    first: Records[OfEntity], second: Records[OfEntity], one: int, other: int
) -> tuple[int, int]:
    """From these rows on, the next two with the same id; or the end of `first`."""
    while one < len(first) and other < len(second):
        if first[one].id == second[other].id:
            return one, other
        one = _catch_up(first, one, second[other].id)
        if one < len(first):
            other = _catch_up(second, other, first[one].id)
    return len(first), other


@routine
def _catch_up(rows: Records[OfEntity], row: int, entity: int) -> int:
    """The first row from `row` on whose id is at least `entity`, by a galloping search."""
    stride = 1
    while row < len(rows) and rows[row].id < entity:
        if row + stride < len(rows) and rows[row + stride].id < entity:
            row, stride = row + stride, stride * 2
        else:
            row, stride = row + (stride == 1), max(stride >> 1, 1)
    return row


class Parameter(NamedTuple):
    """`access` is the annotation without its brackets, `Single`, or `tuple` for scratch."""

    access: Any
    kinds: tuple[Any, ...]


_HOLDS: dict[Any, type] = {
    Records: Pooled,
    Spawn: Pooled,
    Dropped: Pooled,
    Join: OfEntity,
    Emit: Record,
    Read: Record,
}


class CompiledSystem(Kernel):
    """A system, or the condition on which a Python system is due."""

    def __init__(self, function: Callable[..., Any], *, is_condition: bool = False) -> None:
        super().__init__(function)
        self.is_condition = is_condition

    @cached_property
    def parameters(self) -> list[Parameter]:
        hints = annotations_of(self.function, "Records[Apple]")
        return [self._parameter(name, hint) for name, hint in hints.items()]

    @cached_property
    def may_set_gone(self) -> bool:
        """Whether it, or anything that it calls, mentions the field `gone`."""
        return any("'gone'" in fact for fact in fingerprint_of(self.function))

    def _parameter(self, name: str, hint: Any) -> Parameter:
        access, kinds = get_origin(hint), get_args(hint)
        if access in _HOLDS:
            if all(isinstance(each, type) and issubclass(each, _HOLDS[access]) for each in kinds):
                return Parameter(access, kinds)
            base = "PooledEntity or Attached" if access is Join else _HOLDS[access].__name__
            problem = f"`{name}` must hold a subclass of {base}"
            advice = "Declare it so, with fields of int and float."
        elif isinstance(hint, type) and issubclass(hint, Single):
            return Parameter(Single, (hint,))
        elif isinstance(hint, type) and issubclass(hint, tuple):
            try:
                shape_of(hint)
            except TypeError as error:
                problem, advice = f"`{name}` holds {error}", f"Compiled code takes {SUPPORTED}."
            else:
                return Parameter(tuple, (hint,))
        else:
            problem = f"a compiled system cannot take {getattr(hint, '__name__', hint)} as `{name}`"
            advice = (
                "Use Records[T], Join[A, B], Spawn[T], Dropped[T], Emit[E], Read[E], Clock, a "
                "subclass of Single, or a scratch NamedTuple. Or remove `@system`, and take "
                "`(world, tables)`."
            )
        raise mistake_in(self.function, problem, advice)


def system(function: Callable[..., None]) -> CompiledSystem:
    """Mark a system that is compiled. It may not allocate, and what it calls is a `@routine`."""
    return CompiledSystem(function)


def due_when(condition: Callable[..., bool]) -> Callable[[S], S]:
    """Run a Python system only on the ticks on which `condition` holds.

    The condition is compiled, and takes what a system takes, so the other ticks stay compiled.
    """
    return mark("condition", CompiledSystem(condition, is_condition=True))


def idle_without(kind: type[Record]) -> Callable[[S], S]:
    """Pass over a compiled system in the ticks that have no rows, or no events, of this kind."""
    return mark("idle_without", kind)


def mark(name: str, value: object) -> Callable[[S], S]:
    """A decorator that leaves a note on a system, for the runtime to read."""

    def note(marked: S) -> S:
        vars(marked)[name] = value
        return marked

    return note
