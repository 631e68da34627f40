"""The disk cache of machine code. A file that is stale or damaged never runs.

numba's own cache watches only the file that a function is in, and trusts what it reads.
"""

import hashlib
import pickle
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

from ecs.cache_folder import cache_folder
from ecs.compiled.fingerprint import fingerprint_of
from ecs.compiled.shapes import Array, Group, Shape, shape_of
from ecs.kernel import CalledKernel, Kernel
from ecs.records import bool_fields
from ecs.system import CompiledSystem, next_pair

_CHECKSUM_BYTES = 32
_loaded: dict[str, Any] = {}


def machine_code(compiled: Kernel, may_compile: bool) -> tuple[Callable[..., Any], int] | None:
    """A function that Python can call with checked arguments, and the address of its code.

    Returns None if the code is not cached and `may_compile` is false.
    """
    with global_compiler_lock:
        fingerprint = "\n".join(
            [_toolchain(), *_signature(compiled), *fingerprint_of(compiled.function)]
        )
        digest = hashlib.sha256(fingerprint.encode(errors="backslashreplace")).hexdigest()[:24]
        name = f"{compiled.__name__.strip('<>')}-{digest}"
        result = _loaded.get(name) or _read(name) or (may_compile and _compile(compiled, name))
        if not result:
            return None
        _loaded[name] = result
        address = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
        return result.entry_point, address


def _read(name: str) -> Any:
    try:
        data = (cache_folder() / name).read_bytes()
    except (OSError, RuntimeError):  # RuntimeError: there is no home folder
        return None
    checksum, payload = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    if checksum != _checksum(name, payload):
        return None
    return CompileResult._rebuild(cpu_target.target_context, *pickle.loads(payload))


def _compile(compiled: Kernel, name: str) -> Any:
    from ecs.compiled.compiler import compile_entry

    result = compile_entry(compiled, name)
    if not result.library.has_dynamic_globals:  # such addresses are valid in this process alone
        payload = serialize.dumps(result._reduce())
        with suppress(OSError, RuntimeError):  # it is then compiled again on the next start
            folder = cache_folder()
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                Path(scratch, name).write_bytes(_checksum(name, payload) + payload)
                Path(scratch, name).replace(folder / name)
    return result


def _checksum(name: str, payload: bytes) -> bytes:
    return hashlib.sha256(name.encode() + payload).digest()


@cache
def _toolchain() -> str:
    """The library versions, the processor and this package's source, which all affect the code."""
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    machine = cpu_target.target_context.codegen().magic_tuple()
    options = numba.config.OPT, numba.config.BOUNDSCHECK
    return str(
        (versions, machine, options, hashlib.sha256(sources).digest(), *fingerprint_of(next_pair))
    )


def _signature(compiled: Kernel) -> Iterator[str]:
    if isinstance(compiled, CalledKernel):
        yield from map(_layout, compiled.shapes.values())
    elif isinstance(compiled, CompiledSystem):
        yield str(compiled.is_condition)
        for access, kinds in compiled.parameters:
            yield access.__name__
            for kind in kinds:
                yield str([each.__name__ for each in kind.__mro__])
                yield _layout(shape_of(kind)) if access is tuple else _fields(kind.dtype)


def _layout(shape: Shape) -> str:
    if isinstance(shape, Group):
        members = {name: _layout(each) for name, each in shape.members.items()}
        return f"{shape.kind.__module__}.{shape.kind.__qualname__} {members}"
    return f"{shape!r} {_fields(shape.dtype)}" if isinstance(shape, Array) else repr(shape)


def _fields(dtype: np.dtype[Any]) -> str:
    return f"{dtype} {sorted(bool_fields(dtype))}"
