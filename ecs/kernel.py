"""Kernels: plain per-entity Python that numba compiles on first use, or ahead of it."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_kernels: list["Kernel"] = []


class Kernel:
    """A function that replaces itself with machine code."""

    # As a slot, `__call__` is the instance's own, so a call passes through no Python frame.
    __slots__ = ("__call__", "function", "ready")

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.ready = False
        self.__call__: Callable[..., Any] = self._compile_and_call

    def compile(self) -> None:
        """Compile it, or load it from the disk cache."""
        from ecs.compiler import compile_kernel  # numba is slow to import

        self.__call__ = compile_kernel(self.function)
        self.ready = True

    def _compile_and_call(self, *arguments: Any) -> Any:
        self.compile()
        return self.__call__(*arguments)


def kernel(function: F) -> F:
    """Mark a function that systems call, by position. Its annotations are its signature.

    It may not allocate: it writes into arrays that it is handed.
    """
    _kernels.append(Kernel(function))
    return cast(F, _kernels[-1])


def routine(function: F) -> F:
    """Mark a function that kernels call. From Python it stays an ordinary function."""
    vars(function)["is_routine"] = True
    return function


def all_kernels() -> list[Kernel]:
    return list(_kernels)


def pending_kernels() -> list[Kernel]:
    """The imported kernels that would stall their first caller."""
    return [each for each in _kernels if not each.ready]
