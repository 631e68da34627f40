"""Numbered places for the things in a list, so that using one does not renumber the others."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class Slots(Generic[T]):
    def __init__(self) -> None:
        self._slots: list[T | None] = []

    def arrange(self, things: Sequence[T]) -> list[T | None]:
        """A thing that has gone leaves a gap, and a new one takes the first gap."""
        unplaced = Counter(things)
        for number, thing in enumerate(self._slots):
            if thing is not None and unplaced[thing]:
                unplaced[thing] -= 1
            else:
                self._slots[number] = None
        for thing in things:
            if unplaced[thing]:
                unplaced[thing] -= 1
                if None not in self._slots:
                    self._slots.append(None)
                self._slots[self._slots.index(None)] = thing
        return list(self._slots)

    def empty(self, number: int) -> None:
        """Say which slot was used, since several may hold equal things."""
        self._slots[number] = None
