"""Compiles a kernel or a system with numba, with all the routines that it calls built into it.

Nothing is compiled in place. Each function is copied, and in the copy's globals every routine and
record class is replaced by something that numba can call.
"""

import inspect
from collections.abc import Sequence
from functools import cache
from itertools import count
from types import CellType, FunctionType, ModuleType
from typing import Any

from numba.core import cgutils, codegen, compiler, errors, imputils, types
from numba.core.registry import cpu_target
from numba.extending import lower_builtin

from ecs.compiled.diagnosis import diagnose
from ecs.compiled.fingerprint import Function, as_routine, fingerprint_of, is_library, names_in
from ecs.compiled.lowering import WORD, Pipeline
from ecs.compiled.mistakes import MistakeError, mistake_in
from ecs.compiled.parameters import PairsType, constructor, load_parameter, parameter_type, type_of
from ecs.compiled.primitives import builtin, word_at
from ecs.kernel import CalledKernel, Kernel
from ecs.records import Record
from ecs.system import CompiledSystem, next_pair

_being_compiled: list[Function] = []


def compile_entry(compiled: Kernel, symbol: str) -> Any:
    """numba's result, with a wrapper for Python. `symbol` is a unique name for the code."""
    if isinstance(compiled, CalledKernel):
        takes = tuple(map(type_of, compiled.shapes.values()))
        result = _compile(compiled.function, takes, symbol)
        _check_result(compiled.function, result.signature.return_type)
        return result
    assert isinstance(compiled, CompiledSystem)
    call = _call_from_addresses(compiled)
    return _compile(lambda addresses: call(addresses), (types.int64,), symbol)


def _call_from_addresses(system: CompiledSystem) -> Any:
    """Wrap a system as a step of the loop, which loads its parameters from a list of addresses.

    The step returns how many steps to skip: 1 for a condition that is false, and otherwise 0.
    """
    takes = tuple(map(parameter_type, system.parameters))
    body = _routine(system.function, takes)
    returns = body.signature.return_type
    if system.is_condition and not isinstance(returns, types.Boolean | types.Number):
        raise mistake_in(system.function, "a condition must return a bool on every path", "")

    def generate(context: Any, builder: Any, call: Any, arguments: Sequence[Any]) -> Any:
        addresses = (builder.load(word_at(builder, arguments[0], place)) for place in count())
        values = [load_parameter(context, builder, each, addresses) for each in system.parameters]
        result = _call(context, builder, body, values)
        if not system.is_condition:
            return WORD(0)
        return builder.zext(builder.not_(context.is_true(builder, returns, result)), WORD)

    return builtin(lambda: system, lambda *_: types.int64(types.int64), generate)


def _check_result(function: Function, kind: Any) -> None:
    if isinstance(kind, types.BaseTuple):
        for member in kind:
            _check_result(function, member)
    elif isinstance(kind, types.Array | types.Record):
        advice = "Return its index, or write into an array that is handed in."
        raise mistake_in(function, "a kernel returns only numbers, not arrays or records", advice)


def _compile(function: Function, takes: tuple[Any, ...], symbol: str | None = None) -> Any:
    """Compile a function. With no `symbol` it is a routine, and is inlined into its callers."""
    if function in _being_compiled:
        raise mistake_in(function, "compiled code cannot call itself", "Write it as a loop.")
    flags, generator = compiler.Flags(), cpu_target.target_context.codegen()
    flags.nrt, flags.boundscheck, flags.no_cfunc_wrapper = False, True, True
    if not symbol:
        flags.forceinline = flags.no_compile = flags.no_cpython_wrapper = True
    library = (_Entry if symbol else _Unfinished)(generator, function.__name__)
    library.enable_object_caching()
    copy = _copy(function, symbol)
    contexts = cpu_target.typing_context, cpu_target.target_context
    _being_compiled.append(function)
    try:
        return compiler.compile_extra(*contexts, copy, takes, None, flags, {}, library, Pipeline)
    except (MistakeError, MemoryError):
        raise
    except Exception as error:  # numba raises KeyError and others, besides its own
        raise diagnose(function, error) from None
    finally:
        _being_compiled.pop()


class _Entry(codegen.JITCodeLibrary):
    """A kernel's or a system's code, optimised once where numba would do it twice."""

    def _optimize_final_module(self) -> None:
        # Loops over records would be vectorised with gathers, at less than half the speed.
        passes, builder = self._codegen._module_pass_manager(loop_vectorize=False)
        passes.run(self._final_module, builder)


