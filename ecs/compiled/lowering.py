"""Our changes to numba's last step, in which typed statements become LLVM instructions.

Errors carry their line, indexing is checked at the cost of one comparison, and statements that
would give another result than Python does are refused.
"""

import random
from collections.abc import Iterator
from typing import Any

import numpy as np
from llvmlite import ir as llvm
from numba.core import analysis, callconv, cgutils, compiler, cpu, ir, lowering, typed_passes, types
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.untyped_passes import IRProcessing

from ecs.compiled.fingerprint import name_of
from ecs.compiled.mistakes import Fault, MistakeError, mistake_in

WORD = llvm.IntType(64)

known_bools: dict[Any, set[str]] = {}
"""The bool fields of each record, by numba's type for it. numba itself sees them as ints."""


class _FaultsWithLines(callconv.CPUCallConv):
    """Turns each error that a function can raise into a `Fault` that says where."""

    def return_user_exc(
        self, builder: Any, exc: Any, exc_args: Any = None, *_: Any, **__: Any
    ) -> None:
        lower = self.context.lower
        function, place = lower.source, lower.loc
        if builder is lower.builder and exc is not None:  # not inside one of numba's own functions
            offset = place.line - function.__code__.co_firstlineno
            exc, exc_args = Fault, (exc, exc_args or (), name_of(function), offset)
        super().return_user_exc(builder, exc, exc_args)


class _Context(cpu.CPUContext):
    """numba's context while one of our functions is lowered. `lower` is the object at work."""

    lower: "_Lower"
    call_conv = property(_FaultsWithLines)


def refusal(context: Any, problem: str, advice: str) -> MistakeError:
    """The error for a mistake in the statement that is being lowered."""
    lower = context.lower
    return mistake_in(lower.source, problem, advice, lower.loc.line)


def field_value(context: Any, builder: Any, record: Any, name: str, value: Any, kind: Any) -> Any:
    """Convert a value for storing in a record's field. A lossy conversion is refused."""
    if not isinstance(kind, types.Number | types.Boolean | types.IntEnumMember):
        raise refusal(context, f"the field `{name}` can only hold a number", "")
    if name in known_bools.get(record, ()):
        return builder.zext(context.is_true(builder, types.unliteral(kind), value), WORD)
    _refuse_fraction(context, f"the field `{name}` is an int", record.typeof(name), kind)
    return context.cast(builder, value, kind, record.typeof(name))


def _refuse_fraction(context: Any, target: str, target_kind: Any, kind: Any) -> None:
    if isinstance(kind, types.Float) and isinstance(target_kind, types.Integer):
        problem = f"{target}, and would lose the fraction of a float"
        raise refusal(context, problem, "Round the value with `int()`, or keep it as a float.")


def _has_id(kind: Any) -> bool:
    return isinstance(kind, types.Record) and [*kind.fields][:2] == ["gone", "id"]


