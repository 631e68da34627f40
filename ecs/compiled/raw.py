"""The runtime's access to memory and code by address. Nothing here is checked.

These bodies run when Python calls them. Compiled code uses the versions in `primitives.py`.
"""

import ctypes
import time
from typing import Any

import numpy as np

from ecs.arrays import Ints


def words_at(address: int, count: int) -> Ints:
    words = (ctypes.c_int64 * int(count)).from_address(int(address))
    return np.frombuffer(memoryview(words), np.int64)


def move_words(target: int, source: int, count: int) -> None:
    """Copy `count` words from one address to another. The two may overlap."""
    ctypes.memmove(int(target), int(source), int(count) * 8)


def call_entry(entry: int, argument: int) -> int:
    """Call a kernel from int to int, by its `Kernel.entry`. Its errors pass through."""
    return int(_object_at(entry)(int(argument)))


def call_method(owner: int, name: str, argument: int) -> int:
    """Call a Python method from int to int, on the object whose `id()` is `owner`."""
    return int(getattr(_object_at(owner), name)(int(argument)))


def read_timer() -> int:
    """A count that rises evenly with time. In compiled code, its unit depends on the processor."""
    return time.perf_counter_ns()


def _object_at(address: int) -> Any:
    return ctypes.cast(int(address), ctypes.py_object).value
