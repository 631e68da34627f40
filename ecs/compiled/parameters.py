"""A system's parameters in compiled code: their types, and how each is read from the world.

A system is called with the address of a list of addresses (see `ecs/running/arguments.py`).
"""

import inspect
from collections import namedtuple
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from typing import Any

import numba
from llvmlite import ir as llvm
from numba.core import callconv, cgutils, imputils, types
from numba.core.typing.templates import AttributeTemplate, bound_function, infer_getattr, signature
from numba.extending import lower_builtin, lower_getattr, models, register_model

from ecs.compiled.lowering import WORD, field_value, known_bools, refusal
from ecs.compiled.primitives import array_at, builtin, call_python, load_size, word_at
from ecs.compiled.shapes import Array, Number, Shape, shape_of
from ecs.records import Attached, PooledEntity, Record, Single, bool_fields, field_names
from ecs.state.store import ADDRESS, CAPACITY, COUNT, OWNER
from ecs.system import Clock, Emit, Join, Parameter, Spawn

record_names: dict[Any, str] = {}
"""The class name of each record type, for messages. numba knows a record only by its fields."""


def record_type(kind: type[Record]) -> Any:
    return _element_type(kind.dtype, kind.__name__)


def _element_type(dtype: Any, name: str) -> Any:
    element = numba.from_dtype(dtype)
    record_names[element], known_bools[element] = name, bool_fields(dtype)
    return element


def type_of(shape: Shape) -> Any:
    if isinstance(shape, Number):
        return {int: types.int64, float: types.float64, bool: types.boolean}[shape.kind]
    if isinstance(shape, Array):
        return types.Array(_element_type(shape.dtype, shape.name), shape.dimensions, "C")
    return types.BaseTuple.from_types([*map(type_of, shape.members.values())], shape.kind)


def load_parameter(
    context: Any, builder: Any, parameter: Parameter, addresses: Iterator[Any]
) -> Any:
    access, (kind, *_) = parameter
    value_type = parameter_type(parameter)
    if access in (Spawn, Emit):
        return cgutils.make_anonymous_struct(builder, [next(addresses), next(addresses)])
    if access is Join:
        pools = [_rows(context, builder, each, next(addresses)) for each in value_type.pools]
        return cgutils.make_anonymous_struct(builder, pools)
    if access not in (Single, tuple):
        return _rows(context, builder, value_type, next(addresses))
    slot = next(addresses)
    if kind is Clock:
        return context.make_tuple(builder, value_type, [builder.load(word_at(builder, slot))])
    words = (word_at(builder, slot, place) for place in count())
    address = builder.load(next(words))
    with builder.if_then(cgutils.is_null(builder, address), likely=False):
        message = (
            f"the world has no {kind.__name__}; `put` one in the game's `setup` or in a `derive` "
            "system, or mark this system `@only_if` there is one"
        )
        callconv.CPUCallConv(context).return_user_exc(builder, LookupError, (message,))
    if access is Single:
        return builder.inttoptr(address, context.get_value_type(value_type))
    return _load(context, builder, shape_of(kind), words)


def parameter_type(parameter: Parameter) -> Any:
    access, kinds = parameter
    if access in (Spawn, Emit):
        return _Outlet(kinds[0], access is Spawn)
    if access is Join:
        return JoinType(*(record_type(each)[::1] for each in kinds))
    if access is tuple:
        return type_of(shape_of(kinds[0]))
    return record_type(kinds[0]) if access is Single else record_type(kinds[0])[::1]


def _rows(context: Any, builder: Any, kind: Any, header: Any) -> Any:
    address = builder.load(word_at(builder, header, ADDRESS))
    length = load_size(builder, word_at(builder, header, COUNT))
    return array_at(context, builder, kind, address, [length])


def _load(context: Any, builder: Any, shape: Shape, words: Iterator[Any]) -> Any:
    """Read a value from the words that `Shape.words` wrote."""
    kind = type_of(shape)
    if isinstance(shape, Number):
        word = builder.load(next(words))
        if shape.kind is float:
            return builder.bitcast(word, llvm.DoubleType())
        return context.cast(builder, word, types.int64, kind)
    if isinstance(shape, Array):
        address = builder.load(next(words))
        lengths = [load_size(builder, next(words)) for _ in range(shape.dimensions)]
        return array_at(context, builder, kind, address, lengths)
    members = [_load(context, builder, each, words) for each in shape.members.values()]
    return context.make_tuple(builder, kind, members)


# A record that compiled code makes is a named tuple: a value, with no memory of its own.


@cache
def _value_type(kind: type[Record]) -> Any:
    fields = [numba.from_dtype(kind.dtype[name]) for name in field_names(kind)]
    return types.BaseTuple.from_types(fields, namedtuple(kind.__name__, field_names(kind)))