class _Unfinished(codegen.JITCodeLibrary):
    """A routine's code. It is optimised only inside its callers, which halves the compile time."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _copy(function: Any, symbol: str | None) -> FunctionType:
    names = names_in(function.__code__)
    scope = function.__globals__ | _replacements(function.__globals__, names, ())
    cells = [CellType(_replacement(c.cell_contents, names, ())) for c in function.__closure__ or ()]
    copy = FunctionType(function.__code__, scope, None, function.__defaults__, tuple(cells))
    copy.__module__, copy.__qualname__ = __name__, symbol or function.__name__
    vars(copy)["source"] = function
    return copy


def _replacements(scope: dict[str, Any], names: list[str], within: tuple[Any, ...]) -> Any:
    return {name: _replacement(scope[name], names, within) for name in names if name in scope}


def _replacement(value: Any, names: list[str], within: tuple[Any, ...]) -> Any:
    if function := as_routine(value):
        return _callable(function, "\n".join(fingerprint_of(function)))
    if isinstance(value, type) and issubclass(value, Record):
        return constructor(value)
    if isinstance(value, ModuleType) and not is_library(value) and value not in within:
        module = ModuleType(value.__name__)
        vars(module).update(vars(value) | _replacements(vars(value), names, (*within, value)))
        return module
    return value


def _routine(function: Function, takes: tuple[Any, ...]) -> Any:
    return _routine_as_of(function, "\n".join(fingerprint_of(function)), takes)


@cache
def _routine_as_of(function: Function, fingerprint: str, takes: tuple[Any, ...]) -> Any:
    """`fingerprint` is only a cache key. It changes when a constant or a routine in use changes."""
    return _compile(function, takes)


@cache
def _callable(function: Function, fingerprint: str) -> Any:
    """The object that replaces a routine in the globals of compiled code that calls it."""
    parameters = inspect.signature(function)

    def typer(positional: Sequence[Any], named: dict[str, Any]) -> Any:
        try:
            given = parameters.bind(*positional, **named).arguments
        except TypeError as error:
            raise errors.TypingError(f"{function.__name__}(): {error}") from None
        typing = cpu_target.typing_context
        takes = tuple(
            types.unliteral(given[name]) if name in given else typing.resolve_value_type(p.default)
            for name, p in parameters.parameters.items()
        )
        return _routine_as_of(function, fingerprint, takes).signature.replace(pysig=parameters)

    def generate(context: Any, builder: Any, call: Any, arguments: Sequence[Any]) -> Any:
        return _call(context, builder, _routine_as_of(function, fingerprint, call.args), arguments)

    return builtin(lambda: function, typer, generate)


def _call(context: Any, builder: Any, routine: Any, arguments: Sequence[Any]) -> Any:
    context.add_linking_libs([routine.library])
    return context.call_internal(builder, routine.fndesc, routine.signature, arguments)


def _next_pair(context: Any, builder: Any, call: Any, arguments: Any, result: Any) -> None:
    """Generate one step of a loop over a `Join`."""
    kind = call.args[0]
    pairs = context.make_helper(builder, kind, arguments[0])
    pools, cursors = cgutils.unpack_tuple(builder, pairs.join, 2), (pairs.one, pairs.other)
    search = _routine(next_pair, (*kind.join.pools, types.int64, types.int64))
    found = _call(context, builder, search, [*pools, *map(builder.load, cursors)])
    rows = cgutils.unpack_tuple(builder, found, 2)
    arrays = [
        context.make_array(each)(context, builder, pool)
        for each, pool in zip(kind.join.pools, pools, strict=True)
    ]
    is_valid = builder.icmp_signed("<", rows[0], builder.extract_value(arrays[0].shape, 0))
    result.set_valid(is_valid)
    with builder.if_then(is_valid):
        records = [builder.gep(each.data, [row]) for each, row in zip(arrays, rows, strict=True)]
        result.yield_(context.make_tuple(builder, kind.yield_type, records))
        for cursor, row in zip(cursors, rows, strict=True):
            builder.store(builder.add(row, WORD(1)), cursor)


lower_builtin("iternext", PairsType)(imputils.iternext_impl(imputils.RefType.BORROWED)(_next_pair))