class _Lower(lowering.Lower):
    context: Any

    def init(self) -> None:
        super().init()
        self.source = self.func_ir.func_id.func.source
        self.context.__class__, self.context.lower = _Context, self  # a copy, for this function
        self.context.error_model = callconv.create_error_model("python", self.context)

    def lower_inst(self, inst: Any) -> None:
        if isinstance(inst, ir.Print):
            advice = "Run it with NUMBA_DISABLE_JIT=1 while you print, or `Emit` an event."
            raise refusal(self.context, "compiled code cannot print", advice)
        if isinstance(inst, ir.Assign):
            self._refuse_chance(self.typeof(inst.target.name))
        is_store = isinstance(inst, ir.SetAttr | ir.StaticSetItem)
        if is_store and isinstance(self.typeof(inst.target.name), types.Record):
            self._set_field(inst, inst.attr if isinstance(inst, ir.SetAttr) else inst.index)
        else:
            super().lower_inst(inst)

    def lower_getitem(self, resty: Any, expr: Any, value: Any, index: Any, signature: Any) -> Any:
        if (element := self._element(value, index)) is None:
            return super().lower_getitem(resty, expr, value, index, signature)
        kind = self.typeof(value.name).dtype
        item = self.context.unpack_value(self.builder, kind, element)
        return self.context.cast(self.builder, item, kind, resty)

    def lower_setitem(self, target: Any, index: Any, value: Any, signature: Any) -> Any:
        given, held = self.typeof(value.name), getattr(self.typeof(target.name), "dtype", None)
        _refuse_fraction(self.context, "the array holds ints", held, given)
        if _has_id(held):
            problem = "a pool's row cannot be replaced whole, since it would take the other's id"
            raise refusal(self.context, problem, "Set its fields one by one.")
        if not isinstance(given, types.Number | types.Boolean) or not (
            element := self._element(target, index)
        ):
            return super().lower_setitem(target, index, value, signature)
        kind = self.typeof(target.name).dtype
        item = self.context.cast(self.builder, self.loadvar(value.name), given, kind)
        return self.context.pack_value(self.builder, kind, item, element)

    def _element(self, array: Any, index: Any) -> Any:
        """The bounds-checked address of `array[index]`, or None for any other kind of indexing."""
        array_type, index_type = self.typeof(array.name), index and self.typeof(index.name)
        is_plain = isinstance(array_type, types.Array) and array_type.layout == "C"
        if not (is_plain and array_type.ndim == 1 and isinstance(index_type, types.Integer)):
            return None
        builder = self.builder
        value = self.loadvar(array.name)
        fields = self.context.make_array(array_type)(self.context, builder, value)
        length = builder.extract_value(fields.shape, 0)
        place = self.context.cast(builder, self.loadvar(index.name), index_type, types.int64)
        checked = cgutils.alloca_once(builder, WORD)
        builder.store(place, checked)
        # Read as unsigned, a negative index is too large as well, so one comparison finds both.
        with builder.if_then(builder.icmp_unsigned(">=", place, length), likely=False):
            from_end = builder.add(place, length) if index_type.signed else place
            with builder.if_then(builder.icmp_unsigned(">=", from_end, length), likely=False):
                self.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
            builder.store(from_end, checked)
        return builder.gep(fields.data, [builder.load(checked)], inbounds=True)

    def _set_field(self, inst: Any, name: str | int) -> None:
        record, value = self.typeof(inst.target.name), inst.value.name
        name = name if isinstance(name, str) else [*record.fields][name]
        if name == "id" and _has_id(record):
            raise refusal(self.context, "an entity's id cannot change", "`add` gives ids.")
        given = self.loadvar(value), self.typeof(value)
        stored = field_value(self.context, self.builder, record, name, *given)
        store = self.context.get_setattr(name, types.none(record, record.typeof(name)))
        store(self.builder, (self.loadvar(inst.target.name), stored))

    def _refuse_chance(self, kind: Any) -> None:
        owner = getattr(getattr(kind, "typing_key", None), "__self__", None)
        if isinstance(owner, random.Random | np.random.RandomState):
            advice = (
                "Use `ecs.splitmix.chance(seed, index)`, with a seed that is kept in a `Single`."
            )
            raise refusal(self.context, "this chance would differ in a replay", advice)


@register_pass(mutates_CFG=True, analysis_only=False)
class _Typing(typed_passes.NopythonTypeInference):
    """Lets a routine return an array. That is safe because compiled code cannot allocate one."""

    _name = "tessera_typing"

    def run_pass(self, state: Any) -> bool:
        context, state.targetctx = state.targetctx, state.targetctx.subtarget(enable_nrt=True)
        super().run_pass(state)
        state.targetctx = context
        return True


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.BaseNativeLowering):
    _name = "tessera_lowering"
    lowering_class = _Lower


@register_pass(mutates_CFG=False, analysis_only=True)
class _RefuseUnset(FunctionPass):
    """Refuses a variable that may be read before it is set. numba would read it as 0."""

    _name = "tessera_refuse_unset"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for name, line in _unset_reads(state.func_ir.blocks):
            problem = f"`{name}` may be read here before it has been given a value"
            advice = "Set it before the loop or branch that may be passed over."
            raise mistake_in(state.func_id.func.source, problem, advice, line)
        return False


def _unset_reads(blocks: dict[int, Any]) -> Iterator[tuple[str, int]]:
    """The name and line of each read that some path reaches without setting the variable."""
    uses, flow = analysis.compute_use_defs(blocks), analysis.compute_cfg_from_blocks(blocks)
    for name in sorted({each for used in uses.usemap.values() for each in used}):
        reached = [min(blocks)] if name.isidentifier() else []  # the others are numba's own
        for label in reached:
            if name in uses.usemap[label]:
                readers = (s for s in blocks[label].body if name in [v.name for v in s.list_vars()])
                yield name, next(readers).loc.line
            if name not in uses.defmap[label]:
                reached += [each for each, _ in flow.successors(label) if each not in reached]


class Pipeline(compiler.CompilerBase):
    """numba's pipeline with our passes. It compiles a copy, whose `source` is the original."""

    def define_pipelines(self) -> list[Any]:
        manager = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        manager.add_pass_after(_RefuseUnset, IRProcessing)
        ours = {typed_passes.NopythonTypeInference: _Typing, typed_passes.NativeLowering: _Lowering}
        manager.passes = [(ours.get(step, step), about) for step, about in manager.passes]
        manager.finalize()
        return [manager]
