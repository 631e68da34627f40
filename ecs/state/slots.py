"""Where compiled systems find the components of which a world has one."""

from typing import Any

import numpy as np

from ecs.compiled.shapes import check_argument, shape_of
from ecs.records import Single, address_of


class Slot:
    """Words that never move, and describe the present component of one kind.

    The first is 0 while there is none. For a `Single` it is otherwise the record's address. For a
    scratch named tuple it is 1, and the tuple's numbers and arrays follow.
    """

    def __init__(self, kind: Any) -> None:
        self._shape = None if issubclass(kind, Single) else shape_of(kind)
        self._words = np.zeros(1 + (self._shape.size if self._shape else 0), np.int64)
        self.address = self._words.ctypes.data

    def describe(self, component: Any) -> None:
        """The world keeps the component, and so its memory, alive. None empties the slot."""
        if component is None:
            self._words[0] = 0
        elif self._shape:
            check_argument(self._shape, component, type(component).__name__)
            self._words[:] = [1, *self._shape.words(component)]
        else:
            self._words[0] = address_of(component)
