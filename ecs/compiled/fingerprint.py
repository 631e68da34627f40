"""A compiled function's fingerprint: the routines, constants and record layouts that it uses.

A digest of it names the function's cached machine code, so no edit can leave stale code in use.
"""

import dis
import sys
from collections.abc import Callable, Iterator
from enum import EnumMeta
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ecs.compiled import mistakes
from ecs.kernel import Kernel
from ecs.records import Record, bool_fields

Function = Callable[..., Any]

_LIBRARIES = {"numpy", "numba", *sys.stdlib_module_names}
"""Their code is not followed, since their version numbers are part of the cache key."""


def as_routine(value: Any) -> Function | None:
    """The Python function to compile, if this is a routine, a kernel or numba's own `@njit`."""
    if isinstance(value, Kernel):
        return value.function
    if isinstance(value, FunctionType):
        return value if hasattr(value, "is_routine") else None
    return getattr(value, "py_func", None) if type(value).__module__.startswith("numba") else None


def name_of(function: Function) -> str:
    return f"{function.__module__}.{function.__qualname__}"


def names_in(code: CodeType) -> list[str]:
    """The globals and attributes that the code uses, including those of nested functions."""
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return [*code.co_names, *(name for each in inner for name in names_in(each))]


def is_library(value: Any) -> bool:
    module = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
    return str(module).partition(".")[0] in _LIBRARIES


def fingerprint_of(function: Function) -> Iterator[str]:
    """Everything that decides what a function compiles to. Its position in its file is left out."""
    return _Walk().function(function)


class _Walk:
    def __init__(self) -> None:
        self._seen: set[int] = set()

    def function(self, function: Function) -> Iterator[str]:
        yield name_of(function)
        if id(function) in self._seen:
            return
        self._seen.add(id(function))
        mistakes.functions[name_of(function)] = function
        code, names = function.__code__, names_in(function.__code__)
        yield from _code(code, code.co_firstlineno)
        used = [function.__globals__[name] for name in names if name in function.__globals__]
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        for value in (*used, *cells, function.__defaults__, function.__kwdefaults__):
            yield from self._value(value, names, ())

    def _value(self, value: Any, names: list[str], within: tuple[Any, ...]) -> Iterator[str]:
        """The facts of one value. `names` are the attributes that the code may read from it."""
        if function := as_routine(value):
            yield from self.function(function)
        elif isinstance(value, np.ndarray):
            yield f"{value.dtype} {value.shape} {value.tobytes().hex()}"
        elif isinstance(value, tuple):
            yield f"{getattr(value, '_fields', '')} {len(value)}"
            for each in value:
                yield from self._value(each, names, within)
        elif isinstance(value, EnumMeta):
            yield repr(dict(value.__members__))
        elif isinstance(value, type) and issubclass(value, Record):
            yield str((value.__name__, value.dtype, value.defaults))
            yield from sorted(bool_fields(value.dtype))
        elif is_library(value) and hasattr(value, "__name__"):
            yield f"{getattr(value, '__module__', '')} {value.__name__}"
        elif isinstance(value, FunctionType):  # it may be registered with numba in another way
            yield from self.function(value)
        elif isinstance(value, ModuleType | type):
            yield f"{value.__name__} {getattr(value, '_fields', '')}"
            for name in names if value not in within else ():
                if name in vars(value) and not name.startswith("__"):
                    yield from self._value(vars(value)[name], names, (*within, value))
        else:
            yield f"{type(value).__name__} {value!r}" if " at 0x" not in repr(value) else ""


def _code(code: CodeType, first_line: int) -> Iterator[str]:
    lines = [line - first_line for _, line in dis.findlinestarts(code) if line]
    yield f"{code.co_code.hex()} {code.co_names} {code.co_varnames} {code.co_argcount} {lines}"
    yield code.co_exceptiontable.hex()
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _code(constant, first_line)
        else:
            is_set = isinstance(constant, frozenset)
            yield repr(sorted(map(repr, constant)) if is_set else constant)