@cache
def constructor(kind: type[Record]) -> Any:
    """The object that replaces a record's class in the globals of compiled code that calls it."""

    def typer(positional: Sequence[Any], named: dict[str, Any]) -> Any:
        given = {f"_{place}": each for place, each in enumerate(positional)} | named
        parameters = [inspect.Parameter(n, inspect.Parameter.POSITIONAL_OR_KEYWORD) for n in given]
        # An extra last argument carries the names, since `generate` is given only the types.
        names = inspect.Parameter("_names", inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None)
        call = _value_type(kind)(*given.values(), types.Omitted(tuple(given)))
        return call.replace(pysig=inspect.Signature([*parameters, names]))

    def generate(context: Any, builder: Any, call: Any, arguments: Sequence[Any]) -> Any:
        given = dict(zip(call.args[-1].value, zip(arguments, call.args, strict=True), strict=False))
        if wrong := sorted((given.keys() | kind.defaults.keys()) ^ set(field_names(kind))):
            problem = f"{kind.__name__} has missing or unknown fields: {', '.join(wrong)}"
            raise refusal(context, problem, f"Give by name: {', '.join(field_names(kind))}.")
        if issubclass(kind, Attached) and "id" not in given:
            advice = f"Say whose it is, as in `{kind.__name__}(id=owner.id, ...)`."
            raise refusal(context, f"this {kind.__name__} belongs to no entity", advice)
        values = []
        for name, field in zip(field_names(kind), call.return_type, strict=True):
            if name in given:
                values.append(field_value(context, builder, record_type(kind), name, *given[name]))
            else:
                default = field.cast_python_value(kind.defaults[name])
                values.append(context.get_constant(field, default))
        return context.make_tuple(builder, call.return_type, values)

    return builtin(lambda: kind, typer, generate)


class _Outlet(types.Type):
    """A `Spawn` or an `Emit`: the addresses of a store's header, and of the world's next id."""

    def __init__(self, kind: type[Record], spawns: bool) -> None:
        super().__init__(f"{'Spawn' if spawns else 'Emit'}[{kind.__name__}]")
        self.kind, self.spawns = kind, spawns

    @property
    def key(self) -> Any:
        return self.kind, self.spawns


@register_model(_Outlet)
class _OutletModel(models.StructModel):
    def __init__(self, manager: Any, kind: _Outlet) -> None:
        super().__init__(manager, kind, [("header", types.int64), ("next_id", types.int64)])


@infer_getattr
class _OutletAttributes(AttributeTemplate):
    key = _Outlet

    def resolve_next_id(self, outlet: _Outlet) -> Any:
        return types.int64 if outlet.spawns else None

    @bound_function("tessera.add")
    def resolve_add(self, outlet: _Outlet, positional: Sequence[Any], named: Any) -> Any:
        return signature(types.int64, *positional) if len(positional) == 1 and not named else None


@lower_getattr(_Outlet, "next_id")
def _next_id(context: Any, builder: Any, kind: _Outlet, outlet: Any) -> Any:
    return builder.load(word_at(builder, builder.extract_value(outlet, 1)))


@lower_builtin("tessera.add", _Outlet, types.Any)
def _add(context: Any, builder: Any, call: Any, arguments: Sequence[Any]) -> Any:
    (outlet, given), (header, next_id) = call.args, cgutils.unpack_tuple(builder, arguments[0], 2)
    kind, names = outlet.kind, field_names(outlet.kind)
    if given not in (_value_type(kind), record_type(kind)):
        advice = f"Write `add({kind.__name__}(...))`."
        raise refusal(context, f"a {outlet} takes only a {kind.__name__}", advice)
    values = {
        name: context.get_getattr(given, name)(context, builder, given, arguments[1], name)
        for name in names
    }
    used = builder.load(word_at(builder, header, COUNT))
    more, capacity = builder.add(used, WORD(1)), builder.load(word_at(builder, header, CAPACITY))
    with builder.if_then(builder.icmp_signed(">", more, capacity), likely=False):
        owner = builder.load(word_at(builder, header, OWNER))
        call_python(context, builder, owner, "reserve", more)
    if outlet.spawns:
        values["gone"] = WORD(0)  # it may be a copy of one that was dropped
    if outlet.spawns and issubclass(kind, PooledEntity):
        values["id"] = builder.load(word_at(builder, next_id))
        builder.store(builder.add(values["id"], WORD(1)), word_at(builder, next_id))
    start = builder.load(word_at(builder, header, ADDRESS))
    row = builder.add(start, builder.mul(used, WORD(kind.dtype.itemsize)))
    for place, value in enumerate(values.values()):
        builder.store(builder.bitcast(value, WORD), word_at(builder, row, place))
    builder.store(more, word_at(builder, header, COUNT))
    return values["id"] if issubclass(kind, PooledEntity | Attached) else WORD(0)


class JoinType(types.SimpleIterableType):
    """The type of a `Join`: two pools' arrays. `compiler.py` generates the step between pairs."""

    def __init__(self, *pools: Any) -> None:
        self.pools = pools
        names = ", ".join(record_names[each.dtype] for each in pools)
        super().__init__(f"Join[{names}]", PairsType(self, names))

    @property
    def key(self) -> Any:
        return self.pools


class PairsType(types.SimpleIteratorType):
    def __init__(self, join: JoinType, names: str) -> None:
        self.join = join
        super().__init__(f"pairs of {names}", types.Tuple([each.dtype for each in join.pools]))

    @property
    def key(self) -> Any:
        return self.join.pools


@register_model(JoinType)
class _JoinModel(models.StructModel):
    def __init__(self, manager: Any, kind: JoinType) -> None:
        super().__init__(manager, kind, [*zip(("first", "second"), kind.pools, strict=True)])


@register_model(PairsType)
class _PairsModel(models.StructModel):
    def __init__(self, manager: Any, kind: PairsType) -> None:
        row = types.EphemeralPointer(types.int64)
        super().__init__(manager, kind, [("join", kind.join), ("one", row), ("other", row)])


@lower_builtin("getiter", JoinType)
def _begin_pairs(context: Any, builder: Any, call: Any, arguments: Sequence[Any]) -> Any:
    pairs = context.make_helper(builder, call.return_type)
    pairs.join = arguments[0]
    pairs.one, pairs.other = (cgutils.alloca_once_value(builder, WORD(0)) for _ in range(2))
    return imputils.impl_ret_borrowed(context, builder, call.return_type, pairs._getvalue())
