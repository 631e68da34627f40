"""Plain numpy arrays, annotated so that kernels can take them and snapshots can hold them."""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic_core import core_schema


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
        return core_schema.no_info_after_validator_function(
            self._from_lists,
            nested,
            serialization=core_schema.plain_serializer_function_ser_schema(np.ndarray.tolist),
        )

    def _from_lists(self, lists: list[Any]) -> NDArray[Any]:
        try:
            return np.array(lists, self.dtype, ndmin=self.dimensions)
        except ValueError:
            raise ValueError("its rows differ in length") from None


Ints = Annotated[NDArray[np.int64], ArrayOf(np.int64, 1)]
Floats = Annotated[NDArray[np.float64], ArrayOf(np.float64, 1)]
IntGrid = Annotated[NDArray[np.int64], ArrayOf(np.int64, 2)]
FloatGrid = Annotated[NDArray[np.float64], ArrayOf(np.float64, 2)]
