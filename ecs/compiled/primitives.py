"""The compiled versions of `prefetch` and of the functions in `raw.py`, registered with numba."""

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir as llvm
from numba.core import cgutils, types
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin
from numba.np.arrayobj import populate_array

from ecs.arrays import prefetch
from ecs.compiled import raw
from ecs.compiled.lowering import WORD
from ecs.state.store import WORD_BYTES

_CACHE_LINE_BYTES = 64

Typer = Callable[[Sequence[Any], dict[str, Any]], Any]
"""Takes the types of the positional and named arguments, and returns a signature or None."""
Generator = Callable[[Any, Any, Any, Sequence[Any]], Any]
"""Takes numba's context, the builder, the signature and the arguments, and emits the code."""


def builtin(key: Any, typer: Typer, generate: Generator, *, literal: bool = False) -> Any:
    """Make a call of `key` compile to the instructions that `generate` writes."""

    def generic(self: Any, positional: Sequence[Any], named: dict[str, Any]) -> Any:
        return typer(positional, named)

    body = {"key": staticmethod(key), "generic": generic, "prefer_literal": literal}
    infer_global(key, types.Function(type("Template", (AbstractTemplate,), body)))
    lower_builtin(key, types.VarArg(types.Any))(generate)
    return key


def word_at(builder: Any, address: Any, place: int = 0) -> Any:
    """A pointer to the word that lies `place` words after an address."""
    return builder.gep(builder.inttoptr(address, WORD.as_pointer()), [WORD(place)], inbounds=True)


def load_size(builder: Any, pointer: Any) -> Any:
    """Load a length, and tell the optimiser that it is not negative, which saves many checks."""
    size = builder.load(pointer)
    size.set_metadata("range", builder.module.add_metadata([WORD(0), WORD(2**48)]))
    return size


def array_at(context: Any, builder: Any, kind: Any, address: Any, shape: list[Any]) -> Any:
    """A C-ordered array over memory that Python keeps alive."""
    size = context.get_abi_sizeof(context.get_data_type(kind.dtype))
    strides = [WORD(size)]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    array = context.make_array(kind)(context, builder)
    data = builder.inttoptr(address, array.data.type)
    populate_array(array, data, shape, strides, WORD(size), meminfo=None)
    return array._getvalue()


def call_python(context: Any, builder: Any, owner: Any, name: str, argument: Any) -> Any:
    """Call a method of a Python object. The GIL is held throughout, and errors propagate."""
    python = context.get_python_api(builder)
    number = python.long_from_longlong(argument)
    result = python.call_method(builder.inttoptr(owner, python.pyobj), name, (number,))
    python.decref(number)
    with builder.if_then(cgutils.is_null(builder, result), likely=False):
        context.call_conv.return_exc(builder)
    value = python.long_as_longlong(result)
    python.decref(result)
    return value


def _compiled_as(function: Any, returns: Any, *takes: Any) -> Callable[[Generator], Generator]:
    """Register a function's compiled version.

    None in `takes` accepts any type, such as a literal.
    """

    def typer(positional: Sequence[Any], named: dict[str, Any]) -> Any:
        return returns(*(kind or given for kind, given in zip(takes, positional, strict=True)))

    def register(generate: Generator) -> Generator:
        builtin(function, typer, generate, literal=None in takes)
        return generate

    return register


@_compiled_as(raw.words_at, types.int64[::1], types.int64, types.int64)
def _words_at(context: Any, builder: Any, signature: Any, arguments: Sequence[Any]) -> Any:
    return array_at(context, builder, signature.return_type, arguments[0], [arguments[1]])


@_compiled_as(raw.move_words, types.none, types.int64, types.int64, types.int64)
def _move_words(context: Any, builder: Any, signature: Any, arguments: Sequence[Any]) -> Any:
    target, source = (word_at(builder, address) for address in arguments[:2])
    cgutils.raw_memmove(builder, target, source, arguments[2], WORD_BYTES)
    return context.get_dummy_value()


@_compiled_as(prefetch, types.none, None, types.int64)
def _prefetch(context: Any, builder: Any, signature: Any, arguments: Sequence[Any]) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    size, flag = context.get_abi_sizeof(data.type.pointee), llvm.IntType(32)
    start = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
    kind = llvm.FunctionType(llvm.VoidType(), [start.type, flag, flag, flag])
    fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    for offset in range(0, size, _CACHE_LINE_BYTES):  # flags: read, all cache levels, data
        builder.call(fetch, [builder.gep(start, [WORD(offset)]), flag(0), flag(3), flag(1)])
    return context.get_dummy_value()


@_compiled_as(raw.call_entry, types.int64, types.int64, types.int64)
def _call_entry(context: Any, builder: Any, signature: Any, arguments: Sequence[Any]) -> Any:
    """Uses numba's calling convention, which unlike C's carries an error back to the caller."""
    convention, takes = context.call_conv, (types.int64,)
    kind = convention.get_function_type(types.int64, takes)
    entry = builder.inttoptr(arguments[0], kind.as_pointer())
    status, result = convention.call_function(builder, entry, types.int64, takes, arguments[1:])
    with builder.if_then(status.is_error, likely=False):
        convention.return_status_propagate(builder, status)
    return result


@_compiled_as(raw.call_method, types.int64, types.int64, None, types.int64)
def _call_method(context: Any, builder: Any, signature: Any, arguments: Sequence[Any]) -> Any:
    name = signature.args[1].literal_value
    return call_python(context, builder, arguments[0], name, arguments[2])


@_compiled_as(raw.read_timer, types.int64)
def _read_timer(context: Any, builder: Any, signature: Any, arguments: Sequence[Any]) -> Any:
    kind = llvm.FunctionType(WORD, [])
    counter = cgutils.get_or_insert_function(builder.module, kind, "llvm.readcyclecounter")
    return builder.call(counter, [])
