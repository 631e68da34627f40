"""Plain numpy arrays, annotated so that kernels can take them and snapshots can hold them."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic_core import PydanticSerializationUnexpectedValue, core_schema


@dataclass(frozen=True, slots=True)
class ArrayOf:
    """The element type and the number of dimensions of a C-ordered array."""

    dtype: type[np.int64] | type[np.float64]
    dimensions: int

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        nested: core_schema.CoreSchema = (
            core_schema.int_schema(ge=-(2**63), lt=2**63)
            if self.dtype is np.int64
            else core_schema.float_schema(allow_inf_nan=False)
        )
        for _ in range(self.dimensions):
            nested = core_schema.list_schema(nested)
        length = core_schema.typed_dict_field(core_schema.int_schema(ge=0, le=2**31))
        no_rows = core_schema.typed_dict_schema({"columns": length}, extra_behavior="forbid")
        if self.dimensions == 2:
            nested = core_schema.tagged_union_schema(
                {"list": nested, "dict": no_rows}, lambda data: type(data).__name__
            )
        return core_schema.no_info_after_validator_function(
            self._from_data,
            nested,
            serialization=core_schema.plain_serializer_function_ser_schema(self._to_data),
        )

    def _to_data(self, array: Any) -> Any:
        """Nested lists.

        A grid with no rows becomes `{"columns": n}`, so that it keeps its width.
        """
        if not isinstance(array, np.ndarray):  # in a union, the value belongs to another member
            raise PydanticSerializationUnexpectedValue("an array is expected")
        if array.ndim == 2 and not len(array):
            return {"columns": array.shape[1]}
        fits = np.can_cast(array.dtype, self.dtype)
        return (array.astype(self.dtype) if fits else array).tolist()

    def _from_data(self, data: Any) -> NDArray[Any]:
        if isinstance(data, dict):
            return np.zeros((0, data["columns"]), self.dtype)
        try:
            return np.array(data, self.dtype, ndmin=self.dimensions)
        except ValueError:
            raise ValueError("its rows differ in length") from None


Ints = Annotated[NDArray[np.int64], ArrayOf(np.int64, 1)]
Floats = Annotated[NDArray[np.float64], ArrayOf(np.float64, 1)]
IntGrid = Annotated[NDArray[np.int64], ArrayOf(np.int64, 2)]
FloatGrid = Annotated[NDArray[np.float64], ArrayOf(np.float64, 2)]


def prefetch(array: Any, index: int) -> None:
    """In compiled code, have the processor fetch an element ahead of its use. Any index is safe."""
