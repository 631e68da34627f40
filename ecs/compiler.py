"""Compiles a kernel with numba, through a disk cache that cannot go stale.

numba's cache watches only the kernel's own file. Here each kernel is cached in a folder named
by a digest of everything that it reaches: routines, constants and record layouts, in any file.
"""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from enum import EnumMeta
from pathlib import Path
from types import CodeType, ModuleType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba.extending import register_jitable
from platformdirs import user_cache_path

from ecs.records import Records

_CHECKED = bool(numba.config.BOUNDSCHECK)
# Without numba's runtime (`_nrt`) arrays carry no reference counts, which would otherwise be
# raised and lowered at each call of a routine. Checked runs also trap division by zero.
_OPTIONS: dict[str, Any] = {} if _CHECKED else {"_nrt": False, "error_model": "numpy"}

_registered: set[Callable[..., Any]] = set()


def compile_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    if numba.config.DISABLE_JIT:
        return _interpreted(function)
    hints = get_type_hints(function, include_extras=True)
    signature = tuple(_numba_type(hint) for name, hint in hints.items() if name != "return")
    reached = [function]
    facts = [sys.version, numba.__version__, np.__version__, str(_OPTIONS), str(signature)]
    facts += _describe(function.__code__, function, reached)
    for called in reached[1:]:
        if called not in _registered:
            register_jitable(forceinline=True, **_OPTIONS)(called)
            _registered.add(called)
    digest = hashlib.sha256("\n".join(facts).encode()).hexdigest()[:16]
    dispatcher = _cached_dispatcher(function, signature, f"{function.__name__}-{digest}")
    # The bare entry point skips the check of argument types, which is most of a call's cost.
    compiled: Callable[..., Any] = dispatcher if _CHECKED else dispatcher.get_overload(signature)
    return compiled


def _interpreted(function: Callable[..., Any]) -> Callable[..., Any]:
    """Return Python numbers, as compiled code does."""

    def call(*arguments: Any) -> Any:
        return _plain(function(*arguments))

    return call


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return value.item() if isinstance(value, np.generic) else value


def _cached_dispatcher(function: Callable[..., Any], signature: tuple[Any, ...], key: str) -> Any:
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("tessera", False) / "kernels"
    folder = Path(root, key)
    usual_folder = numba.config.CACHE_DIR
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Faced with a read-only folder, numba would fall back on a cache that can go stale.
        tempfile.TemporaryFile(dir=folder).close()
        numba.config.CACHE_DIR = str(folder)
        return numba.njit([signature], cache=True, **_OPTIONS)(function)
    except numba.NumbaError:
        raise
    except Exception:  # a damaged cache file can raise anything as it is unpickled
        shutil.rmtree(folder, ignore_errors=True)
        return numba.njit([signature], **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = usual_folder


def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is Records:
        return numba.from_dtype(get_args(hint)[0].dtype)[::1]
    if get_origin(hint) is Annotated:
        array = get_args(hint)[1]
        return numba.types.Array(numba.from_dtype(np.dtype(array.dtype)), array.dimensions, "C")
    if issubclass(hint, tuple):
        members = get_type_hints(hint, include_extras=True).values()
        return numba.types.BaseTuple.from_types([_numba_type(each) for each in members], hint)
    return {int: numba.int64, float: numba.float64, bool: numba.boolean}[hint]


def _describe(code: CodeType, function: Any, reached: list[Callable[..., Any]]) -> Iterator[str]:
    """Everything that decides what `code` compiles to. Routines met are added to `reached`."""
    yield f"{code.co_code.hex()} {code.co_names} {function.__defaults__}"
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _describe(constant, function, reached)
        else:
            yield repr(constant)
    # A named tuple's field names are not part of its numba type's text.
    yield str([getattr(hint, "_fields", ()) for hint in get_type_hints(function).values()])
    scopes = [function.__globals__]
    for scope in scopes:
        for value in [scope[name] for name in code.co_names if name in scope]:
            if isinstance(value, ModuleType):
                if not any(vars(value) is known for known in scopes):
                    scopes.append(vars(value))
            elif not getattr(value, "is_routine", False):
                yield _describe_constant(value)
            else:
                yield f"{value.__module__}.{value.__qualname__}"
                if value not in reached:
                    reached.append(value)
                    yield from _describe(value.__code__, value, reached)


def _describe_constant(value: Any) -> str:
    if isinstance(value, EnumMeta):
        return repr(dict(value.__members__))
    if isinstance(value, np.ndarray):
        return f"{value.dtype} {value.tolist()}"
    return str(value.__name__) if callable(value) else repr(value)
