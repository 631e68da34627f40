"""Shapes: what an annotation says about a value that compiled code will read.

Machine code trusts the layout of what it is handed, so every value is checked on its way in.
"""

import inspect
import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from operator import call
from typing import Annotated, Any, cast, get_args, get_origin, get_type_hints

import numpy as np

from ecs.arrays import ArrayOf
from ecs.compiled.mistakes import mistake_in
from ecs.records import Record, Records

_NUMBERS: dict[type, tuple[type, ...]] = {
    bool: (bool, np.bool_),
    int: (int, np.integer, np.bool_),
    float: (float, int, np.floating, np.integer),
}
SUPPORTED = (
    "int, float, bool, Ints, Floats, IntGrid, FloatGrid, Records[T] or a NamedTuple of those"
)


@dataclass(frozen=True, slots=True)
class Number:
    kind: type
    size = 1

    def fits(self, value: Any) -> bool:
        return type(value) is self.kind or isinstance(value, _NUMBERS[self.kind])

    def words(self, value: Any) -> Iterator[int]:
        is_float = self.kind is float
        yield struct.unpack("q", struct.pack("d", value))[0] if is_float else int(value)

    def __str__(self) -> str:
        return f"of type {self.kind.__name__}"


@dataclass(frozen=True, slots=True)
class Array:
    dtype: np.dtype[Any]
    dimensions: int
    name: str

    @property
    def size(self) -> int:
        return 1 + self.dimensions

    def fits(self, value: Any) -> bool:
        return (
            isinstance(value, np.ndarray)
            and (value.dtype is self.dtype or value.dtype == self.dtype)
            and value.ndim == self.dimensions
            and value.flags.carray
        )

    def words(self, value: Any) -> Iterator[int]:
        yield from (value.ctypes.data, *value.shape)

    def __str__(self) -> str:
        return f"a contiguous, writable, {self.dimensions}-dimensional array of {self.name}"


@dataclass(frozen=True)
class Group:
    """A named tuple."""

    kind: type
    members: dict[str, "Shape"] = field(hash=False)

    @property
    def size(self) -> int:
        return sum(each.size for each in self.members.values())

    def fits(self, value: Any) -> bool:
        return isinstance(value, self.kind) and all(map(call, self._checks, cast(Any, value)))

    @cached_property
    def _checks(self) -> list[Callable[[Any], bool]]:
        return [shape.fits for shape in self.members.values()]

    def words(self, value: Any) -> Iterator[int]:
        for shape, member in zip(self.members.values(), value, strict=True):
            yield from shape.words(member)

    def __str__(self) -> str:
        return f"a {self.kind.__name__}"


Shape = Number | Array | Group
"""Each shape says whether a value `fits`, and lays one out as a list of `size` `words`."""


@cache
def shape_of(hint: Any) -> Shape:
    """The shape of an annotation. A TypeError names any part that compiled code cannot take."""
    origin, details = get_origin(hint), get_args(hint)
    if origin is Records and isinstance(details[0], type) and issubclass(details[0], Record):
        return Array(details[0].dtype, 1, details[0].__name__)
    if origin is Annotated and isinstance(details[1], ArrayOf):
        dtype = np.dtype(details[1].dtype)
        return Array(dtype, details[1].dimensions, dtype.name)
    if origin is Annotated:
        return shape_of(details[0])
    if hint in _NUMBERS:
        return Number(hint)
    if isinstance(hint, type) and issubclass(hint, tuple) and hasattr(hint, "_fields"):
        members = get_type_hints(hint, include_extras=True)
        if tuple(members) == hint._fields:
            return Group(hint, {name: shape_of(each) for name, each in members.items()})
    raise TypeError(getattr(hint, "__name__", hint))


def annotations_of(function: Callable[..., Any], example: str) -> dict[str, Any]:
    """The annotation of each parameter, in order."""
    try:
        hints = get_type_hints(function, include_extras=True)
    except NameError as error:
        raise mistake_in(function, str(error), "Import or define it in that module.") from None
    parameters = inspect.signature(function).parameters
    for name, parameter in parameters.items():
        if parameter.kind not in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            raise mistake_in(function, f"`{name}` is not a plain parameter", "Remove the `*`.")
        if name not in hints:
            advice = f"Say what it is, as in `{name}: {example}`."
            raise mistake_in(function, f"`{name}` has no annotation", advice)
    return {name: hints[name] for name in parameters}


def shapes_of(function: Callable[..., Any]) -> dict[str, Shape]:
    shapes = {}
    for name, hint in annotations_of(function, "Floats").items():
        try:
            shapes[name] = shape_of(hint)
        except TypeError as error:
            problem = f"a kernel cannot take {error}, as `{name}` would have it"
            raise mistake_in(function, problem, f"Use {SUPPORTED}.") from None
    return shapes


def check_argument(shape: Shape, value: Any, label: str) -> None:
    """Raise a TypeError unless the value fits. In a named tuple, it names the member at fault."""
    if shape.fits(value):
        return
    if isinstance(shape, Group) and isinstance(value, shape.kind):
        for name, member in shape.members.items():
            check_argument(member, getattr(value, name), f"{shape.kind.__name__}.{name}")
    raise TypeError(f"{label} must be {shape}, but {_what_is(value, shape)}")


def _what_is(value: Any, shape: Shape) -> str:
    if not isinstance(value, np.ndarray):
        return f"it is of type {type(value).__name__}"
    if not isinstance(shape, Array) or (value.dtype, value.ndim) != (shape.dtype, shape.dimensions):
        element = "other records" if value.dtype.names else value.dtype
        return f"it is a {value.ndim}-dimensional array of {element}"
    fault = "it is read-only" if value.flags.c_contiguous else "it has gaps, as a pool's column has"
    return f"{fault}; pass a `.copy()`, or the whole pool as `Records[T]`"
