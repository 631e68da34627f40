"""Our changes to numba's last step, in which typed statements become LLVM instructions.

Errors carry their line, indexing is checked at the cost of one comparison, and statements that
would give another result than Python does are refused.
"""

from collections.abc import Iterator
from typing import Any

from llvmlite import ir as llvm
from numba.core import analysis, callconv, cgutils, compiler, cpu, ir, lowering, typed_passes, types
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.untyped_passes import IRProcessing

from ecs.compiled.mistakes import Fault, MistakeError, mistake_in
from ecs.compiled.reach import name_of

WORD = llvm.IntType(64)


class _FaultsWithLines(callconv.CPUCallConv):
    """Turns each error that a function can raise into a `Fault` that says where."""

    def return_user_exc(
        self, builder: Any, exc: Any, exc_args: Any = None, *_: Any, **__: Any
    ) -> None:
        lower = self.context.lower
        function, place = lower.source, lower.loc
        if builder is lower.builder and exc is not None:  # not within one of numba's own
            offset = place.line - function.__code__.co_firstlineno
            exc, exc_args = Fault, (exc, exc_args or (), name_of(function), offset)
        super().return_user_exc(builder, exc, exc_args)


class _Context(cpu.CPUContext):
    """numba's context while one of our functions is lowered, which `lower` is doing."""

    lower: "_Lower"
    call_conv = property(_FaultsWithLines)


def refusal(context: Any, problem: str, mend: str) -> MistakeError:
    """A mistake in the statement that is being lowered."""
    lower = context.lower
    return mistake_in(lower.source, problem, mend, lower.loc.line)


def check_fits(context: Any, name: str, field: Any, value: Any) -> None:
    if isinstance(value, types.Float) and isinstance(field, types.Integer):
        problem = f"the field `{name}` is an int, and would lose the fraction of a float"
        raise refusal(context, problem, "Round the value with `int()`, or make the field a float.")
    if not isinstance(value, types.Number | types.Boolean | types.IntEnumMember):
        raise refusal(context, f"the field `{name}` can only hold a number", "")


class _Lower(lowering.Lower):
    context: Any

    def init(self) -> None:
        super().init()
        self.source = self.func_ir.func_id.func.source
        self.context.__class__, self.context.lower = _Context, self  # it is this function's copy
        self.context.error_model = callconv.create_error_model("python", self.context)

    def lower_inst(self, inst: Any) -> None:
        if isinstance(inst, ir.SetAttr):
            self._check_store(inst, inst.attr)
        elif isinstance(inst, ir.StaticSetItem) and isinstance(inst.index, str):
            self._check_store(inst, inst.index)
        super().lower_inst(inst)

    def lower_getitem(self, resty: Any, expr: Any, value: Any, index: Any, signature: Any) -> Any:
        if (element := self._element(value, index)) is None:
            return super().lower_getitem(resty, expr, value, index, signature)
        kind = self.typeof(value.name).dtype
        item = self.context.unpack_value(self.builder, kind, element)
        return self.context.cast(self.builder, item, kind, resty)

    def lower_setitem(self, target: Any, index: Any, value: Any, signature: Any) -> Any:
        given = self.typeof(value.name)
        if not isinstance(given, types.Number | types.Boolean) or not (
            element := self._element(target, index)
        ):
            return super().lower_setitem(target, index, value, signature)
        kind = self.typeof(target.name).dtype
        item = self.context.cast(self.builder, self.loadvar(value.name), given, kind)
        return self.context.pack_value(self.builder, kind, item, element)

    def _element(self, array: Any, index: Any) -> Any:
        """The address of `array[index]`, checked; or None if this is not such plain indexing."""
        array_type, index_type = self.typeof(array.name), index and self.typeof(index.name)
        is_plain = isinstance(array_type, types.Array) and array_type.layout == "C"
        if not (is_plain and array_type.ndim == 1 and isinstance(index_type, types.Integer)):
            return None
        builder = self.builder
        fields = self.context.make_array(array_type)(
            self.context, builder, self.loadvar(array.name)
        )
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

    def _check_store(self, inst: Any, name: str) -> None:
        record = self.typeof(inst.target.name)
        if isinstance(record, types.Record):
            check_fits(self.context, name, record.typeof(name), self.typeof(inst.value.name))
            if name == "id" and [*record.fields][:2] == ["gone", "id"]:
                raise refusal(self.context, "an entity's id cannot change", "`add` gives ids.")


@register_pass(mutates_CFG=True, analysis_only=False)
class _Typing(typed_passes.NopythonTypeInference):
    """Lets a routine return an array. Nothing allocates, so it is part of one that lives on."""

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
    """numba would read a variable that was never set as 0, and such a record from address 0."""

    _name = "tessera_refuse_unset"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for name, line in _unset_reads(state.func_ir.blocks):
            problem = f"`{name}` may be read here before it has been given a value"
            mend = "Set it before the loop or branch that may be passed over."
            raise mistake_in(state.func_id.func.source, problem, mend, line)
        return False


def _unset_reads(blocks: dict[int, Any]) -> Iterator[tuple[str, int]]:
    """Each variable and line for which some way from the start sets it nowhere."""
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
    """The function that it compiles has the programmer's own as its `source`."""

    def define_pipelines(self) -> list[Any]:
        manager = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        manager.add_pass_after(_RefuseUnset, IRProcessing)
        ours = {typed_passes.NopythonTypeInference: _Typing, typed_passes.NativeLowering: _Lowering}
        manager.passes = [(ours.get(step, step), about) for step, about in manager.passes]
        manager.finalize()
        return [manager]
