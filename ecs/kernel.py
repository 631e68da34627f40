"""Kernels: plain Python that numba compiles on first use, or ahead of it."""

import os
from collections.abc import Callable
from functools import cached_property, update_wrapper
from operator import call
from typing import Any, TypeVar, cast

import numpy as np

from ecs.compiled.mistakes import Fault, explain
from ecs.compiled.shapes import Shape, check_argument, shapes_of

F = TypeVar("F", bound=Callable[..., Any])

JIT_IS_OFF = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")
"""If true, every kernel and system runs as plain Python, and numba is never imported."""


class Kernel:
    """A function that becomes machine code when it is first needed."""

    __name__: str

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(cast(Any, self), function)
        self.function = function
        self.ready = JIT_IS_OFF
        self._call, self._entry = function, id(function)

    def compile(self) -> None:
        """Compile it, or load it from the disk cache."""
        self._prepare(may_compile=True)

    def load(self) -> bool:
        """Load it if it is in the disk cache, which is quick. Returns whether it is ready."""
        return self._prepare(may_compile=False)

    def _prepare(self, *, may_compile: bool) -> bool:
        if not self.ready:
            from ecs.compiled.cache import machine_code  # numba is slow to import

            if found := machine_code(self, may_compile):
                (self._call, self._entry), self.ready = found, True
        return self.ready

    @property
    def entry(self) -> int:
        """The address by which the schedule's loop calls it."""
        if not self.ready:
            self.compile()
        return self._entry


class CalledKernel(Kernel):
    """A kernel that Python calls. Its arguments are checked against its annotations."""

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        return shapes_of(self.function)

    @cached_property
    def _checks(self) -> list[Callable[[Any], bool]]:
        return [shape.fits for shape in self.shapes.values()]

    def __call__(self, *arguments: Any) -> Any:
        if len(arguments) != len(self.shapes):
            raise TypeError(
                f"{self.__name__} takes {len(self.shapes)} arguments, not {len(arguments)}"
            )
        if not all(map(call, self._checks, arguments)):
            for (name, shape), value in zip(self.shapes.items(), arguments, strict=True):
                check_argument(shape, value, f"`{name}` of {self.__name__}")
        if not self.ready:
            self.compile()
        try:
            result = self._call(*arguments)
        except Fault as fault:
            raise explain(fault) from None
        return _plain(result) if JIT_IS_OFF else result


def kernel(function: F) -> F:
    """Mark a compiled function that Python calls, by position. Its annotations are its signature.

    It may not allocate: it writes into arrays that it is handed.
    """
    return cast(F, CalledKernel(function))


def routine(function: F) -> F:
    """Mark a function that compiled code calls. From Python it stays an ordinary function."""
    vars(function)["is_routine"] = True
    return function


def _plain(value: Any) -> Any:
    """Convert numpy's numbers to Python's, so that the result is what compiled code would
    return."""
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return value.item() if isinstance(value, np.generic) else value
